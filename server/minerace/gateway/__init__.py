"""Sockets and HTTP: decode, identify, limit. Knows no rule of the game."""
