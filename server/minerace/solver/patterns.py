"""The deductions that players see at a glance: one number, two numbers, and the named lines."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from minerace.rules.board import Cell
from minerace.solver.budget import Budget
from minerace.solver.position import Clue, Position

LOOK_STEPS = 8
"""What it costs to try the patterns on one number."""


class Pattern(StrEnum):
    """Kinds of deduction, simplest first. The values are on the wire."""

    FULL = "full number"
    SATISFIED = "satisfied number"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    PAIR = "two numbers"
    SEVERAL = "several numbers"
    MINE_COUNT = "mine count"


class Step(NamedTuple):
    """One deduction. `needs` is how many mines each of `numbers` lacked when it was made."""

    pattern: Pattern
    numbers: tuple[Cell, ...]
    needs: tuple[int, ...]
    safe: frozenset[Cell]
    mines: frozenset[Cell]


_PAIRS = {(1, 1): Pattern.ONE_ONE, (1, 2): Pattern.ONE_TWO}
_LINES = {Pattern.ONE_TWO_ONE: (1, 2, 1), Pattern.ONE_TWO_TWO_ONE: (1, 2, 2, 1)}


def step_from(
    pattern: Pattern, clues: list[Clue], *, safe: Iterable[Cell] = (), mines: Iterable[Cell] = ()
) -> Step:
    numbers, needs = tuple([clue.cell for clue in clues]), tuple([clue.need for clue in clues])
    return Step(pattern, numbers, needs, frozenset(safe), frozenset(mines))


def is_plain(clue: Clue) -> bool:
    """Whether this number settles its unknown neighbours by itself."""
    return clue.need == 0 or clue.need == len(clue.unknown)


def single(clue: Clue) -> Step:
    """What a plain number settles."""
    if clue.need:
        return step_from(Pattern.FULL, [clue], mines=clue.unknown)
    return step_from(Pattern.SATISFIED, [clue], safe=clue.unknown)


def pairs(position: Position, clue: Clue) -> Iterator[Step]:
    """What this number settles together with one other. Each step names the needier number first."""
    partners = {other.cell: other for cell in clue.unknown for other in position.clues_about[cell]}
    for other in partners.values():
        for high, low in ((clue, other), (other, clue)):
            if high.need < low.need:
                continue
            own = high.unknown - low.unknown
            if high.need - low.need == len(own) and high.unknown != low.unknown:
                pattern = _PAIRS.get((low.need, high.need), Pattern.PAIR)
                yield step_from(pattern, [high, low], safe=low.unknown - high.unknown, mines=own)


def lines(position: Position, first: Clue) -> Iterator[Step]:
    """A 1-2-1 or 1-2-2-1 that runs right or down from this number, along a wall of unknown cells."""
    if first.need != 1:
        return
    width = position.board.width
    for along, across in ((1, width), (width, 1)):
        for pattern, needs in _LINES.items():
            places = [first.cell + index * along for index in range(len(needs))]
            line = [position.clues[cell] for cell in places if cell in position.clues]
            if tuple(clue.need for clue in line) != needs:
                continue
            for side in (across, -across):
                wall = [cell + side for cell in places]
                if _runs_along(line, wall):
                    mines = {wall[0], wall[2]} if pattern is Pattern.ONE_TWO_ONE else {wall[1], wall[2]}
                    touched = {cell for clue in line for cell in clue.unknown}
                    yield step_from(pattern, line, safe=touched - mines, mines=mines)


def _runs_along(line: list[Clue], wall: list[Cell]) -> bool:
    ends_touch = line[0].unknown.issuperset(wall[:2]) and line[-1].unknown.issuperset(wall[-2:])
    return ends_touch and all(
        clue.unknown == set(wall[index : index + 3]) for index, clue in enumerate(line[1:-1])
    )


def settle(position: Position, budget: Budget) -> None:
    """Learn all that single numbers and pairs can prove."""
    while position.changed:
        budget.spend(LOOK_STEPS)
        _, clue = position.changed.popitem()
        for step in [single(clue)] if is_plain(clue) else list(pairs(position, clue)):
            position.learn(safe=step.safe, mines=step.mines)
