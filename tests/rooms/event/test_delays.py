"""Head starts that the host sets."""

import pytest
from msgspec.structs import replace

from minerace.rules.formats.evf import format_evf
from minerace.rules.game import Ranked
from minerace.rules.minefield import Move
from minerace.solver.review import review
from minerace.solver.verify import verify
from minerace.store.records.rows import rows_of_game
from tests.support.races import MINES, SAFE
from tests.support.tables import EPOCH, Table

COVERED = " ".join(["######"] * 6)


def delayed(*delays_ms, **settings):
    table = Table.race(len(delays_ms), start=False, **settings)
    for seat, delay_ms in enumerate(delays_ms):
        assert table.ask(0, "handicap", seat=seat, delay_ms=delay_ms) == "ok"
    assert table.ask(0, "start") == "ok"
    return table


def problems(game):
    return [problem for check in verify(game) for problem in check.problems]


def test_a_delayed_seat_is_racing_but_has_no_cell_and_no_move_until_its_board_opens():
    table = delayed(0, 5000, countdown_ms=1000)
    table.wait(5999)
    assert (table.column("status"), table.column("progress")) == (["playing"] * 2, [0, 0])
    assert (table.column("delay_ms"), table.column("opens_at")) == ([0, 5000], [None, EPOCH + 6000])
    assert (table.picture(1), table.picture(0, viewer=1)) == (COVERED, None)
    assert [table.view(viewer)["room"]["start"] for viewer in (0, 1)] == [0, None]
    moves = [("reveal", {}), ("chord", {}), ("flag", {"on": True})]
    assert {table.move(1, kind, SAFE[0], **fields) for kind, fields in moves} == {"wrong_phase"}
    table.wait(1)
    assert table.picture(1) == table.picture(0) != COVERED
    assert (table.view(1)["room"]["start"], table.column("opens_at")) == (0, [None, None])


def test_times_count_from_the_common_start_and_no_win_is_ranked():
    table = delayed(0, 5000, board="large", spectators="fair")
    table.wait(20_000)
    table.clear_board(1)
    table.wait(1000)
    table.clear_board(0)
    assert (table.column("time_ms"), table.column("rank")) == ([21_000, 20_000], [2, 1])
    assert (table.column("unranked"), table.column("ranked")) == (["head_start"] * 2, [None] * 2)
    game = table.results[0].game
    assert [(seat.delay_ms, seat.moves[0].ms) for seat in game.seats] == [(0, 0), (5000, 5000)]
    assert problems(game) == []
    assert [pause.ms for pause in review(game, 1).pauses] == [15_000]
    assert [b"delay" in format_evf(game, seat) for seat in game.seats] == [False, True]
    assert [row.timed_ms for row in rows_of_game(table.results[0]).values()] == [21_000, None]


def test_verify_finds_a_delay_that_was_not_served_and_a_ranked_head_start():
    table = delayed(0, 5000)
    table.wait(6000)
    table.clear_board(1)
    table.ask(0, "end")
    game = table.results[0].game
    first, second = game.seats
    for forged, words in [
        (replace(second, moves=[Move(4999, "reveal", 0), *second.moves[1:]]), "after its delay"),
        (replace(second, delay_ms=0), "did not begin"),
        (replace(second, ranked=Ranked(False, 6000)), "head start"),
    ]:
        assert words in problems(replace(game, seats=[first, forged]))[0]


def test_the_round_waits_for_a_delayed_seat_but_not_past_the_cut_off():
    table = delayed(0, 0, 5000, 90_000, cutoff_ms=10_000)
    table.reveal(1, min(MINES))
    table.clear_board(0)
    assert table.fields("phase", "ends_at") == ("playing", EPOCH + 10_000)
    table.wait(9999)
    table.reveal(2, SAFE[0])
    table.wait(1)
    assert (table.fields("ended"), table.column("rank")) == ("cutoff", [1, 3, 2, 3])
    game = table.results[0].game
    assert problems(game) == []
    assert [review(game, seat).summary for seat in (2, 3)] == [
        "Time ran out after the first clear, with 14 safe cells still covered after 1 forced guess.",
        "Time ran out after the first clear, before this board had opened.",
    ]


@pytest.mark.parametrize("ending", ["end", "leave", "kick"])
@pytest.mark.parametrize("after_ms", [0, 3000])
def test_a_seat_that_stops_before_its_board_opens_leaves_a_game_that_verifies(ending, after_ms):
    table = delayed(0, 5000, countdown_ms=1000)
    table.wait(after_ms)
    assert table.ask(int(ending == "leave"), ending, **({"seat": 1} if ending == "kick" else {})) == "ok"
    table.ask(0, "end")
    game = table.results[0].game
    assert problems(game) == [] and review(game, 1).summary.endswith(" before this board had opened.")
    assert [(seat.status, seat.progress, len(seat.moves)) for seat in game.seats] == [("lost", 0, 1)] * 2
    assert table.column("rank") == ([1, 1] if ending == "end" else [1, 2])


def test_an_outage_uses_up_no_head_start():
    table = delayed(0, 5000)
    table.wait(2000)
    table.restart(down_ms=60_000)
    table.wait(2999)
    assert table.picture(1) == COVERED
    table.wait(1)
    table.clear_board(1)
    table.ask(0, "end")
    assert table.column("time_ms")[1] == 65_000 and problems(table.results[0].game) == []


def test_a_computer_racer_plays_the_same_game_that_much_later():
    def moves(delay_ms):
        table = Table.race(1, start=False, board="small")
        seat = table.reply(0, "add_bot", level=5)["seat"]
        table.ask(0, "handicap", seat=seat, delay_ms=delay_ms)
        table.ask(0, "start")
        table.wait(100_000)
        assert problems(table.results[0].game) == []
        return table.results[0].game.seats[1].moves

    assert moves(7000) == [Move(ms + 7000, kind, cell) for ms, kind, cell in moves(0)]


def test_a_delay_lasts_until_it_is_changed_and_the_finished_round_keeps_its_own():
    table = delayed(0, 5000)
    assert table.ask(0, "handicap", seat=1, delay_ms=0) == "wrong_phase"
    table.ask(0, "end")
    table.ask(0, "start")
    table.ask(0, "end")
    assert table.ask(1, "handicap", seat=1, delay_ms=0) == "not_allowed"
    assert table.ask(0, "handicap", seat=1, delay_ms=0) == "ok"
    assert (table.column("delay_ms"), table.column("round_delay_ms")) == ([0, 0], [0, 5000])
    wrong = [{"seat": 9, "delay_ms": 1}, {"seat": 1, "delay_ms": -1}, {"seat": 1}]
    assert {table.ask(0, "handicap", **fields) for fields in wrong} == {"bad_request"}


DELAY, AUTO = ("handicap", {"seat": 1, "delay_ms": 9000}), ("configure", {"handicaps": "auto"})
TEAMS, SHORT = ("configure", {"teams": 2}), ("configure", {"time_limit_ms": 9000})


@pytest.mark.parametrize("turn", [list, reversed])
@pytest.mark.parametrize(
    ("pair", "names"),
    [
        ((DELAY, TEAMS), ["`handicap`", "`teams`"]),
        ((AUTO, TEAMS), ["`handicaps`", "`teams`"]),
        ((DELAY, SHORT), ["`delay_ms`", "`time_limit_ms`"]),
    ],
)
def test_what_cannot_go_together_is_named_whichever_comes_second(pair, names, turn):
    table, (first, second) = Table.race(start=False), turn(pair)
    assert table.ask(0, first[0], **first[1]) == "ok"
    before = table.view()
    refusal = table.reply(0, second[0], **second[1])
    assert refusal.code == "bad_request" and all(name in refusal.message for name in names)
    assert table.view() == before


@pytest.mark.parametrize(
    ("meanwhile", "delay_ms"),
    [({"listed": False}, 9000), (AUTO[1], 0), (TEAMS[1], 0), (SHORT[1], 0)],
)
def test_leaving_and_coming_back_sheds_no_delay_that_can_still_hold(meanwhile, delay_ms):
    table = Table.race(start=False)
    table.ask(0, DELAY[0], **DELAY[1])
    table.ask(1, "leave")
    assert table.ask(0, "configure", **meanwhile) == "ok"
    table.restart(down_ms=0)
    table.join(0)
    table.join(1)
    assert table.ask(0, "start") == "ok"
    assert table.column("round_delay_ms") == [0, delay_ms]


def test_no_shared_board_begins_with_delays():
    for kind in ({"mode": "coop"}, {"mode": "race", "teams": 2}):
        assert Table.refusal(board="small", handicaps="auto", **kind).code == "bad_request"
    assert "`coop`" in Table.race(mode="coop").reply(0, *DELAY[:1], **DELAY[1]).message
    table = Table.race(start=False, handicaps="auto")
    table.ask(0, DELAY[0], **DELAY[1])
    assert table.ask(0, "configure", handicaps="off", teams=2) == table.ask(0, "start") == "ok"
    assert table.column("delay_ms") == [0, 0]
