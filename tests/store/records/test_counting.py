"""Which rows a game makes, and what they add up to."""

import pytest

from minerace.rooms.play import unfinished
from minerace.store.records.head import Head
from minerace.store.records.rows import FRESH, row_of_abandoned, rows_of_game
from minerace.store.records.tallies import MOST_CUSTOM_BOARDS, MOST_POINTS, Versus, add_rows
from tests.store.records.rows import row
from tests.support.races import MINES, SAFE
from tests.support.tables import Table


def counts(head):
    return {it.kind: (it.played, it.won) for it in add_rows([], head.rows)}


def head_after(table):
    head = Head()
    for result in table.results:
        head.add([rows_of_game(result)["P0"]], [], table.now)
    return head


def test_a_streak_ends_with_a_loss_or_an_abandoned_board():
    statuses = ["won", "won", "won", "lost", "won", "won", "abandoned", "won"]
    (tally,) = add_rows([], map(row, statuses))
    assert (tally.played, tally.won, tally.streak, tally.best_streak) == (8, 6, 1, 3)


def test_each_measure_has_its_own_best_and_only_wins_are_measured():
    rows = [row(time_ms=4000, solved_bbbv=8), row(time_ms=5000, clicks=40), row(clicks=16), row("lost", 10)]
    (tally,) = add_rows([], rows)
    assert (tally.best.time_ms, tally.best.bbbv_per_s, tally.best.efficiency) == (4000, 4, 1.25)
    assert [win.time_ms for win in tally.recent] == [4000, 5000, 10_000]


def test_a_win_in_no_time_has_no_pace():
    (tally,) = add_rows([], [row(time_ms=0)])
    assert (tally.best.time_ms, tally.best.bbbv_per_s) == (0, None)


def test_progress_spans_every_win_in_a_bounded_number_of_points():
    times = range(1000, 2001)
    (tally,) = add_rows([], [row(time_ms=time_ms) for time_ms in times])
    assert MOST_POINTS / 2 < len(tally.points) <= MOST_POINTS
    assert {point.count for point in tally.points[:-1]} == {32}
    assert sum(point.time_ms for point in tally.points) == sum(times)
    assert [win.time_ms for win in tally.recent] == list(times[-10:])


def test_custom_boards_never_push_a_preset_out():
    tallies = add_rows([], [row(), *(row(width=40 + number) for number in range(MOST_CUSTOM_BOARDS + 5))])
    assert (len(tallies), tallies[-1].board.preset) == (MOST_CUSTOM_BOARDS + 1, "beginner")


def test_an_undone_loss_stays_a_loss_and_its_board_counts_once():
    table = Table.solo(board="classic")
    table.reveal(0, 0)
    for mine in table.room.layouts[-1].mines[:2]:
        table.reveal(0, mine)
        table.move(0, "undo")
    table.clear_board(0)
    head = head_after(table)
    assert [(it.status, it.counted) for it in head.rows] == [("lost", True), ("lost", False), ("won", False)]
    assert counts(head) == {FRESH: (1, 0)}


@pytest.mark.parametrize("ending", ["won", "lost"])
def test_a_hint_and_a_retry_are_kept_apart(ending):
    table = Table.solo(board="classic")
    for step in ("plain", "retry", "hint"):
        table.reveal(0, 0)
        if step == "hint":
            assert table.ask(0, "hint") == "ok"
        table.clear_board(0) if ending == "won" else table.reveal(0, table.room.layouts[-1].mines[0])
        table.ask(0, "start", retry=step == "plain")
    assert counts(head_after(table)) == dict.fromkeys((FRESH, "known", "assisted"), (1, ending == "won"))


def test_a_board_is_unfinished_from_its_first_reveal_to_its_end():
    table = Table.solo()
    table.move(0, "flag", min(MINES))
    assert unfinished.board_in(table.room) is None
    table.reveal(0, 0)
    board = unfinished.board_in(table.room)
    table.clear_board(0)
    assert (board.player, board.attempt) == ("P0", table.results[0].attempt)
    assert unfinished.board_in(table.room) is unfinished.board_in(Table.race().room) is None


def test_a_board_abandoned_after_an_undone_loss_adds_nothing():
    table = Table.solo()
    table.reveal(0, 0, min(MINES))
    table.move(0, "undo")
    head = head_after(table)
    head.add([row_of_abandoned(unfinished.board_in(table.room), table.now, table.now)], [], table.now)
    assert [it.status for it in head.rows] == ["lost"]


def test_a_waiting_board_counts_when_its_room_expires_unless_it_was_finished():
    head = Head()
    head.add([row("abandoned", at=100, attempt=1), row("abandoned", at=100, attempt=2)], [], now=5)
    head.add([row("abandoned", at=200, attempt=1)], [], now=50)
    head.add([row("won", at=60, attempt=2)], [], now=60)
    head.expire(199)
    assert counts(head) == {FRESH: (1, 1)}
    head.expire(200)
    assert counts(head) == {FRESH: (2, 1)}


def test_people_meet_by_rank_and_computers_and_ghosts_are_no_rivals():
    table = Table.race(3, start=False)
    table.ask(0, "add_bot", level=1)
    table.ask(0, "start")
    table.reveal(0, *SAFE)
    table.ask(0, "end")
    rows = rows_of_game(table.results[0])
    scores = {}
    for player, own in rows.items():
        for rival in own.rivals:
            (versus := Versus()).add(rival, [own])
            scores[player, rival] = versus.wins, versus.losses, versus.draws
    assert (scores["P0", "P1"], scores["P1", "P0"], scores["P1", "P2"]) == ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    assert len(scores) == 6

    game = table.results[0].game
    game.seats[0].player = "P9"
    taken = Table.create(mode="race", challenge={"game": game.id, "seat": 0}, challenged=game, countdown_ms=0)
    taken.ask(0, "start")
    taken.reveal(0, *SAFE)
    assert [(who, it.kind, it.rivals) for who, it in rows_of_game(taken.results[0]).items()] == [
        ("P0", "known", {})
    ]


def test_a_shared_board_is_listed_but_not_counted():
    table = Table.race(3, teams=2)
    table.ask(0, "end")
    rows = rows_of_game(table.results[0])
    assert [(it.counted, it.rivals, it.teams) for it in rows.values()] == [(False, {}, 2)] * 3


def test_instant_practice_is_kept_apart_from_other_known_boards():
    table = Table.solo(board="classic", instant=True)
    table.reveal(0, 0)
    abandoned = row_of_abandoned(unfinished.board_in(table.room), table.now, table.now)
    table.clear_board(0)
    (tally,) = add_rows([], head_after(table).rows)
    assert (abandoned.kind, tally.kind, tally.won, tally.best.time_ms) == ("instant", "instant", 1, 0)
