"""`minerace serve` and `minerace demo`: their options, and the processes that they run."""
