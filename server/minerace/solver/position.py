"""What a player can know: the numbers in sight, and what has been proved from them. Flags prove nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from minerace.rules.board import Board, Cell
from minerace.rules.minefield import COVERED, HIT_MINE


@dataclass(slots=True, eq=False)
class Clue:
    """The number at `cell` says that exactly `need` of the `unknown` cells are mines."""

    cell: Cell
    unknown: set[Cell]
    need: int


class Position:
    """Every covered cell is in one of `unknown`, `mines` and `safe`. A mine that was hit is in `mines`."""

    def __init__(self, board: Board, cells: bytes | bytearray) -> None:
        self.board = board
        self.mines = {cell for cell, value in enumerate(cells) if value == HIT_MINE}
        self.unknown = {cell for cell, value in enumerate(cells) if value >= COVERED} - self.mines
        self.safe: set[Cell] = set()
        self.clues: dict[Cell, Clue] = {}
        """The numbers that touch an unknown cell."""
        self.clues_about: dict[Cell, list[Clue]] = {}
        """For each unknown cell that touches a number, those numbers."""
        self.changed: dict[Cell, Clue] = {}
        """Clues worth another look, latest last. Whoever looks at one takes it out."""
        self._offsets = board.offsets
        for cell, value in enumerate(cells):
            if value < COVERED:
                self._add_clue(cell, value)

    @property
    def mines_left(self) -> int:
        return self.board.mines - len(self.mines)

    def see(self, changes: Iterable[tuple[Cell, int]]) -> None:
        """Take in what a move opened. An undo needs a new position."""
        numbers = []
        for cell, value in changes:
            if value == HIT_MINE:
                self._settle(cell, self.mines)
            elif value < COVERED:
                self._settle(cell, self.safe)
                self.safe.remove(cell)
                numbers.append((cell, value))
        for cell, value in numbers:
            self._add_clue(cell, value)

    def learn(self, *, safe: Iterable[Cell] = (), mines: Iterable[Cell] = ()) -> None:
        for cell in safe:
            self._settle(cell, self.safe)
        for cell in mines:
            self._settle(cell, self.mines)

    def _settle(self, cell: Cell, known: set[Cell]) -> None:
        if cell not in self.unknown:
            return
        self.unknown.remove(cell)
        known.add(cell)
        for clue in self.clues_about.pop(cell, ()):
            clue.unknown.remove(cell)
            clue.need -= known is self.mines
            if clue.unknown:
                self.changed[clue.cell] = clue
            else:
                del self.clues[clue.cell]
                self.changed.pop(clue.cell, None)

    def _add_clue(self, cell: Cell, number: int) -> None:
        around = {cell + offset for offset in self._offsets[cell]}
        if unknown := around & self.unknown:
            clue = Clue(cell, unknown, number - len(around & self.mines))
            self.clues[cell] = self.changed[cell] = clue
            for other in unknown:
                self.clues_about.setdefault(other, []).append(clue)


def distance(board: Board, one: Cell, other: Cell) -> int:
    """The square of the distance between two cells."""
    width = board.width
    return (one % width - other % width) ** 2 + (one // width - other // width) ** 2
