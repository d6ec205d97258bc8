"""What the operator's commands do to a store, whether or not a server is running."""
