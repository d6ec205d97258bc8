"""Seats and hosts."""

import pytest

from tests.support.races import MINES
from tests.support.tables import Table

MINE = min(MINES)


def test_a_late_joiner_waits_and_is_in_the_next_round():
    table = Table.race(players=1)
    assert table.join(1) == 1
    assert (table.column("status"), table.picture(0, viewer=1)) == (["playing", "waiting"], table.picture(0))
    assert table.move(1, "reveal", 0) == "wrong_phase"
    table.clear_board(0)
    table.ask(0, "start")
    assert table.column("status") == ["playing", "playing"]


def test_leaving_is_final_for_the_round_but_the_seat_can_be_taken_again():
    table = Table.race(players=3)
    table.ask(0, "leave")
    assert table.join(0) == 0
    assert (table.column("status"), table.fields("host")) == (["lost", "playing", "playing"], 1)
    table.ask(2, "leave")
    table.ask(1, "end")
    table.ask(1, "start")
    assert (table.join(2), table.column("seat")) == (3, [0, 1, 3])


def test_an_empty_room_gives_the_next_arrival_the_host():
    table = Table.race(players=1)
    table.ask(0, "leave")
    assert table.fields("phase", "host") == ("finished", None)
    assert table.join(1) == table.fields("host") == 1


def test_a_dropped_racer_keeps_the_seat_and_the_clock_runs_on():
    table = Table.race()
    table.drop(1)
    table.wait(25_000)
    assert table.column("online") == [True, False]
    assert table.join(1, invited=False) == 1
    table.clear_board(1)
    assert table.column("time_ms")[1] == 25_000


def test_a_host_away_for_thirty_seconds_hands_over_to_the_next_who_is_here():
    table = Table.race(players=3, start=False)
    table.drop(0)
    table.drop(1)
    table.wait(29_999)
    assert table.fields("host") == 0
    table.wait(1)
    assert table.fields("host") == 2
    table.ask(2, "start")
    assert table.column("status") == ["waiting", "waiting", "playing"]


@pytest.mark.parametrize(("board", "seats"), [("classic", 32), ("100x100/500", 2), ("40x40/200", 12)])
def test_a_room_holds_32_seats_or_20000_cells(board, seats):
    table = Table.race(players=seats, start=False, board=board)
    assert table.join(99).code == table.ask(0, "add_bot", level=1) == "room_full"
    assert table.ask(0, "configure", board="100x100/600") == ("ok" if seats == 2 else "bad_request")


def test_only_the_host_runs_the_room():
    table = Table.race(start=False)
    asks = [("start", {}), ("configure", {}), ("kick", {"seat": 0}), ("hand_over", {"seat": 1})]
    assert {table.ask(asker, t, **fields) for t, fields in asks for asker in (1, None)} == {"not_allowed"}
    assert table.ask(0, "hand_over", seat=1) == table.ask(1, "start") == "ok"


def test_a_seat_needs_the_invite_an_open_room_and_a_clean_record():
    table = Table.race(players=3, start=False)
    assert table.join(7, invited=False).reason == "no_invite"
    table.ask(0, "kick", seat=1)
    assert table.join(1).reason == "removed"
    table.ask(0, "configure", locked=True)
    assert (table.join(7).reason, table.join(2)) == ("locked", 2)


def test_settings_change_between_rounds_only():
    table = Table.race()
    assert table.ask(0, "configure", board="small") == "wrong_phase"
    assert table.ask(0, "configure", locked=True) == "ok"
    table.ask(0, "end")
    table.ask(0, "configure", countdown_ms=5000, seed="next")
    assert table.fields("phase", "next_known") == ("finished", True)
    table.ask(0, "configure", board="small", seed="")
    assert (table.fields("phase", "preset", "known"), table.column("cells")) == (
        ("waiting", "small", False),
        [None] * 2,
    )


def test_ready_marks_are_cleared_by_the_start():
    table = Table.race(start=False)
    table.ask(1, "ready", on=True)
    assert table.column("ready") == [False, True]
    table.ask(0, "start")
    assert (table.column("ready"), table.ask(1, "ready", on=True)) == ([False, False], "wrong_phase")


def test_in_a_full_room_the_seat_that_has_been_away_longest_gives_way_after_thirty_seconds():
    table = Table.race(players=32, start=False)
    for number in (5, 4):
        table.drop(number)
        table.wait(1)
    table.wait(29_997)
    assert table.join(40).code == "room_full"
    table.wait(1)
    assert (table.join(40), table.join(41).code) == (32, "room_full")
    assert {4, 5} & set(table.column("seat")) == {4}


def test_a_racer_who_gives_way_in_mid_round_ranks_by_how_far_they_got():
    table = Table.race(board="100x100/1500", no_guess=False)
    layout = table.room.layouts[0]
    table.reveal(
        1, next(cell for cell, it in enumerate(table.room.fields[1].cells) if it > layout.numbers[cell])
    )
    table.drop(1)
    table.wait(30_000)
    assert table.join(2) == 2
    table.ask(0, "end")
    assert (table.column("rank"), table.column("stopped")) == ([2, 1, None], ["round_over", "away", None])


def test_nobody_takes_a_solo_players_seat():
    table = Table.solo()
    table.drop(0)
    table.wait(60_000)
    assert table.join(1).code == "room_full"
