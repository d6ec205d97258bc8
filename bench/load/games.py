"""The games that the load plays, worked out beforehand from chosen seeds."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from minerace.rooms.play.boards import generate
from minerace.rules.board import Board, Cell
from minerace.rules.layout import MINE, Layout
from minerace.rules.minefield import COVERED, FLAG, Minefield, MoveKind
from minerace.rules.seeds import race_start

_SEEDS = 12
_FLAGGING = 0.5
"""How often a racer flags around a number and chords it, rather than clicking its safe cells."""


class Click(NamedTuple):
    seat: int
    kind: MoveKind
    cell: Cell
    sign: tuple[Cell, int]
    """A cell that this changes, and its new value. Whoever shows that has been told of the move."""
    opened: int


class Round(NamedTuple):
    seed: str
    layout: Layout
    clicks: list[Click]
    """Of all racers in turn, until each has cleared the board."""

    def boards_after(self, count: int, racers: int) -> list[bytes]:
        fields = [_opened(self.layout) for _ in range(racers)]
        for click in self.clicks[:count]:
            fields[click.seat].play(click.kind, click.cell)
        return [bytes(field.cells) for field in fields]


def nth_round(number: int, board: Board, no_guess: bool, racers: int) -> Round:
    return _round(f"bench-{number % _SEEDS}", board, no_guess, racers)


@cache
def _round(seed: str, board: Board, no_guess: bool, racers: int) -> Round:
    start = race_start(seed, board)
    layout = generate(seed, board, start, no_guess)
    assert layout is not None
    layout.start = start
    turns = zip_longest(*(_clear(layout, seat, random.Random(f"{seed}/{seat}")) for seat in range(racers)))
    return Round(seed, layout, [click for turn in turns for click in turn if click])


def _opened(layout: Layout) -> Minefield:
    field = Minefield(layout.board, [layout])
    field.play("reveal", layout.start)
    return field


def _clear(layout: Layout, seat: int, chance: random.Random) -> Iterator[Click]:
    """Work along the edge of what is open, without a mistake or a wasted click."""
    field, board = _opened(layout), layout.board
    edge = [cell for cell, value in enumerate(field.cells) if value < COVERED]

    def click(kind: MoveKind, cell: Cell) -> Click:
        changes = field.play(kind, cell)
        opened = [cell for cell, value in changes if value != FLAG]
        edge.extend(opened)
        return Click(seat, kind, cell, changes[0], len(opened))

    def covered(cells: list[Cell] | range, *, mines: bool) -> list[Cell]:
        return [it for it in cells if field.cells[it] == COVERED and (layout.numbers[it] == MINE) == mines]

    while not field.cleared:
        if not edge:  # What is left is walled in by mines.
            yield click("reveal", covered(range(board.cells), mines=False)[0])
            continue
        number = edge.pop(-chance.randint(1, min(len(edge), 4)))
        around = board.neighbours(number)
        if covered(around, mines=False) and chance.random() < _FLAGGING:
            for mine in covered(around, mines=True):
                yield click("flag", mine)
            yield click("chord", number)
        while safe := covered(around, mines=False):
            yield click("reveal", safe[0])
