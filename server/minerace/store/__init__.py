"""Where state outlives the process: one contract, Redis and SQLite behind it, and what is kept there."""
