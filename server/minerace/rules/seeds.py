"""From a seed to a random board: generator 1, published in protocol.md.

A released seed must give the same board for ever, so nothing here may change its results.
"""

import hashlib
import struct
from collections.abc import Iterator
from itertools import count

from minerace.rules.board import Board, Cell
from minerace.rules.layout import Layout
from minerace.rules.minefield import Minefield

GENERATOR = 1
_DRAWN_CELLS_BUDGET = 200_000


class Draws:
    """An endless stream of fair whole numbers, fixed by a seed and a label."""

    def __init__(self, seed: str, label: str) -> None:
        self._words = _words(hashlib.sha256(f"minerace/{GENERATOR}/{label}/{seed}".encode()).digest())

    def below(self, bound: int) -> int:
        # Words in the last, incomplete run of `bound` would favour small results.
        fair = 2**32 - 2**32 % bound
        while (word := next(self._words)) >= fair:
            pass
        return word % bound


def _words(key: bytes) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hashlib.sha256(key + block.to_bytes(4, "big")).digest())


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def race_start(seed: str, board: Board) -> Cell:
    """The cell that opens for every racer. Never on an edge, where openings are small."""
    draws = Draws(seed, f"start/{board.width}/{board.height}/{board.mines}")
    x = 1 + draws.below(board.width - 2)
    y = 1 + draws.below(board.height - 2)
    return y * board.width + x


def scatter(draws: Draws, board: Board, start: Cell) -> list[Cell]:
    """Mines on any cells but `start` and its neighbours, every arrangement equally likely."""
    kept_clear = {start, *board.neighbours(start)}
    cells = [cell for cell in range(board.cells) if cell not in kept_clear]
    for index in range(board.mines):
        other = index + draws.below(len(cells) - index)
        cells[index], cells[other] = cells[other], cells[index]
    return cells[: board.mines]


def clears_at_once(layout: Layout, start: Cell) -> bool:
    field = Minefield(layout.board, [layout])
    field.play("reveal", start)
    return field.cleared


def random_layout(seed: str, board: Board, start: Cell) -> Layout:
    """The first draw that the opening does not clear outright, or the last one tried if all do."""
    draws = Draws(seed, f"random/{board.width}/{board.height}/{board.mines}/{start}")
    for _ in range(min(1000, _DRAWN_CELLS_BUDGET // board.cells)):
        layout = Layout(board.width, board.height, scatter(draws, board, start), start)
        if not clears_at_once(layout, start):
            break
    return layout
