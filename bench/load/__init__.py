"""The clients that load a server, and reading what they were sent."""
