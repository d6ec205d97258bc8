"""3BV: the fewest reveals that clear a board, and how many of them a player has done."""

from minerace.rules.board import Cell
from minerace.rules.layout import MINE, Layout
from minerace.rules.minefield import COVERED


class Measures:
    """A layout's openings, and the numbered cells that no opening uncovers."""

    def __init__(self, layout: Layout) -> None:
        numbers, offsets = layout.numbers, layout.board.offsets
        reached = bytearray(len(numbers))
        self._openings: list[list[Cell]] = []
        for first, number in enumerate(numbers):
            if number or reached[first]:
                continue
            reached[first] = True
            blanks = [first]
            for blank in blanks:  # Grows while the opening spreads.
                for offset in offsets[blank]:
                    if not reached[cell := blank + offset]:
                        reached[cell] = True
                        if not numbers[cell]:
                            blanks.append(cell)
            self._openings.append(blanks)
        self._lone = [cell for cell, number in enumerate(numbers) if number != MINE and not reached[cell]]

    @property
    def openings(self) -> int:
        return len(self._openings)

    @property
    def bbbv(self) -> int:
        return len(self._openings) + len(self._lone)

    def solved(self, cells: bytes | bytearray) -> int:
        """Solved 3BV. An opening counts once all its blanks are open."""
        openings = sum(all(cells[blank] < COVERED for blank in blanks) for blanks in self._openings)
        return openings + sum(cells[cell] < COVERED for cell in self._lone)
