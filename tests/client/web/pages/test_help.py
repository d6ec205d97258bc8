"""Every mark in the help's diagrams is what the solver finds."""

from itertools import product

import pytest

from minerace.rules.board import Board
from minerace.rules.minefield import COVERED, HIT_MINE
from minerace.solver.budget import Budget
from minerace.solver.chances import chances
from minerace.solver.hints import hint
from minerace.solver.position import Position
from tests.client.web.pure import evaluate

RISKS = {"s": 0, "m": 1, "?": 0.5}


@pytest.fixture(scope="module")
def tactics():
    (found,) = evaluate("pages/help/tactics.js", "() => it.TACTICS")
    return {tactic["title"]: tactic for tactic in found}


def position_of(diagram, mines_left=None):
    """The tactics take a flag for a mine, which to the solver is one that has been hit."""
    rows, marks = diagram.split(), "".join(diagram.split()).replace(".", "0")
    cells = bytes(int(it) if it.isdigit() else HIT_MINE if it == "F" else COVERED for it in marks)
    mines = marks.count("F") + (mines_left or marks.count("m") + 1)
    return Board(len(rows[0]), len(rows), mines), cells, marks


def test_each_diagram_marks_what_the_solver_finds(tactics):
    for title, tactic in tactics.items():
        board, cells, marks = position_of(tactic["diagram"], tactic.get("minesLeft"))
        claimed = {cell: RISKS[mark] for cell, mark in enumerate(marks) if mark in RISKS}
        if set(cells) == {COVERED}:
            first = hint(board, cells, safe_start=True)
            assert {first.cell: first.risk} == claimed, title
            continue
        found = chances(Position(board, cells), Budget(10**6), use_count="minesLeft" in tactic)
        assert claimed and {cell: found.risk(cell) for cell in claimed} == claimed, title


@pytest.mark.parametrize("title", ["1-2-1", "1-2-2-1"])
def test_a_pattern_holds_along_any_wall_and_says_nothing_further_off(tactics, title):
    numbers = [int(number) for number in title.split("-")]
    fitting = [
        wall
        for wall in product((0, 1), repeat=len(numbers) + 4)
        if [sum(wall[at : at + 3]) for at in range(1, len(numbers) + 1)] == numbers
    ]
    certain = "".join("#" if len(set(cell)) > 1 else "sm"[cell[0]] for cell in zip(*fitting, strict=True))
    assert certain.strip("#") == tactics[title]["diagram"].split()[2].strip("#")
    assert certain[0] == certain[-1] == "#"
    assert "the next one" in tactics[title]["text"]
