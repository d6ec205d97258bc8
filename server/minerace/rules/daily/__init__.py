"""The daily board's calendar and streaks. Instants here are Unix time."""
