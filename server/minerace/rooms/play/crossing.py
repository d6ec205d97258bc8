"""Moves that a teammate's overtook on the way to the server.

Most need no care, since a move says what it wants of a cell and does nothing if it comes too late.
"""

from minerace.rooms.room import Room
from minerace.rules.board import Cell
from minerace.rules.minefield import COVERED, FLAG, HIT_MINE, Minefield

CROSSING_MS = 5000
"""Longer than any link on which one could play takes to show that a board has stopped."""


def teammate_just_ended(room: Room, seat: int, now: int) -> bool:
    """Whether another seat's move has just won or lost this seat's board."""
    run = room.run_of(seat)
    if run is None or run.time_ms is None or not run.movers or run.stopped not in (None, "mine"):
        return False
    return run.movers[-1] != seat and now <= (room.round.starts_at or 0) + run.time_ms + CROSSING_MS


def flags_differ(field: Minefield, cell: Cell, seen: list[Cell]) -> bool:
    """Whether the number in `cell` has other flags around it than its player saw. Hit mines may count as such."""
    if field.cells[cell] >= COVERED:
        return False
    around = field.board.neighbours(cell)
    flagged = {it for it in around if field.cells[it] == FLAG}
    return set(seen) not in (flagged, flagged | {it for it in around if field.cells[it] == HIT_MINE})
