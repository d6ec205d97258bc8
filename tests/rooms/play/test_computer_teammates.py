import pytest

from minerace.rules.minefield import COVERED
from minerace.solver.verify import verify
from tests.support.tables import Table

HOUR_MS = 3_600_000


def with_computers(*levels, **fields):
    table = Table.race(1, start=False, **{"mode": "coop", "board": "16x16/40", **fields})
    for level in levels:
        assert table.ask(0, "add_bot", level=level) == "ok"
    assert table.ask(0, "start") == "ok"
    return table


def finished(table):
    table.wait(HOUR_MS)
    game = table.results[0].game
    assert [problem for check in verify(game) for problem in check.problems] == []
    return game


def test_several_share_the_work_and_finish_sooner_than_one():
    one, three = (finished(with_computers(*[3] * count)) for count in (1, 3))
    assert one.seats[0].status == three.seats[0].status == "won"
    assert three.seats[0].time_ms < one.seats[0].time_ms
    assert all(seat.opened for seat in three.seats[1:])


def test_wrong_flags_neither_mislead_nor_stop_one():
    table = with_computers(5, on_mine="out")
    field = table.room.fields[0]
    covered = [cell for cell, value in enumerate(field.cells) if value == COVERED]
    for cell in [cell for cell in covered if cell not in field.layout.mines][::5][:30]:
        assert table.move(0, "flag", cell, on=True) == "ok"
    assert finished(table).seats[1].status == "won"


@pytest.mark.parametrize("secrets", "abc")
def test_one_that_guesses_wrong_sits_out_its_freeze(secrets):
    table = with_computers(2, 4, board="9x9/25", no_guess=False, secrets=secrets)
    assert finished(table).seats[0].status == "won" and table.room.fields[0].hits


def test_they_race_in_teams_and_a_kicked_one_stops():
    table = with_computers(1, 5, 5, mode="race", teams=2)
    assert table.column("team") == [0, 1, 0, 1]
    table.ask(0, "kick", seat=3)
    game = finished(table)
    assert ([seat.rank for seat in game.seats], game.seat(3).moves) == ([1, 2, 1, 2], [])


def test_a_large_board_has_room_for_few():
    table = Table.race(1, start=False, mode="coop", board="100x100/1500")
    assert [table.ask(0, "add_bot", level=1) for _ in range(3)] == ["ok", "ok", "room_full"]
    table.ask(0, "configure", board="small")
    table.ask(0, "add_bot", level=1)
    assert "2 computer racers" in table.reply(0, "configure", board="100x100/1500").message
