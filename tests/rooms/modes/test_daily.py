import pytest

from minerace.rooms import timers
from minerace.rooms.modes import daily
from minerace.rooms.people import moderation
from minerace.rooms.people.moderation import Order
from minerace.rules.board import PRESETS
from minerace.rules.seeds import commitment
from minerace.solver.verify import verify
from tests.support.daily import DAY, attempt
from tests.support.tables import EPOCH, person, request


@pytest.fixture
def table():
    table = attempt()
    table.join(0)
    return table


def test_everyone_has_the_same_board_in_a_room_of_their_own(table):
    other = attempt(person(1))
    assert table.room.state.id != other.room.state.id
    assert table.room.state.id == attempt().room.state.id != attempt(seed="tomorrow").room.state.id
    assert table.fields("phase", "starts_at", "start", "day") == ("countdown", EPOCH + 3000, None, str(DAY))
    assert table.fields("no_guess", "on_mine", "listed", "known") == (True, "freeze", False, False)
    table.wait(3000)
    other.wait(3000)
    assert table.picture() == other.picture() and "0" in table.picture()


@pytest.mark.parametrize("field", [{"board": "large"}, {"seed": ""}, {"listed": False}, {"countdown_ms": 0}])
def test_it_takes_no_setting(field):
    refusal = daily.why_not(request("create", mode="daily", **field))
    assert refusal.code == "bad_request" and f"`{next(iter(field))}`" in refusal.message


def test_it_has_no_help_no_company_and_no_second_round(table):
    table.wait(3000)
    for _ in ("playing", "finished"):
        asked = [("pause", {"on": True}), ("hint", {}), ("undo", {"n": 999}), ("start", {}), ("end", {})]
        asked += [
            ("start", {"retry": True}),
            ("add_bot", {"level": 1}),
            ("configure", {"spectators": "live"}),
        ]
        assert {table.ask(0, t, **fields) for t, fields in asked} == {"not_allowed"}
        assert table.join(1).code == "room_full"
        table.clear_board(0)


def test_a_clear_counts_after_a_mine_and_its_game_can_be_verified():
    table = attempt(board=PRESETS["large"])
    table.wait(3000)
    table.reveal(0, table.room.layouts[0].mines[0])
    table.wait(60_000)
    table.clear_board(0)
    assert table.column("ranked") == [{"bots": False, "time_ms": 60_000}]
    game = table.results[0].game
    assert (game.day, table.fields("seed")) == (str(DAY), None)
    assert [check.problems for check in verify(game, commitment("seed"))] == [[], [], []]


@pytest.mark.parametrize("after_ms", [0, 5000])
def test_leaving_gives_the_attempt_up_and_keeps_the_seat(table, after_ms):
    table.wait(after_ms)
    table.ask(0, "leave")
    assert table.join(0, invited=False) == 0
    assert (table.fields("phase"), table.column("status"), len(table.results)) == ("finished", ["lost"], 1)


@pytest.mark.parametrize("after_ms", [0, 5000])
def test_neither_absence_nor_an_outage_stops_the_clock_or_moves_the_hour(table, after_ms):
    table.wait(after_ms)
    table.drop(0)
    table.restart(down_ms=600_000)
    assert timers.wake_at(table.room) == EPOCH + 3000 + 3_600_000
    table.wait(3_600_000)
    assert (table.fields("ended"), table.column("time_ms")) == ("time_limit", [3_600_000])


def test_a_ban_leaves_the_attempt_alone_and_deleting_the_player_ends_it(table):
    assert not moderation.concerns(table.room, Order("ban", "P0"))
    moderation.carry_out(table.room, Order("delete", "P0"), table.now)
    assert table.room.unsettled and not moderation.concerns(table.room, Order("delete", "P0"))
