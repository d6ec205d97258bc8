"""Which build is running: plain Python, or the image's, in which the way of a move is compiled."""

import platform

from minerace.rules import minefield


def build_name() -> str:
    python = f"Python {platform.python_version()}"
    return f"plain {python}" if minefield.__file__.endswith(".py") else f"{python}, compiled with mypyc"
