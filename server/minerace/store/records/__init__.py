"""Each player's record: every game that they played, their statistics, and how they stand against others."""
