"""The routes about the server itself: its pages, health, metrics and password."""
