"""What a room's log holds between checkpoints. These structures are a stored format."""

from msgspec import Struct

from minerace.rooms.state import Line
from minerace.rules.board import Cell
from minerace.rules.minefield import MoveKind


class Moved(Struct, tag="move", array_like=True, gc=False):
    at: int
    seat: int
    n: int
    kind: MoveKind
    cell: Cell | None


class Overtaken(Struct, tag="overtaken", array_like=True):
    """A move that came just after a teammate's had ended the board."""

    seat: int
    n: int


class Ticked(Struct, tag="tick", array_like=True):
    at: int


class Said(Struct, tag="say", array_like=True):
    line: Line


Record = Moved | Overtaken | Ticked | Said
"""The frequent changes, stored one by one. Any other change is stored as a checkpoint."""
