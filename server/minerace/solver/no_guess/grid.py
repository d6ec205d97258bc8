"""Sets of cells as big integers, so that one operation works on the whole board."""

from collections.abc import Iterable
from functools import lru_cache

from minerace.rules.board import Cell

Cells = int
"""Bit `y * (width + 1) + x` stands for a cell. The spare column keeps a shift out of the next row."""


class Grid:
    """The shifts that suit one size of board."""

    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._stride = stride = width + 1
        self.all: Cells = sum(((1 << width) - 1) << y * stride for y in range(height))
        # Python shifts only by positive amounts. Lifting a set by the longest step makes every shift one.
        self._lift = 3 * stride + 3
        self._around = around = [dy * stride + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
        gaps = [dy * stride + dx for dy in range(-2, 3) for dx in range(-2, 3) if dx or dy]
        own = {gap: [step for step in around if step != gap and step - gap not in around] for gap in gaps}
        # For two numbers `gap` apart: the steps from each to the neighbours that it does not share.
        self._pairs = [(gap, own[gap], own[-gap]) for gap in gaps]

    def pack(self, cells: Iterable[Cell]) -> Cells:
        return sum(1 << cell + cell // self._width for cell in cells)

    def unpack(self, cells: Cells) -> list[Cell]:
        return [bit - bit // self._stride for bit, digit in enumerate(f"{cells:b}"[::-1]) if digit == "1"]

    def spread(self, cells: Cells) -> Cells:
        """The cells and all their neighbours."""
        rows = cells | cells << 1 | cells >> 1
        return (rows | rows << self._stride | rows >> self._stride) & self.all

    def settled_by_pairs(self, numbers: Cells, mines: Cells, safe: Cells) -> Cells:
        """The unknown cells (`mines` and `safe`) that two of `numbers` settle between them.

        One number exceeds another by the count of its own cells exactly when all of those are mines
        and all the other's own cells are safe. So the layout tells where the rule holds, with no sums.
        """
        lift = self._lift
        no_safe_at = {step: ~(safe << lift >> lift + step) for step in self._around}
        no_mine_at = {step: ~(mines << lift >> lift + step) for step in self._around}
        lifted = numbers << lift
        settled = 0
        for gap, high_steps, low_steps in self._pairs:
            high = numbers & lifted >> lift + gap
            for step in high_steps:
                high &= no_safe_at[step]
            if not high:
                continue
            low = high << lift + gap >> lift
            for step in low_steps:
                low &= no_mine_at[step]
            if not low:
                continue
            for step in high_steps:
                settled |= low << lift + step - gap
            for step in low_steps:
                settled |= low << lift + step
        return settled >> lift & (mines | safe)


@lru_cache(maxsize=16)
def grid_for(width: int, height: int) -> Grid:
    return Grid(width, height)


def nth(cells: Cells, index: int) -> Cells:
    """The set that holds only the cell with `index` others before it."""
    position = 0
    while cells > 1:
        half = cells.bit_length() // 2
        lower = cells & (1 << half) - 1
        if index < (count := lower.bit_count()):
            cells = lower
        else:
            cells >>= half
            index -= count
            position += half
    return 1 << position
