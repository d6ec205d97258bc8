import random
from itertools import pairwise
from statistics import mean

import pytest

from minerace.rules.board import PRESETS, Board
from minerace.rules.game import FREEZE_MS, play_back
from minerace.rules.layout import MINE, Layout
from minerace.rules.measures import Measures
from minerace.rules.minefield import COVERED, HIT_MINE, Minefield, Move
from minerace.rules.seeds import random_layout
from minerace.solver.no_guess import generate
from minerace.solver.racer import LEVEL_NAMES, plan
from minerace.solver.review import review
from tests.solver.boards import game_of

CLASSIC = PRESETS["classic"]
START = 200


def opened(layout):
    field = Minefield(layout.board, [layout])
    field.play("reveal", layout.start)
    return field


def hit_steps(field, moves):
    played = enumerate(play_back(field, moves))
    return [step for step, (_, changes) in played if any(value == HIT_MINE for _, value in changes)]


@pytest.mark.parametrize(("level", "speed"), [(1, 0.5), (2, 1), (3, 2), (4, 3.5), (5, 6)])
def test_each_level_clears_no_guess_boards_at_its_pace(level, speed):
    speeds = []
    for seed in map(str, range(15)):
        layout = generate(seed, CLASSIC, START)
        moves, field = plan(layout, START, level, seed, "out"), opened(layout)
        assert all(changes for _, changes in play_back(field, moves))
        assert field.cleared
        assert not field.hits
        assert moves[0].ms > 250
        assert all(later.ms - earlier.ms > 50 for earlier, later in pairwise(moves))
        speeds.append(Measures(layout).bbbv / moves[-1].ms * 1000)
    assert mean(speeds) == pytest.approx(speed, rel=0.1)


def test_the_levels_have_names_and_styles():
    assert list(LEVEL_NAMES.items()) == [
        *enumerate(["Beginner", "Casual", "Skilled", "Expert", "World class"], 1)
    ]
    layout = generate("style", CLASSIC, START)
    kinds = {level: [move.kind for move in plan(layout, START, level, "s", "out")] for level in LEVEL_NAMES}
    assert set(kinds[1]) == {"flag", "reveal"}
    assert kinds[2].count("chord") > 30
    assert 0 < kinds[5].count("flag") < kinds[2].count("flag") / 2


def test_a_run_follows_from_its_seed():
    layout = generate("same", CLASSIC, START)
    assert plan(layout, START, 3, "a", "out") == plan(layout, START, 3, "a", "out")
    assert plan(layout, START, 3, "a", "out")[-1].ms != plan(layout, START, 3, "b", "out")[-1].ms


def test_a_racer_decides_only_from_what_it_has_seen():
    board = PRESETS["expert"]
    for seed in range(60):
        chance, level = random.Random(seed), 1 + seed % 5
        layout = random_layout(str(seed), board, 50)
        moves = plan(layout, 50, level, "s", "freeze")
        # Any other layout will do that shows the same up to some move: swap cells until one does.
        seen = chance.randrange(len(moves) // 2)
        field = opened(layout)
        list(play_back(field, moves[:seen]))
        hidden = [cell for cell, value in enumerate(field.cells) if value == COVERED]
        other = layout
        for _ in range(150):
            swapped = Layout(12, 12, set(other.mines) ^ set(chance.sample(hidden, 2)), 50)
            shown = all(
                swapped.numbers[it] == value for it, value in enumerate(field.cells) if value < COVERED
            )
            if shown and swapped.board == board:
                other = swapped
        assert other != layout
        assert plan(other, 50, level, "s", "freeze")[: seen + 1] == moves[: seen + 1]


def test_a_racer_guesses_only_when_it_must_and_stops_at_a_mine():
    endings = set()
    for seed in map(str, range(12)):
        layout = random_layout(seed, CLASSIC, START)
        moves, field = plan(layout, START, 4, seed, "out"), opened(layout)
        assert hit_steps(field, moves) == ([] if field.cleared else [len(moves) - 1])
        game = game_of(layout, [Move(0, "reveal", START), *moves], mode="race")
        assert {move.verdict for move in review(game, 0).moves} <= {"safe", "forced_guess"}
        endings.add(field.cleared)
    assert endings == {True, False}


@pytest.mark.parametrize("board", [Board(16, 16, 90), Board(100, 100, 3000)], ids=str)
def test_under_freeze_a_racer_waits_after_each_mine_and_finishes(board):
    layout = random_layout("dense", board, START)
    moves, field = plan(layout, START, 5, "s", "freeze"), opened(layout)
    hits = hit_steps(field, moves)
    assert hits
    assert field.cleared
    assert all(moves[step + 1].ms - moves[step].ms > FREEZE_MS for step in hits)
    assert all(layout.numbers[move.cell] == MINE for move in moves if move.kind == "flag")


def test_a_given_layout_may_start_on_a_number_or_leave_nothing_to_do():
    layout = Layout(4, 4, [0, 2, 8, 10], start=5)
    field = opened(layout)
    list(play_back(field, plan(layout, 5, 1, "s", "freeze")))
    assert field.cleared
    assert plan(Layout(4, 4, [0]), 15, 1, "s", "out") == []
