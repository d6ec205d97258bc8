import pytest

from bench.solver.peer import peer_risks
from minerace.rules.board import PRESETS
from minerace.rules.layout import MINE
from minerace.rules.minefield import Minefield
from minerace.rules.seeds import random_layout
from minerace.solver.budget import Budget, OutOfSteps
from minerace.solver.chances import chances, share
from minerace.solver.position import Position
from tests.solver.boards import fitting_layouts, small_positions, true_risks


def test_risks_are_those_of_listing_every_layout():
    for layout, cells in small_positions(300):
        found = chances(Position(layout.board, cells), Budget(100_000))
        assert found.exact
        assert found.layouts == len(fitting_layouts(layout.board, cells))
        for cell, risk in true_risks(layout.board, cells).items():
            assert found.risk(cell) == float(risk)


def test_risks_agree_with_an_independent_solver_through_whole_classic_games():
    board = PRESETS["classic"]
    for seed in "abcd":
        layout = random_layout(seed, board, 200)
        field = Minefield(board, [layout])
        field.play("reveal", 200)
        while not field.cleared:
            found = chances(Position(board, field.cells), Budget(1_000_000))
            theirs = peer_risks(board, field.cells)
            assert {cell: found.risk(cell) for cell in theirs} == pytest.approx(theirs, abs=1e-6)
            safe = [cell for cell in theirs if found.risk(cell) == 0]
            for cell in safe or [next(cell for cell in theirs if layout.numbers[cell] != MINE)]:
                field.play("reveal", cell)


def test_whatever_the_budget_no_false_certainty_is_claimed():
    outcomes = set()
    for layout, cells in small_positions(60):
        truth = true_risks(layout.board, cells)
        for steps in range(0, 500, 7):
            try:
                found = chances(Position(layout.board, cells), Budget(steps))
            except OutOfSteps:
                outcomes.add("none")
                continue
            outcomes.add("exact" if found.exact else "rough")
            for cell, risk in truth.items():
                if found.exact or found.risk(cell) in (0, 1):
                    assert found.risk(cell) == float(risk)
    assert outcomes == {"none", "rough", "exact"}


def test_rounding_never_turns_a_doubt_into_a_certainty():
    assert 0 < share(1, 10**400) < share(10**400 - 1, 10**400) < 1
