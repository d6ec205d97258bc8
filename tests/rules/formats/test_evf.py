import pytest

from minerace.rules.board import BadBoard
from minerace.rules.formats.evf import format_evf
from minerace.rules.formats.text import parse_layout
from minerace.rules.game import play_back
from minerace.rules.minefield import COVERED
from tests.rules.formats.games import generated, record
from tests.rules.formats.toollib import read_back
from tests.support.real_games import as_game, real_games

LAYOUT = parse_layout("S..*.\n...*.\n...*.\n...*.")


def judged(games, folder):
    return read_back([format_evf(game, game.seats[0]) for game in games], folder)


def shown(game):
    seat, field = game.seats[0], game.new_minefield()
    list(play_back(field, seat.moves))
    return {
        "won": seat.status == "won",
        "time_ms": seat.time_ms,
        "bbbv": game.bbbv,
        "solved_bbbv": seat.solved_bbbv,
        "clicks": seat.clicks,
        "cells": [min(value, COVERED) for value in field.cells],
        "vouched": False,
    }


def found(reading):
    cells = [value if 0 <= value < COVERED else COVERED for value in reading["cells"]]
    return {
        name: reading[name] for name in ("won", "time_ms", "bbbv", "solved_bbbv", "clicks", "vouched")
    } | {"cells": cells}


def test_real_games_read_back_the_same(tmp_path):
    raws = real_games()
    games = [as_game(raw) for raw in raws]
    readings = judged(games, tmp_path)
    assert [found(reading) for reading in readings] == [shown(game) for game in games]
    assert [(it["won"], it["bbbv"]) for it in readings] == [(raw["won"], raw["bbbv"]) for raw in raws]


@pytest.mark.parametrize(
    ("mode", "on_mine", "wrong_flags"),
    [("solo", "out", 0), ("solo", "out", 0.15), ("race", "out", 0.15), ("race", "freeze", 0)],
)
def test_generated_games_read_back_the_same(mode, on_mine, wrong_flags, tmp_path):
    games = [generated(number, mode, on_mine, wrong_flags) for number in range(50)]
    assert {game.seats[0].status for game in games} == {"won", "lost"}
    for number, (game, reading) in enumerate(zip(games, judged(games, tmp_path), strict=True)):
        assert found(reading) == shown(game), number


def test_chords_into_mines_under_freeze_change_nothing_but_the_clicks(tmp_path):
    games = [generated(number, "race", "freeze", 0.15) for number in range(30)]
    for game, reading in zip(games, judged(games, tmp_path), strict=True):
        assert reading["clicks"] >= game.seats[0].clicks
        assert found(reading) == shown(game) | {"clicks": reading["clicks"]}


def test_a_chord_on_a_blank_becomes_a_click_on_each_cell_that_it_opened(tmp_path):
    moves = [
        ("flag", 2),
        ("flag", 7),
        ("reveal", 0),
        ("unflag", 2),
        ("unflag", 7),
        ("chord", 1),
        ("reveal", 3),
    ]
    game = record([LAYOUT], [(0, *move) for move in moves])
    assert found(judged([game], tmp_path)[0]) == shown(game) | {"clicks": 8}


def test_the_file_owns_up_to_what_its_events_cannot_show(tmp_path):
    ending = [(11_000, "reveal", cell) for cell in (4, 9, 14, 19)]
    slip = [(0, "reveal", 0), (500, "reveal", 3)]
    undone = record([LAYOUT], [*slip, (500, "undo", None), (600, "hint", None), *ending])
    frozen = record([LAYOUT], [*slip, *ending], mode="race", on_mine="freeze", no_guess=True)
    frozen.seats[0].name = "李雷 🦦"
    first, second = judged([undone, frozen], tmp_path)
    assert (first["won"], first["clicks"], first["mode"]) == (True, 6, 0)
    assert first["notes"] == "solo; known board; undos: 1; hints: 1"
    assert (second["won"], second["clicks"], second["mode"]) == (True, 6, 5)
    assert second["notes"] == "race; known board; mines hit (shown as flags): 1"
    assert second["player"] == "李雷 🦦"


def test_the_longest_time_that_evf_holds_is_written_and_a_longer_one_refused(tmp_path):
    longest, beyond = (record([LAYOUT], [(0, "reveal", 0), (ms, "reveal", 3)]) for ms in (2**24 - 1, 2**24))
    assert judged([longest], tmp_path)[0]["time_ms"] == 2**24 - 1
    with pytest.raises(BadBoard, match="4 hours"):
        format_evf(beyond, beyond.seats[0])
