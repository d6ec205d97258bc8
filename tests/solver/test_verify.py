import pytest
from msgspec.structs import replace

from minerace.rules import seeds
from minerace.rules.board import PRESETS
from minerace.rules.formats.text import parse_layout
from minerace.rules.layout import MINE
from minerace.rules.minefield import Minefield, Move
from minerace.solver import no_guess
from minerace.solver.verify import verify
from tests.rules.formats.games import generated, record

BOARD, SEED = PRESETS["standard"], "honest"
FORM, COMMITMENT, LAYOUT, MOVES = "formed", "commitment", "seed", "result"


def failures(game, commitment=None):
    """The last word of each failed check's name."""
    return [check.name.split()[-1] for check in verify(game, commitment) if check.problems]


def race(start=None, generate=no_guess.generate):
    """A winner, and a loser who hit a mine at once."""
    start = start or seeds.race_start(SEED, BOARD)
    layout = generate(SEED, BOARD, start)
    field = Minefield(BOARD, [layout])
    safe = [cell for cell, number in enumerate(layout.numbers) if number != MINE]
    cells = [cell for cell in [start, *safe] if field.play("reveal", cell)]
    winning = [(step * 300, "reveal", cell) for step, cell in enumerate(cells)]
    game = record([layout], winning, mode="race", seed=SEED, no_guess=True)
    loser = record([layout], [winning[0], (900, "reveal", layout.mines[0])], mode="race").seats[0]
    game.seats.append(replace(loser, seat=1, rank=2))
    return game


@pytest.mark.parametrize(("mode", "on_mine"), [("solo", "out"), ("race", "out"), ("race", "freeze")])
def test_honest_games_pass(mode, on_mine):
    for number in range(25):
        assert failures(generated(number, mode, on_mine, wrong_flags=0.1)) == [], number


def test_the_commitment_seen_before_the_round_is_checked_too():
    assert failures(race(), f" {seeds.commitment(SEED).upper()} ") == []
    assert failures(race(), seeds.commitment("what was shown")) == [COMMITMENT]


@pytest.mark.parametrize(
    ("change", "caught_by"),
    [
        ({"commitment": seeds.commitment("other")}, [COMMITMENT]),
        ({"seed": "other"}, [COMMITMENT, LAYOUT]),
        ({"seed": "other", "commitment": seeds.commitment("other")}, [LAYOUT]),
        ({"seed": None, "commitment": None, "generator": None}, [COMMITMENT, LAYOUT]),
        ({"no_guess": False}, [LAYOUT]),
        ({"generator": 99}, [LAYOUT]),
        ({"bbbv": 1}, [MOVES]),
        ({"openings": 99}, [MOVES]),
        ({"width": 10**9}, [FORM]),
        ({"mines": 3}, [FORM]),
        ({"start": -1}, [FORM]),
        ({"layout": [1000] * 18}, [FORM]),
        ({"seats": []}, [FORM]),
    ],
    ids=str,
)
def test_a_changed_record_is_caught(change, caught_by):
    assert failures(replace(race(), **change)) == caught_by


def test_a_consistent_game_on_other_mines_or_from_another_start_is_caught():
    assert failures(race(generate=seeds.random_layout)) == [LAYOUT]
    assert failures(race(start=seeds.race_start(SEED, BOARD) + 1)) == [LAYOUT]


@pytest.mark.parametrize(
    ("number", "change"),
    [
        (1, lambda seat: {"status": "won"}),
        (0, lambda seat: {"status": "lost"}),
        (0, lambda seat: {"time_ms": seat.time_ms - 1}),
        (0, lambda seat: {"time_ms": seat.time_ms + 1}),
        (0, lambda seat: {"clicks": seat.clicks - 1}),
        (1, lambda seat: {"solved_bbbv": seat.solved_bbbv + 1}),
        (1, lambda seat: {"progress": 50}),
        (0, lambda seat: {"rank": 3}),
        (0, lambda seat: {"moves": []}),
        (0, lambda seat: {"moves": seat.moves[1:], "clicks": seat.clicks - 1}),
        (0, lambda seat: {"moves": seat.moves[:-1], "clicks": seat.clicks - 1}),
        (0, lambda seat: {"moves": [*seat.moves[:-1], seat.moves[-1]._replace(ms=1)], "time_ms": 1}),
        (0, lambda seat: {"moves": [seat.moves[0], Move(0, "hint", None), *seat.moves[1:]]}),
        (1, lambda seat: {"moves": [*seat.moves, Move(900, "flag", 0)], "clicks": 3}),
    ],
)
def test_a_changed_result_or_move_is_caught(number, change):
    game = race()
    game.seats[number] = replace(game.seats[number], **change(game.seats[number]))
    assert failures(game) == [MOVES]


@pytest.mark.parametrize(("ms", "caught_by"), [(10_499, [MOVES]), (10_500, [])])
def test_a_given_layout_has_only_its_moves_checked_and_a_freeze_must_be_sat_out(ms, caught_by):
    moves = [(0, "reveal", 0), (500, "reveal", 3), (ms, "reveal", 4)]
    game = record([parse_layout("S..*.\n" + "...*.\n" * 3)], moves, mode="race", on_mine="freeze")
    assert failures(game) == caught_by
    assert [bool(check.skipped) for check in verify(game)] == [True, True, False]


def test_the_mines_of_an_undone_first_reveal_are_checked():
    game = next(game for number in range(99) if (game := generated(number, "solo")).earlier_layouts)
    game.earlier_layouts[0].start += 1
    assert failures(game) == [LAYOUT, MOVES]
