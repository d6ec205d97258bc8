"""Playing on from a position of a finished game."""

import random

import pytest

from minerace.rooms.play import positions
from minerace.rules.formats.evf import format_evf
from minerace.rules.formats.mouse import mouse_clicks
from minerace.rules.minefield import FLAG, HIT_MINE
from minerace.solver.review import review
from minerace.solver.verify import verify
from tests.support.races import MINES, SAFE
from tests.support.tables import Table


def source(game, step, seat=0):
    return {"mode": "solo", "challenged": game, "from": {"game": game.id, "seat": seat, "step": step}}


@pytest.fixture
def lost():
    table = Table.solo()
    table.reveal(0, 0, SAFE[0])
    table.move(0, "flag", min(MINES), on=True)
    table.reveal(0, max(MINES))
    return table.results[-1].game


@pytest.mark.parametrize("seed", range(8))
def test_every_position_of_a_muddled_game_comes_back_and_finishes_as_a_sound_game(seed):
    chance, table = random.Random(seed), Table.solo(board="small", secrets=f"{seed}")
    shown = []
    while len(shown) < 40 and table.fields("phase") != "finished":
        shown.append(table.picture())
        kind = chance.choice(["flag"] * 4 + ["reveal", "chord", "undo"])
        cell, field = chance.randrange(81), table.room.fields[0]
        if kind == "flag" or (kind == "reveal" and field.opened and cell in field.layout.mines):
            flags = [at for at, value in enumerate(field.cells) if value == FLAG]
            on = len(flags) < 6
            table.move(0, "flag", cell if on else chance.choice(flags), on=on)
        else:
            table.move(0, kind, None if kind == "undo" else cell)
    if table.fields("phase") != "finished":
        for cell in [at for at, value in enumerate(table.room.fields[0].cells) if value == FLAG]:
            table.move(0, "flag", cell, on=False)
        table.reveal(0, 40)
        table.reveal(0, *table.room.fields[0].layout.mines[: table.fields("phase") != "finished"])
    game = table.results[-1].game
    for step, picture in enumerate(shown):
        again = Table.create(**source(game, step))
        assert again.picture() == picture
        for cell in [at for at, value in enumerate(again.room.fields[0].cells) if value == FLAG]:
            again.move(0, "flag", cell, on=False)
        again.clear_board(0)
        assert [check.problems for check in verify(again.results[-1].game)] == [[]] * 3


def test_the_position_is_a_floor_for_undo_clicks_clock_and_review_and_a_retry_returns_to_it(lost):
    table = Table.create(**source(lost, 3))
    position = table.picture()
    assert table.fields("known", "starts_at", "start") == (True, None, None)
    table.wait(5000)
    table.reveal(0, SAFE[1])
    for _ in range(3):
        table.move(0, "undo")
    table.restart(down_ms=0)
    table.ask(0, "pause", on=False)
    assert table.picture() == position
    table.wait(1000)
    table.clear_board(0)

    game = table.results[-1].game
    (seat,) = game.seats
    assert (game.played_from.game, game.played_from.moves, game.played_from.solved_bbbv) == (lost.id, 3, 2)
    assert (seat.time_ms, seat.clicks, seat.unranked) == (1000, len(SAFE), "known")
    assert [check.problems for check in verify(game)] == [[]] * 3
    assert review(game, 0).moves[0].step == 3
    assert b"moves that set up a position: 3" in format_evf(game, seat)
    classic = game.final_minefield()
    for click in mouse_clicks(game, seat):
        classic.play(click.kind, click.cell)
    assert classic.cleared
    challenge = {"game": game.id, "seat": 0}
    assert Table.refusal(game, mode="race", challenge=challenge).code == "bad_request"

    table.ask(0, "start", retry=True)
    assert table.picture() == position
    table.ask(0, "start")
    assert (set(table.picture()), table.fields("known", "from")) == ({"#", " "}, (False, None))


def test_a_mine_that_a_racer_survived_becomes_a_flag():
    race = Table.race(on_mine="freeze")
    race.reveal(1, min(MINES))
    race.ask(0, "end")
    cells = Table.create(**source(race.results[-1].game, 2, seat=1)).room.fields[0].cells
    assert (cells[min(MINES)], HIT_MINE in cells) == (FLAG, False)


@pytest.mark.parametrize(
    ("step", "seat", "fields", "words"),
    [
        (4, 0, {}, "over by that move"),
        (5, 0, {}, "from 0 to 4"),
        (1, 7, {}, "no seat 7"),
        (1, 0, {"board": "small"}, "`board` cannot go with `from`"),
        (1, 0, {"mode": "race", "board": "small"}, "`from` cannot go with a race"),
    ],
)
def test_what_cannot_be_played_on_from_is_refused_with_its_cause(lost, step, seat, fields, words):
    refusal = Table.refusal(**source(lost, step, seat) | fields)
    assert (refusal.code, words in refusal.message) == ("bad_request", True)
    assert positions.find(b"?", 0, 0).code == "unknown_room"
