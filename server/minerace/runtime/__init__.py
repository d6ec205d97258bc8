"""Clock, timers, tasks, the process pool and metrics. Knows nothing of games."""
