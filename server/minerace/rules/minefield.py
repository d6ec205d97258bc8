"""One player's board: what is open, what is flagged, and what each move changes."""

from typing import Literal, NamedTuple

from minerace.rules.board import Board, Cell
from minerace.rules.layout import MINE, Layout

# 0 to 8 are open cells. These values are also the ones on the wire.
COVERED = 9
FLAG = 10
SHOWN_MINE = 11
HIT_MINE = 12
WRONG_FLAG = 13

Changes = list[tuple[Cell, int]]
MoveKind = Literal["reveal", "chord", "flag", "unflag", "undo", "hint", "pause", "resume"]
CLICKS: frozenset[MoveKind] = frozenset({"reveal", "chord", "flag", "unflag"})


class Move(NamedTuple):
    ms: int
    kind: MoveKind
    cell: Cell | None


class Minefield:
    """The cells as their player sees them.

    With `safe_start`, each first reveal (there is a new one after undoing it) takes the next of
    `layouts`, which the caller may append just in time: see `needs_layout`. Otherwise there is one layout.
    """

    __slots__ = (
        "_extra_flags",
        "_history",
        "_layouts",
        "_placed",
        "_safe_start",
        "board",
        "cells",
        "flags",
        "hits",
        "opened",
    )

    def __init__(
        self,
        board: Board,
        layouts: list[Layout],
        *,
        safe_start: bool = False,
        undoable: bool = False,
        extra_flags: bool = False,
    ) -> None:
        self.board = board
        self.cells = bytearray([COVERED]) * board.cells
        self.flags = 0
        self.hits = 0
        self.opened = 0
        self._extra_flags = extra_flags
        self._layouts = layouts
        self._safe_start = safe_start
        self._placed = 0 if safe_start else 1
        self._history: list[Changes] | None = [] if undoable else None

    @property
    def layout(self) -> Layout:
        """The mines under the cells. With a safe start there are none before the first reveal."""
        return self._layouts[self._placed - 1]

    @property
    def cleared(self) -> bool:
        return self.opened == self.board.safe_cells

    @property
    def flags_left(self) -> int:
        """The mine counter. A mine that was hit counts as flagged."""
        return self.board.mines - self.flags - self.hits

    def needs_layout(self, cell: Cell) -> bool:
        """Whether revealing this cell would place the mines."""
        return self._safe_start and not self.opened and self.cells[cell] == COVERED

    def can_flag(self, cell: Cell) -> bool:
        """False where a flag would be one more than there are mines, unless the board takes `extra_flags`."""
        return self.cells[cell] != COVERED or self.flags_left > 0 or self._extra_flags

    def chord_targets(self, cell: Cell) -> list[Cell]:
        """The cells that a chord here would open."""
        cells = self.cells
        covered, marked = [], 0
        for step in self.board.offsets[cell]:
            if (value := cells[cell + step]) == COVERED:
                covered.append(cell + step)
            elif value in (FLAG, HIT_MINE):
                marked += 1
        return covered if marked == cells[cell] else []

    def play(self, kind: MoveKind, cell: Cell | None = None) -> Changes:
        """Make any move. Those that touch no cell (a hint, a pause) change nothing."""
        if cell is None:
            return self._undo() if kind == "undo" else []
        if kind == "reveal":
            changes = self._reveal(cell)
        elif kind == "chord":
            changes = self._open(self.chord_targets(cell))
        else:
            changes = self._set_flag(cell, on=kind == "flag")
        if changes and self._history is not None:
            self._history.append(changes)
        return changes

    def exposed(self) -> bytes:
        """The cells as a lost board shows them: every mine, and the wrong flags marked."""
        shown = bytearray(self.cells)
        for cell, number in enumerate(self.layout.numbers):
            if shown[cell] == COVERED and number == MINE:
                shown[cell] = SHOWN_MINE
            elif shown[cell] == FLAG and number != MINE:
                shown[cell] = WRONG_FLAG
        return bytes(shown)

    def _reveal(self, cell: Cell) -> Changes:
        if self.cells[cell] != COVERED:
            return []
        if self.needs_layout(cell):
            self._placed += 1
        return self._open([cell])

    def _open(self, targets: list[Cell]) -> Changes:
        """All of `targets` are covered."""
        cells = self.cells
        changes: Changes = []
        if not targets:
            return changes
        numbers = self.layout.numbers
        blanks, hits = [], 0
        for cell in targets:
            value = numbers[cell]
            if value == MINE:
                value = HIT_MINE
                hits += 1
            elif value == 0:
                blanks.append(cell)
            cells[cell] = value
            changes.append((cell, value))
        if blanks:
            self._flood(blanks, changes)
        self.hits += hits
        self.opened += len(changes) - hits
        return changes

    def _flood(self, blanks: list[Cell], changes: Changes) -> None:
        cells, numbers, offsets = self.cells, self.layout.numbers, self.board.offsets
        for blank in blanks:  # Grows while the flood spreads.
            for step in offsets[blank]:
                if cells[cell := blank + step] == COVERED:
                    cells[cell] = value = numbers[cell]
                    changes.append((cell, value))
                    if value == 0:
                        blanks.append(cell)

    def _set_flag(self, cell: Cell, on: bool) -> Changes:
        before, after = (COVERED, FLAG) if on else (FLAG, COVERED)
        if self.cells[cell] != before or not self.can_flag(cell):
            return []
        self.cells[cell] = after
        self.flags += 1 if on else -1
        return [(cell, after)]

    def _undo(self) -> Changes:
        if not self._history:
            return []
        changes: Changes = []
        for cell, value in self._history.pop():
            if value == COVERED:
                self.flags += 1
            elif value == FLAG:
                self.flags -= 1
            elif value == HIT_MINE:
                self.hits -= 1
            else:
                self.opened -= 1
            self.cells[cell] = FLAG if value == COVERED else COVERED
            changes.append((cell, self.cells[cell]))
        return changes


def progress(opened: int, head_start: int, board: Board) -> int:
    """Percent of the way from a race's shared opening (`head_start` cells) to the win, rounded down."""
    distance = board.safe_cells - head_start
    return (opened - head_start) * 100 // distance if distance else 100
