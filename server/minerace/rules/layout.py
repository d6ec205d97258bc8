"""Where the mines are."""

from collections.abc import Iterable
from typing import Final

from minerace.rules.board import BadBoard, Board, Cell, check_sides

MINE: Final = 255
"""Stands in `Layout.numbers` for a cell that holds a mine."""


class Layout:
    """The mines of one board, and optionally a safe cell to start from."""

    __slots__ = ("board", "numbers", "start")

    def __init__(self, width: int, height: int, mines: Iterable[Cell], start: Cell | None = None) -> None:
        placed = set(mines)
        self.board = Board(width, height, len(placed))
        self.start = start
        # As one integer with a byte per cell and an empty column, shifts add up all neighbours at once.
        stride = width + 1
        padded = bytearray(stride * (height + 2))
        for mine in placed:
            padded[mine + mine // width] = 1
        grid = int.from_bytes(padded, "little")
        grid += (grid << 8) + (grid >> 8)
        grid += (grid << 8 * stride) + (grid >> 8 * stride)
        numbers = bytearray(grid.to_bytes(len(padded), "little")[: stride * height])
        del numbers[width::stride]
        for mine in placed:
            numbers[mine] = MINE
        self.numbers = bytes(numbers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return NotImplemented
        return (self.board, self.numbers, self.start) == (other.board, other.numbers, other.start)

    def __repr__(self) -> str:
        return f"Layout({self.board.width}, {self.board.height}, {self.mines}, {self.start})"

    @property
    def mines(self) -> list[Cell]:
        return [cell for cell, number in enumerate(self.numbers) if number == MINE]

    def check_playable(self) -> None:
        """Raise `BadBoard` unless a layout that someone gave can be played."""
        check_sides(self.board.width, self.board.height)
        if not self.board.mines:
            raise BadBoard("the layout has no mine")
        if not self.board.safe_cells:
            raise BadBoard("the layout has no safe cell")

    def race_start(self) -> Cell:
        """The cell that opens for all racers: the marked one, else the lowest number, nearest the middle."""
        if self.start is not None:
            return self.start
        width, height = self.board.width, self.board.height
        lowest = min(self.numbers)
        return min(
            (cell for cell, number in enumerate(self.numbers) if number == lowest),
            key=lambda cell: abs(cell % width - width // 2) + abs(cell // width - height // 2),
        )
