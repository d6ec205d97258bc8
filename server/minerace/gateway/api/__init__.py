"""The HTTP routes, and the browser client's files."""
