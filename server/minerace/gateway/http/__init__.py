"""What every route stands on: the connection with its limits, queries, responses and their cache."""
