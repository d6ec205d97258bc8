"""Tournaments as a second kind of log, and what joins them to the rooms of their matches."""
