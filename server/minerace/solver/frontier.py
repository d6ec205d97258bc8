"""Counts the ways in which mines can lie around a connected group of numbers, without listing them.

A sweep places the cells in turn. Partial arrangements that have used as many mines, and leave each
half-done number with the same need, have the same futures, so they are counted as one state. A frontier
is a thin band: few numbers are half done at once, and the states stay few however long it is.
"""

from collections.abc import Iterable, Iterator
from math import comb
from typing import NamedTuple

from minerace.rules.board import Cell
from minerace.solver.budget import Budget
from minerace.solver.position import Clue

# A state is one integer: the mines used in its low bits, then four bits for each half-done number.
_USED_BITS = 14
_NEED_BITS = 4
_SETUP_STEPS = 12

Ways = dict[int, int]
"""How many arrangements there are for each number of mines."""


class _Block(NamedTuple):
    """Cells that touch the same numbers, so that only how many of them are mines matters."""

    cells: list[Cell]
    clues: tuple[Clue, ...]


class _Layer(NamedTuple):
    cells: list[Cell]
    states: dict[int, int]
    moves: list[tuple[int, int, int]]
    """A state, how many of the cells are mines, and the state that follows."""


class Frontier:
    """One connected group of clues, counted."""

    def __init__(self, clues: list[Clue], budget: Budget) -> None:
        budget.spend(_SETUP_STEPS * len(clues))
        self._layers: list[_Layer] = []
        room = {clue: len(clue.unknown) for clue in clues}
        shifts: dict[Clue, int] = {}
        spare: list[int] = []
        states = {0: 1}
        for cells, touching in _sweep_order(clues):
            # Steps also pay for the way back, in `mine_weights`.
            budget.spend(len(states) * (1 + len(cells)) * (1 + len(shifts) // 32))
            opening, per_mine = 0, 1
            for clue in touching:
                if clue not in shifts:
                    shifts[clue] = spare.pop() if spare else _USED_BITS + _NEED_BITS * len(shifts)
                    opening += clue.need << shifts[clue]
                room[clue] -= len(cells)
                per_mine -= 1 << shifts[clue]
            limits = [(shifts[clue], room[clue]) for clue in touching]
            states = self._place(cells, states, opening, per_mine, limits)
            spare += [shifts.pop(clue) for clue in touching if not room[clue]]
        self.ways: Ways = states
        self.size = sum(len(layer.cells) for layer in self._layers)
        self.moves = sum(len(layer.moves) for layer in self._layers)

    def _place(
        self,
        cells: list[Cell],
        states: dict[int, int],
        opening: int,
        per_mine: int,
        limits: list[tuple[int, int]],
    ) -> dict[int, int]:
        size = len(cells)
        following: dict[int, int] = {}
        moves = []
        for state, ways in states.items():
            opened = state + opening
            least, most = 0, size
            for shift, room in limits:
                need = opened >> shift & 15
                if need < most:
                    most = need
                if need - room > least:
                    least = need - room
            for mines in range(least, most + 1):
                after = opened + mines * per_mine
                following[after] = following.get(after, 0) + ways * comb(size, mines)
                moves.append((state, mines, after))
        self._layers.append(_Layer(cells, states, moves))
        return following

    def mine_weights(self, weights: Ways) -> Iterator[tuple[list[Cell], int]]:
        """For each block of cells, the weight of the arrangements that have a mine on any one of them.

        `weights` says what an arrangement weighs, by its number of mines.
        """
        onward = weights
        for cells, states, moves in reversed(self._layers):
            size = len(cells)
            earlier: dict[int, int] = {}
            mined = 0
            for state, mines, after in moves:
                if weight := onward.get(after):
                    weight *= comb(size, mines)
                    earlier[state] = earlier.get(state, 0) + weight
                    mined += states[state] * mines * weight
            onward = earlier
            yield cells, mined // size


def connected(clues: Iterable[Clue]) -> list[list[Clue]]:
    """The clues in groups that share no cell, smallest first."""
    clues = list(clues)
    about = _clues_about(clues)
    seen: set[Clue] = set()
    groups = []
    for first in clues:
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for clue in group:  # Grows while the group spreads.
            for cell in clue.unknown:
                for other in about.pop(cell, ()):
                    if other not in seen:
                        seen.add(other)
                        group.append(other)
        groups.append(group)
    return sorted(groups, key=len)


def _clues_about(clues: list[Clue]) -> dict[Cell, list[Clue]]:
    about: dict[Cell, list[Clue]] = {}
    for clue in clues:
        for cell in clue.unknown:
            about.setdefault(cell, []).append(clue)
    return about


def _sweep_order(clues: list[Clue]) -> Iterator[_Block]:
    """Always finish the half-done number that is nearest to done, so that few are half done at once."""
    blocks: dict[tuple[Clue, ...], list[Cell]] = {}
    for cell, touching in _clues_about(clues).items():
        blocks.setdefault(tuple(touching), []).append(cell)
    waiting: dict[Clue, list[_Block]] = {clue: [] for clue in clues}
    for key, cells in blocks.items():
        for clue in key:
            waiting[clue].append(_Block(cells, key))
    # `connected` lists a group outwards, so its last clue lies at one end.
    half_done = {clues[-1]: waiting[clues[-1]]}
    while half_done:
        block = min(half_done.values(), key=len)[0]
        for clue in block.clues:
            waiting[clue].remove(block)
            if waiting[clue]:
                half_done[clue] = waiting[clue]
            else:
                half_done.pop(clue, None)
        yield block
