"""A tournament's bracket, and what is said of it. It works without Textual."""
