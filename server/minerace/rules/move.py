"""A move, as games, plans and recordings store it."""

from typing import Literal, NamedTuple

from minerace.rules.board import Cell

MoveKind = Literal["reveal", "chord", "flag", "unflag", "undo", "hint", "pause", "resume"]


class Move(NamedTuple):
    ms: int
    kind: MoveKind
    cell: Cell | None
