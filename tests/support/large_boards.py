"""The boards and games that cost a server the most."""

FLOOD_MINES = 9898, 9899, 9998
LAST = 9999


def layout_of(mines):
    marks = "".join("*" if cell in mines else "." for cell in range(10_000))
    return "\n".join(marks[first : first + 100] for first in range(0, 10_000, 100))


FLOOD = layout_of(FLOOD_MINES)
"""Revealing cell 0 opens every safe cell but the last."""
DENSE = layout_of(range(100, 10_000))
