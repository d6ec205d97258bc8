import pytest

from minerace.rooms import creation
from tests.support.races import MINES, SAFE
from tests.support.tables import Table, origin, person, ranked_ms, request

MINE = min(MINES)


def won_solo_game(*before):
    table = Table.solo()
    for t, cell, fields in before:
        table.move(0, t, cell, **fields)
    table.reveal(0, 0)
    for cell in SAFE:
        table.wait(10_000)
        table.reveal(0, cell)
    table.move(0, "flag", 6, on=False)
    table.clear_board(0)
    return table.results[-1].game


@pytest.mark.parametrize(
    "before",
    [[], [("flag", 6, {"on": True})], [("reveal", MINE, {}), ("undo", None, {})]],
    ids=["plain", "flag before the opening", "undone loss"],
)
def test_a_ghost_repeats_the_recorded_run_and_nobody_waits_for_it(before):
    game = won_solo_game(*before)
    table = Table.create(mode="race", challenge={"game": game.id}, challenged=game, countdown_ms=0)
    table.ask(0, "start")
    table.wait(50_000)
    assert (table.column("ghost"), table.column("progress")) == ([False, True], [0, 33])
    table.clear_board(0)
    (result,) = table.results
    assert [(seat.rank, seat.time_ms) for seat in result.game.seats] == [(1, 50_000), (2, 150_000)]
    assert (result.game.layout, ranked_ms(result)) == (game.layout, {})


def test_a_challenger_may_take_longer_than_a_minute_after_the_ghost():
    game = won_solo_game()
    table = Table.create(mode="race", challenge={"game": game.id}, challenged=game, countdown_ms=0)
    assert table.ask(0, "configure", board="large") == table.ask(0, "start", seed="x") == "not_allowed"
    table.ask(0, "start")
    table.wait(400_000)
    table.clear_board(0)
    assert table.column("rank") == [2, 1]


def test_only_a_won_seat_can_be_challenged():
    table = Table.solo()
    table.reveal(0, MINE)
    asked = request("create", mode="race", challenge={"game": "x"})
    assert creation.create(origin(), asked, person(0), table.results[0].game).code == "bad_request"
    assert creation.create(origin(), asked, person(0), None).code == "unknown_room"


def test_a_recording_keeps_its_time_across_an_outage_and_an_early_end():
    game = won_solo_game()
    table = Table.create(mode="race", challenge={"game": game.id}, challenged=game, countdown_ms=0)
    table.ask(0, "start")
    table.wait(2000)
    table.restart(down_ms=8000)
    table.reveal(0, *SAFE[:5])
    table.ask(0, "end")
    assert (table.column("rank"), table.column("time_ms")) == ([2, 1], [10_000, 150_000])
