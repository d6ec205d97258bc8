"""Long work as a generator that yields wherever it may be interrupted, and returns its result."""

from collections.abc import Generator, Iterator
from typing import TypeVar

from minerace.rooms.state import PACKED_MOVE, Run
from minerace.rules.minefield import Move

T = TypeVar("T")
Steps = Generator[None, None, T]

_MOVES_PER_STEP = 250


def at_once(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result


def moves_in_batches(run: Run) -> Iterator[list[Move]]:
    size = _MOVES_PER_STEP * PACKED_MOVE.size
    for first in range(0, len(run.packed_moves), size):
        yield Run(packed_moves=run.packed_moves[first : first + size]).moves
