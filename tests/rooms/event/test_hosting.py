"""Titles, the cut-off, sitting out, and rounds that follow by themselves."""

import pytest

from minerace.rooms import timers
from minerace.rooms.people import moderation
from minerace.rooms.views.listing import listing
from tests.support.races import LAYOUT, MINES, SAFE
from tests.support.tables import EPOCH, Table

BEST_OF_THREE = {"kind": "wins", "target": 2}


def test_a_title_is_cleaned_like_a_name_and_can_be_removed():
    table = Table.race(start=False, title="  Cafe\u0301 <b>night</b> ")
    assert table.fields("title", "organiser") == ("Caf\u00e9 <b>night</b>", 0)
    for wrong in ("x" * 61, "a\nb", "\u3164"):
        assert "`title`" in table.reply(0, "configure", title=wrong).message
    assert table.ask(0, "configure", title="x" * 60) == table.ask(0, "configure", title=" ") == "ok"
    assert table.fields("title", "organiser") == (None, None)
    assert "`title` is for races" in Table.refusal(mode="solo", board="small", title="Mine").message


def a_week_later(table):
    for seat in table.room.online_players():
        table.drop(seat.number)
    timers.prepare_to_unload(table.room)
    table.commit()
    table.restart(down_ms=7 * 86_400_000)


@pytest.mark.parametrize("left", [False, True])
def test_a_guest_who_comes_first_stands_in_until_the_organiser_is_back(left):
    table = Table.race(start=False, title="Fridays")
    if left:
        table.ask(0, "leave")
    a_week_later(table)
    table.join(1)
    table.wait(0)
    assert table.ask(1, "configure", locked=True, title="Mine now") == "ok"
    assert table.ask(1, "configure", title="") == "not_allowed"
    assert table.ask(1, "kick", seat=0) != "ok"
    seat = table.join(0)
    assert table.fields("host", "organiser") == (seat, seat)
    table.ask(seat, "hand_over", seat=1)
    table.join(0)
    assert table.fields("host", "organiser") == (1, 1)


def test_a_titled_room_opens_on_its_lobby_a_week_later_and_its_series_goes_on():
    table = Table.race(title="Fridays", series=BEST_OF_THREE)
    table.clear_board(0)
    table.ask(0, "end")
    table.ask(1, "ready", on=True)
    table.restart(down_ms=3_600_000)
    assert table.fields("phase") == "finished"
    a_week_later(table)
    table.join(0)
    assert (*table.fields("phase", "game"), table.column("ready")) == ("waiting", None, [False, False])
    assert table.ask(0, "start", layout=LAYOUT) == "ok"
    table.clear_board(0)
    assert (table.column("score"), table.fields("series")["over"]) == ([2, 0], True)


def test_a_room_without_a_title_keeps_its_new_host():
    table = Table.race(start=False)
    a_week_later(table)
    table.join(1)
    table.wait(0)
    table.join(0)
    assert table.fields("host") == 1


def test_a_deleted_organiser_leaves_no_trace_even_without_a_seat():
    table = Table.race(title="Fridays")
    table.clear_board(0)
    table.ask(0, "leave")
    table.ask(1, "end")
    table.ask(1, "configure", board="small")
    assert b"P0" in table.entries[0]
    moderation.carry_out(table.room, moderation.Order("delete", "P0"), table.now)
    table.commit()
    assert b"P0" not in table.entries[0]


@pytest.mark.parametrize(
    ("cutoff_ms", "lasts_ms", "why"),
    [(None, 61_000, "cutoff"), (5, 1005, "cutoff"), (0, 900_000, "time_limit")],
)
def test_the_cut_off_can_be_changed(cutoff_ms, lasts_ms, why):
    table = Table.race(cutoff_ms=cutoff_ms)
    table.wait(1000)
    table.clear_board(0)
    table.wait(1_000_000)
    assert (table.column("time_ms")[1], table.fields("ended")) == (lasts_ms, why)


def test_a_host_who_sits_out_keeps_the_powers_and_sees_what_a_watcher_sees():
    table = Table.race(3, start=False, spectators="fair")
    assert table.ask(0, "sit_out", on=True) == table.ask(0, "start") == "ok"
    table.reveal(1, SAFE[0])
    assert (table.column("status"), table.column("sitting_out")) == (
        ["waiting", "playing", "playing"],
        [True, False, False],
    )
    assert table.column("cells", 0) == table.column("cells")
    assert table.move(0, "reveal", SAFE[0]) == "wrong_phase"
    view = table.view()
    assert [seat["name"] for seat in listing(table.room, view["room"], view["seats"])["seats"]] == [
        "Player 1",
        "Player 2",
    ]
    table.ask(0, "chat", text="Not there")
    assert table.view(1)["chat"] == []
    assert table.ask(0, "kick", seat=2) == table.ask(0, "end") == "ok"
    assert [seat.seat for seat in table.results[0].game.seats] == [1, 2] and table.view(1)["chat"]


def test_sitting_out_is_no_way_out_of_a_round_and_somebody_must_race():
    table = Table.race()
    assert table.ask(0, "sit_out", on=True) == table.ask(1, "sit_out", on=True) == "ok"
    assert table.column("status") == ["playing"] * 2
    table.ask(0, "end")
    assert "sitting out" in table.reply(0, "start").message
    table.ask(0, "add_bot", level=5)
    assert table.ask(0, "start") == "ok"
    assert table.ask(None, "sit_out", on=True) == Table.solo().ask(0, "sit_out", on=True) == "not_allowed"


def test_whoever_sits_out_of_a_coop_board_can_join_it_while_it_runs():
    table = Table.race(start=False, mode="coop")
    table.ask(0, "sit_out", on=True)
    table.ask(0, "start")
    table.join(0)
    assert table.column("status") == ["waiting", "playing"]
    table.ask(0, "sit_out", on=False)
    table.reveal(0, SAFE[0])


def after_one_round(**settings):
    table = Table.race(**{"series": BEST_OF_THREE, "auto_start_ms": 20_000} | settings)
    table.reveal(1, min(MINES))
    table.clear_board(0)
    return table


def test_a_series_goes_on_by_itself_and_stops_when_it_is_over():
    table = after_one_round()
    table.wait(19_999)
    assert table.fields("phase", "next_round_at") == ("finished", EPOCH + 20_000)
    table.wait(1)
    assert table.fields("phase", "round", "next_round_at") == ("playing", 2, None)
    table.clear_board(0)
    table.wait(3_600_000)
    assert table.fields("round", "next_round_at", "held") == (2, None, False)
    assert after_one_round(series=None).fields("next_round_at") is None


def test_the_host_can_hold_the_next_round_or_change_the_wait():
    table = after_one_round()
    assert (table.ask(1, "hold", on=True), table.ask(0, "hold", on=True)) == ("not_allowed", "ok")
    table.wait(60_000)
    table.ask(0, "hold", on=False)
    table.wait(1000)
    table.ask(0, "hold", on=False)
    assert table.fields("round", "held", "next_round_at") == (1, False, EPOCH + 80_000)
    table.ask(0, "configure", auto_start_ms=5000)
    assert table.fields("next_round_at") == table.now + 5000
    table.ask(0, "configure", series={"kind": "points", "target": 3})
    assert table.fields("next_round_at") is None


def test_an_empty_room_is_woken_for_one_more_round_and_then_waits():
    table = Table.race(
        start=False, board="small", series={"kind": "points", "target": 99}, auto_start_ms=20_000
    )
    table.ask(0, "add_bot", level=5)
    table.ask(0, "start")
    table.wait(10_000)
    table.ask(0, "end")
    table.drop(0)
    table.drop(1)
    while (wake_at := timers.wake_at(table.room)) is not None:
        timers.prepare_to_unload(table.room)
        table.commit()
        table.restart(down_ms=wake_at - table.now)
        table.wait(0)
    assert (len(table.results), table.fields("held")) == (2, True)


def test_idle_players_and_an_impossible_board_hold_the_series_and_close_nothing():
    idle = after_one_round()
    idle.wait(86_400_000)
    impossible = after_one_round()
    assert impossible.ask(0, "configure", board="4x4/7") == "ok"
    impossible.wait(86_400_000)
    assert [(it.fields("round", "held"), it.room.closed) for it in (idle, impossible)] == [
        ((2, True), None),
        ((1, True), None),
    ]


@pytest.mark.parametrize("action", ["ban", "delete"])
def test_a_title_goes_with_whoever_typed_it_and_the_room_stays_titled(action):
    table = Table.race(3, start=False, title="Fridays")
    table.ask(0, "leave")
    assert table.ask(1, "configure", title="Rude") == table.ask(1, "leave") == "ok"
    table.ask(2, "configure", title="Rude", listed=False)
    titles = []
    for player in ("P0", "P2", "P1"):
        moderation.carry_out(table.room, moderation.Order(action, player), table.now)
        table.commit()
        titles.append(table.fields("title"))
    assert titles == ["Rude", "Rude", "Untitled"]
    assert not moderation.concerns(table.room, moderation.Order(action, "P1"))
