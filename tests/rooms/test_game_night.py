"""Seats, hosts, series, chat, challenges and rated duels."""

import pytest

from minerace.rooms import creation, seating, timers
from minerace.rooms.pairing import Ticket, pairs
from minerace.rooms.state import Person
from minerace.rooms.views.visibility import WATCHERS
from tests.support.races import LAYOUT, MINES, SAFE
from tests.support.tables import Table, origin, person, request

MINE = min(MINES)


def test_a_late_joiner_waits_and_is_in_the_next_round():
    table = Table.race(players=1)
    assert table.join(1) == 1
    assert (table.column("status"), table.picture(0, viewer=1)) == (["playing", "waiting"], table.picture(0))
    assert table.move(1, "reveal", 0) == "wrong_phase"
    table.clear_board(0)
    table.ask(0, "start")
    assert table.column("status") == ["playing", "playing"]


def test_leaving_is_final_for_the_round_and_seat_numbers_are_not_reused():
    table = Table.race(players=3)
    table.ask(0, "leave")
    assert table.join(0) == 3
    assert (table.column("status"), table.fields("host")) == (["lost", "playing", "playing", "waiting"], 1)
    table.ask(1, "end")
    table.ask(1, "start")
    assert table.column("seat") == [1, 2, 3]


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


def play_round(table, *order):
    table.ask(0, "start", layout=LAYOUT)
    for number in order:
        table.wait(10)
        table.clear_board(number)
    table.ask(0, "end")


def test_first_to_two_wins_then_a_new_series_begins():
    table = Table.race(start=False, series={"kind": "wins", "target": 2})
    for order in [(1,), (), (0, 1)]:
        play_round(table, *order)
    assert (table.column("score"), table.fields("series")["played"]) == ([1, 1], 2)
    play_round(table, 1, 0)
    assert table.fields("series") == {"kind": "wins", "target": 2, "played": 3, "over": True}
    play_round(table, 0)
    assert (table.column("score"), table.fields("series")["over"]) == ([1, 0], False)


def test_points_are_racers_beaten_plus_one_for_clearing_and_ties_share():
    table = Table.race(players=4, start=False, series={"kind": "points", "target": 2})
    play_round(table, 2, 0)
    assert table.column("score") == [3, 0, 4, 0]
    play_round(table, 1)
    assert (table.column("score"), table.fields("series")["over"]) == ([3, 4, 4, 0], True)


def said(table, viewer):
    return [line["text"] for line in table.view(viewer)["chat"]]


def test_racers_read_only_each_other_until_they_stop():
    table = Table.race(players=3)
    table.reveal(2, MINE)
    for number, text in [(None, "watcher"), (2, "out"), (1, "racer")]:
        table.ask(number, "chat", text=text)
    table.ask(2, "rename", name="mine at C1")
    assert (said(table, 0), said(table, WATCHERS)) == (["racer"], ["watcher", "out", "racer"])
    assert table.column("name", viewer=0)[2] == "Player 2"
    table.ask(0, "end")
    assert (len(said(table, 0)), table.column("name")[2]) == (3, "mine at C1")


def test_a_flood_of_asides_does_not_push_out_what_racers_have_read():
    table = Table.race()
    table.ask(0, "chat", text="good luck")
    for count in range(100):
        table.ask(None, "chat", text=str(count))
    assert (said(table, 1), len(table.room.state.chat)) == (["good luck"], 31)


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
    assert (result.game.layout, result.ranked_ms) == (game.layout, {})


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


def duel(*arrivals):
    table = Table.duel()
    for number in arrivals:
        table.join(number, invited=False)
    table.wait(5000)
    return table


def test_a_duel_starts_by_itself_and_has_no_host():
    table = duel(0, 1)
    assert table.fields("phase", "host", "spectators", "no_guess") == ("playing", None, "fair", True)
    assert table.ask(0, "end") == "not_allowed"
    assert table.join(2).code == "room_full"


def test_a_duel_is_called_off_if_one_never_comes():
    table = duel(0)
    table.wait(5000)
    assert (table.room.closed, table.results) == ("no_show", [])


@pytest.mark.parametrize("way", ["leave", "stay away"])
def test_walking_away_loses_a_duel_whatever_the_progress(way):
    table = duel(0, 1)
    table.reveal(
        0, *[cell for cell, number in enumerate(table.room.layouts[0].numbers) if 0 < number < 9][:20]
    )
    table.ask(0, "leave") if way == "leave" else table.drop(0)
    table.wait(30_000)
    table.reveal(1, table.room.layouts[0].mines[0])
    assert (table.column("rank"), table.results[0].drawn) == ([2, 1], False)


def test_a_duel_in_which_nobody_moves_is_drawn():
    table = duel(0, 1)
    table.wait(900_000)
    assert table.results[0].drawn


def test_pairing_prefers_the_nearest_rating_and_widens_with_time():
    def matched(now, *ratings):
        tickets = [Ticket(name, Person(name[0], name, rating=rating), 0, 0) for name, rating in ratings]
        return [first.id + second.id for first, second in pairs(tickets, now)]

    assert matched(0, ("a", 1000), ("b", 1150), ("c", 1020)) == ["ac"]
    assert matched(0, ("a", 1000), ("b", 1700)) == []
    assert matched(10_000, ("a", 1000), ("b", 1700)) == ["ab"]
    assert matched(10_000, ("a1", 1000), ("a2", 1000)) == []


def test_the_first_to_walk_out_of_a_countdown_loses_though_the_other_follows():
    table = Table.duel()
    table.join(0)
    table.join(1)
    for number in (0, 1):
        table.wait(1000)
        table.ask(number, "leave")
    table.wait(5000)
    assert (table.column("rank"), table.results[0].drawn) == ([2, 1], False)


def test_leaving_and_coming_back_under_a_new_name_tells_the_racers_nothing():
    table = Table.race()
    table.ask(1, "leave")
    seating.join(table.room, Person("P1", "mine at C1"), True, table.now)
    assert table.column("name", viewer=0) == ["Player 0", "Player 1", "Player 1"]
    table.ask(0, "end")
    assert table.column("name")[2] == "mine at C1"


def test_a_room_reopened_later_knows_who_has_long_been_away():
    table = Table.race(start=False)
    table.drop(0)
    table.drop(1)
    timers.prepare_to_unload(table.room)
    table.drop(0)
    table.restart(down_ms=3_600_000)
    table.join(0)
    table.ask(0, "start")
    assert table.column("status") == ["playing", "waiting"]


def test_a_deserted_round_leaves_memory_and_its_clock_runs_on():
    table = Table.race(players=1)
    table.drop(0)
    assert timers.can_unload(table.room, table.now)
    timers.prepare_to_unload(table.room)
    table.drop(0)
    table.restart(down_ms=2_000_000)
    table.wait(0)
    assert (table.fields("phase"), table.column("time_ms")) == ("finished", [900_000])


def test_a_round_that_has_a_winner_or_a_rating_at_stake_stays_in_memory():
    table = Table.race()
    table.clear_board(0)
    assert not timers.can_unload(table.room, table.now)
    assert not timers.can_unload(duel(0, 1).room, table.now)
