"""One player's board: what is open, what is flagged, and what each move changes."""

from array import array
from collections.abc import Iterator
from itertools import repeat
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from minerace.rules.board import Board, Cell
from minerace.rules.layout import MINE, Layout
from minerace.rules.move import Move as Move
from minerace.rules.move import MoveKind as MoveKind

# 0 to 8 are open cells. These values are also the ones on the wire.
COVERED: Final = 9
FLAG: Final = 10
SHOWN_MINE: Final = 11
HIT_MINE: Final = 12
WRONG_FLAG: Final = 13

Changes = list[tuple[Cell, int]]
CLICKS: frozenset[MoveKind] = frozenset({"reveal", "chord", "flag", "unflag"})

_BLANKS_PER_STEP = 200


class _Flood(NamedTuple):
    """What follows from opening `blanks` on a board that then looks like `before`."""

    blanks: list[Cell]
    before: bytes
    after: bytearray
    changes: Changes


@mypyc_attr(serializable=True)
class Minefield:
    """The cells as their player sees them.

    With `safe_start`, each first reveal (there is a new one after undoing it) takes the next of
    `layouts`, which the caller may append just in time: see `needs_layout`. Otherwise there is one layout.
    """

    __slots__ = (
        "_extra_flags",
        "_history",
        "_lasting_moves",
        "_layouts",
        "_placed",
        "_prepared",
        "_safe_start",
        "board",
        "cells",
        "flags",
        "hits",
        "opened",
        "safe_cells",
    )

    def __init__(
        self,
        board: Board,
        layouts: list[Layout],
        *,
        safe_start: bool = False,
        undoable: bool = False,
        extra_flags: bool = False,
        lasting_moves: int = 0,
    ) -> None:
        self.board = board
        self.safe_cells = board.safe_cells
        self.cells = bytearray([COVERED]) * board.cells
        self.flags = 0
        self.hits = 0
        self.opened = 0
        self._extra_flags = extra_flags
        self._lasting_moves = lasting_moves
        """How many of the next moves no undo takes back."""
        self._layouts = layouts
        self._safe_start = safe_start
        self._placed = 0 if safe_start else 1
        self._history = array("I") if undoable else None
        """For each move that an undo would take back: the cells that it changed, then their number."""
        self._prepared: _Flood | None = None

    @property
    def layout(self) -> Layout:
        """The mines under the cells. With a safe start there are none before the first reveal."""
        return self._layouts[self._placed - 1]

    @property
    def has_mines(self) -> bool:
        return not self._safe_start or self.opened > 0

    @property
    def cleared(self) -> bool:
        return self.opened == self.safe_cells

    @property
    def flags_left(self) -> int:
        """The mine counter. A mine that was hit counts as flagged."""
        return self.board.mines - self.flags - self.hits

    def begin_at(self, cells: bytes) -> None:
        """Take on a position in which no mine is hit."""
        self.cells[:] = cells
        self.flags = cells.count(FLAG)
        self.opened = len(cells) - self.flags - cells.count(COVERED)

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
        if self._lasting_moves:
            self._lasting_moves -= 1
        elif changes and self._history is not None:
            self._history.extend([cell for cell, _ in changes])
            self._history.append(len(changes))
        return changes

    def floods(self, kind: MoveKind, cell: Cell | None) -> bool:
        """Whether the move would open a blank among mines that are placed."""
        return any(self.layout.numbers[target] == 0 for target in self._targets(kind, cell))

    def prepare(self, kind: MoveKind, cell: Cell | None) -> Iterator[None]:
        """Work out a move's flood in short steps, so that `play` need only copy it. Changes no cell."""
        if not self.floods(kind, cell):
            return
        targets, numbers, cells = self._targets(kind, cell), self.layout.numbers, bytearray(self.cells)
        blanks = [target for target in targets if numbers[target] == 0]
        for target in targets:
            cells[target] = HIT_MINE if numbers[target] == MINE else numbers[target]
        flood = _Flood(blanks, bytes(cells), cells, [])
        while blanks:
            batch, blanks = blanks[:_BLANKS_PER_STEP], blanks[_BLANKS_PER_STEP:]
            self._flood(cells, batch, blanks, flood.changes)
            yield
        self._prepared = flood

    def forget_prepared(self) -> None:
        """For a move that was not made after all: a flood takes a megabyte."""
        self._prepared = None

    def replay(self, moves: list[Move]) -> Iterator[None]:
        """Play these in short steps, leaving out each reveal that the next move takes back."""
        index = 0
        while index < len(moves):
            _, kind, cell = moves[index]
            index += 1
            undone = self._history is not None and index < len(moves) and moves[index].kind == "undo"
            if undone and kind == "reveal" and cell is not None and self.cells[cell] == COVERED:
                self._placed += self.needs_layout(cell)
                index += 1
            else:
                yield from self.prepare(kind, cell)
                self.play(kind, cell)
                yield

    def exposed(self) -> bytes:
        """The cells as a lost board shows them: every mine, and the wrong flags marked."""
        shown = bytearray(self.cells)
        for cell, number in enumerate(self.layout.numbers):
            if shown[cell] == COVERED and number == MINE:
                shown[cell] = SHOWN_MINE
            elif shown[cell] == FLAG and number != MINE:
                shown[cell] = WRONG_FLAG
        return bytes(shown)

    def _targets(self, kind: MoveKind, cell: Cell | None) -> list[Cell]:
        if cell is None or (self._safe_start and not self.opened):
            return []
        if kind == "chord":
            return self.chord_targets(cell)
        return [cell] if kind == "reveal" and self.cells[cell] == COVERED else []

    def _reveal(self, cell: Cell) -> Changes:
        if self.cells[cell] != COVERED:
            return []
        if self._safe_start and not self.opened:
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
            flood, self._prepared = self._prepared, None
            if flood and flood.blanks == blanks and flood.before == cells:
                cells[:] = flood.after
                changes += flood.changes
            else:
                self._flood(cells, blanks, blanks, changes)
        self.hits += hits
        self.opened += len(changes) - hits
        return changes

    def _flood(self, cells: bytearray, blanks: list[Cell], found: list[Cell], changes: Changes) -> None:
        """Open around `blanks`. If `found` is the same list, the flood runs to its end."""
        numbers, offsets = self.layout.numbers, self.board.offsets
        for blank in blanks:
            for step in offsets[blank]:
                if cells[cell := blank + step] == COVERED:
                    cells[cell] = value = numbers[cell]
                    changes.append((cell, value))
                    if value == 0:
                        found.append(cell)

    def _set_flag(self, cell: Cell, on: bool) -> Changes:
        before, after = (COVERED, FLAG) if on else (FLAG, COVERED)
        if self.cells[cell] != before or (on and not self.can_flag(cell)):
            return []
        self.cells[cell] = after
        self.flags += 1 if on else -1
        return [(cell, after)]

    def _undo(self) -> Changes:
        if not self._history:
            return []
        count, cells = self._history.pop(), self.cells
        changed = self._history[-count:].tolist()
        del self._history[-count:]
        if (value := cells[changed[0]]) in (COVERED, FLAG):
            self.flags += 1 if value == COVERED else -1
            cells[changed[0]] = FLAG if value == COVERED else COVERED
            return [(changed[0], cells[changed[0]])]
        for cell in changed:
            cells[cell] = COVERED
        hits, self.hits = self.hits, cells.count(HIT_MINE)
        self.opened -= count - (hits - self.hits)
        return list(zip(changed, repeat(COVERED)))


def progress(opened: int, opening_cells: int, board: Board) -> int:
    """Percent of the way from a race's shared opening to the win, rounded down."""
    distance = board.safe_cells - opening_cells
    return (opened - opening_cells) * 100 // distance if distance else 100
