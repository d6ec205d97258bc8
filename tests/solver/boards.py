"""Drawn and generated positions, and the slow, obvious way to solve them."""

import random
from fractions import Fraction
from itertools import combinations

from minerace.rules.board import Board
from minerace.rules.game import Game, GameSeat
from minerace.rules.layout import MINE, Layout
from minerace.rules.minefield import COVERED, FLAG, HIT_MINE, Minefield, Move


def drawn(picture):
    """A layout and a view. `o` is open, `.` covered, `*` a mine, `F` a flagged mine, `f` a wrong flag."""
    rows = picture.split()
    marks = "".join(rows)
    layout = Layout(len(rows[0]), len(rows), [cell for cell, mark in enumerate(marks) if mark in "*F"])
    shown = {".": COVERED, "*": COVERED, "F": FLAG, "f": FLAG}
    return layout, bytes(shown.get(mark, layout.numbers[cell]) for cell, mark in enumerate(marks))


def scattered(seed, board):
    return Layout(board.width, board.height, random.Random(seed).sample(range(board.cells), board.mines))


def small_positions(count):
    """Half-played boards with few enough layouts to list, and flags that are as often wrong as right."""
    for seed in range(count):
        chance = random.Random(seed)
        layout = scattered(seed, Board(chance.randint(4, 6), 4, chance.randint(3, 7)))
        field = Minefield(layout.board, [layout])
        safe = [cell for cell, number in enumerate(layout.numbers) if number != MINE]
        chance.shuffle(safe)
        covered = chance.randint(8, 14)
        while field.cells.count(COVERED) > covered:
            field.play("reveal", safe.pop())
        for cell in chance.sample(range(layout.board.cells), chance.choice((0, 6))):
            field.play("flag", cell)
        if not field.cleared:
            yield layout, bytes(field.cells)


def tangle(side, seed=0):
    """Every other cell of every other row is open: one frontier as wide as it is long."""
    peepholes = [y * side + x for y in range(1, side, 2) for x in range(1, side, 2)]
    others = sorted(set(range(side * side)) - set(peepholes))
    chance = random.Random(seed)
    layout = Layout(side, side, [cell for cell in others if chance.random() < 0.5])
    return layout, [cell for cell in peepholes if 3 <= layout.numbers[cell] <= 5 and cell % side < side - 1][
        :-side
    ]


def fitting_layouts(board, cells):
    hit = {cell for cell, value in enumerate(cells) if value == HIT_MINE}
    covered = [cell for cell, value in enumerate(cells) if value in (COVERED, FLAG)]
    numbers = [(set(board.neighbours(cell)), value) for cell, value in enumerate(cells) if value < COVERED]
    guesses = (hit.union(mines) for mines in combinations(covered, board.mines - len(hit)))
    return [mines for mines in guesses if all(len(around & mines) == value for around, value in numbers)]


def true_risks(board, cells):
    layouts = fitting_layouts(board, cells)
    return {
        cell: Fraction(sum(cell in mines for mines in layouts), len(layouts))
        for cell, value in enumerate(cells)
        if value in (COVERED, FLAG)
    }


def game_of(layout, moves, **fields):
    """A solo game on a given layout, unless `fields` say otherwise. Moves without a time are 100 ms apart."""
    timed = [Move(*move) if len(move) == 3 else Move(100 * step, *move) for step, move in enumerate(moves)]
    # A review must work everything out from the moves, so the totals are left empty.
    totals = dict.fromkeys(("time_ms", "rank", "progress", "clicks", "solved_bbbv"), 0)
    seat = GameSeat(seat=0, player=None, name="Player", status="lost", moves=timed, **totals)
    board = layout.board
    usual = {"mode": "solo", "generator": None, "start": layout.start, "no_guess": False}
    return Game(
        id="GAME",
        width=board.width,
        height=board.height,
        mines=board.mines,
        layout=layout.mines,
        seed=None,
        commitment=None,
        bbbv=0,
        openings=0,
        finished_at=0,
        seats=[seat],
        **usual | fields,
    )
