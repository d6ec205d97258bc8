"""Chance, for the pure layers that are handed it."""

import secrets


def new_secret() -> str:
    """128 random bits."""
    return secrets.token_hex(16)
