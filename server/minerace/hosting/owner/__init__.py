"""What this node owns: actors, their leases and group commit, and who is sent what."""
