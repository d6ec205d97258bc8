"""3BV: the fewest reveals that clear a board, and how many of them a player has done."""

from mypy_extensions import mypyc_attr

from minerace.rules.board import Cell
from minerace.rules.layout import MINE, Layout
from minerace.rules.minefield import COVERED, Changes


@mypyc_attr(serializable=True)
class Measures:
    """A layout's 3BV as units: the blanks of each opening, and each number that no opening uncovers."""

    def __init__(self, layout: Layout) -> None:
        numbers, offsets = layout.numbers, layout.board.offsets
        reached = bytearray(len(numbers))
        self.units: list[list[Cell]] = []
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
            self.units.append(blanks)
        self.openings = len(self.units)
        self.units += [[cell] for cell, number in enumerate(numbers) if number != MINE and not reached[cell]]
        self.bbbv = len(self.units)

    def solved(self, cells: bytes | bytearray) -> int:
        """Solved 3BV. An opening counts once all its blanks are open."""
        return sum(max(map(cells.__getitem__, unit)) < COVERED for unit in self.units)


class SolvedCount:
    """Solved 3BV move by move, at a cost that depends only on the cells that change."""

    def __init__(self, measures: Measures) -> None:
        self._unit_of = {cell: covered for covered in map(set, measures.units) for cell in covered}
        """For each cell, the cells of its unit that are still covered."""
        self._solved = 0

    def after(self, changes: Changes) -> int:
        for cell, value in changes:
            if (covered := self._unit_of.get(cell)) is not None:
                self._solved -= not covered
                if value < COVERED:
                    covered.discard(cell)
                else:
                    covered.add(cell)
                self._solved += not covered
        return self._solved
