"""It never waits for ever: each row of the table in docs/tournaments.md."""

import pytest

from minerace.rooms.people.moderation import Order
from minerace.rules.minefield import COVERED
from minerace.solver.review import review
from minerace.solver.verify import verify
from tests.support.tables import EPOCH
from tests.tournaments.cup import KEPT_MS, ORGANISER, Cup

OPEN = None, None
WEEK_MS = 7 * 86_400_000


def open_a_cell(cup, player):
    table, seat = cup.seat(player)
    field = table.room.fields[seat]
    covered = (cell for cell, value in enumerate(field.cells) if value == COVERED)
    table.reveal(seat, next(cell for cell in covered if cell not in field.layout.mines))


def problems(game):
    return [problem for check in verify(game) for problem in check.problems]


def test_a_game_ends_at_the_first_clear_and_the_next_follows_the_break():
    cup = Cup(best_of=3, break_ms=4000, countdown_ms=1000)
    table, _ = cup.seat(0)
    cup.wait(1000)
    cup.win(1)
    assert (table.fields("phase", "ended"), table.column("score")) == (("finished", "cutoff"), [0, 1])
    assert table.fields("match")["next_at"] == cup.now + 4000
    cup.wait(3999)
    assert table.fields("phase") == "finished"
    cup.wait(1001)
    assert table.fields("phase", "round") == ("playing", 2) and table.fields("match")["next_at"] is None
    cup.win(1)
    cup.wait(60_000)
    assert (cup.results(), table.fields("round")) == ([("P1", "played")], 2)
    assert cup.view["matches"][0]["games"] == [result.game.id for result in table.results]


def test_the_next_match_waits_for_both_players_and_then_for_the_break():
    cup = Cup(4, break_ms=4000)
    cup.win(0)
    cup.wait(50_000)
    cup.win(2)
    cup.wait(3999)
    assert (cup.view["matches"][2]["room"], cup.view["matches"][2]["starts_at"]) == (None, cup.now + 1)
    cup.wait(1)
    assert cup.seat(0)[0].column("status") == ["playing", "playing"]


def test_watchers_get_the_fair_view():
    table, seat = Cup().seat(0)
    opening = table.column("cells")
    safe = next(
        cell
        for cell, value in enumerate(table.room.fields[0].cells)
        if value == 9 and cell not in table.room.layouts[0].mines
    )
    table.reveal(seat, safe)
    assert all(cells is None or cells[safe] == 9 for cells in [*opening, *table.column("cells")])


def test_a_no_show_loses_the_match_when_the_wait_is_over():
    cup = Cup(absent=[0], best_of=3)
    cup.wait(29_999)
    assert cup.results() == [OPEN]
    cup.wait(1)
    assert (cup.results(), cup.view["matches"][0]["games"]) == ([("P1", "no_show")], [])


def test_someone_who_comes_late_still_plays():
    cup = Cup(absent=[0])
    cup.wait(29_000)
    cup.absent.clear()
    cup.wait(1)
    cup.wait(10_000)
    cup.win(0)
    assert cup.results() == [("P0", "played")]


def test_if_neither_comes_the_better_seed_goes_on_and_must_come_to_the_next():
    cup = Cup(4, absent=[0, 3])
    cup.win(2)
    cup.wait(60_000)
    assert cup.results() == [("P0", "both_absent"), ("P2", "played"), ("P2", "no_show")]


def test_a_start_that_nobody_attends_runs_to_its_end():
    cup = Cup(5, start=False, absent=range(5), starts_at=EPOCH + 1000)
    cup.wait(1000 + 3 * 30_000)
    assert (cup.view["phase"], {how for _, how in cup.results()}) == ("finished", {"both_absent"})


def test_staying_away_in_a_game_loses_it_and_then_the_match():
    cup = Cup(best_of=5)
    cup.win(0)
    cup.drop(0)
    cup.wait(30_000)
    assert (cup.results(), cup.view["matches"][0]["scores"]) == ([OPEN], [1, 1])
    cup.wait(30_000)
    assert cup.results() == [("P1", "no_show")]


def test_a_match_that_is_lost_by_staying_away_is_not_called_played():
    cup = Cup()
    cup.drop(0)
    cup.wait(30_000)
    assert cup.results() == [("P1", "no_show")]


def test_a_game_that_is_lost_by_staying_away_while_ahead_verifies():
    cup = Cup(board="large")
    open_a_cell(cup, 0)
    cup.drop(0)
    cup.wait(30_000)
    game = cup.seat(0)[0].results[0].game
    assert [(it.rank, it.stopped) for it in game.seats] == [(2, "away"), (1, "round_over")]
    assert problems(game) == []


def test_the_review_of_a_game_that_the_first_clear_ended_does_not_blame_the_clock():
    cup = Cup()
    cup.win(0)
    assert review(cup.seat(1)[0].results[0].game, 1).summary.startswith("The first clear ended the game with")


def test_leaving_gives_up_the_game_and_not_the_match():
    cup = Cup(best_of=3)
    cup.seat(0)[0].ask(0, "leave")
    cup.settle()
    cup.win(0)
    cup.win(0)
    assert (cup.results(), cup.view["matches"][0]["scores"]) == ([("P0", "played")], [2, 1])


@pytest.mark.parametrize("in_a_game", [False, True])
def test_an_outage_makes_no_no_shows(in_a_game):
    cup = Cup(absent=[] if in_a_game else [0, 1], no_show_ms=1000)
    cup.wait(999)
    cup.absent = {0, 1}
    cup.seat(0)[0].restart(down_ms=3_600_000)
    cup.now += 3_600_000
    cup.wait(10_000)
    cup.absent.clear()
    cup.wait(1)
    cup.win(1)
    assert (cup.results(), len(cup.view["matches"][0]["games"])) == ([("P1", "played")], 1)


def test_of_two_who_hit_mines_the_one_who_got_further_wins():
    cup = Cup()
    open_a_cell(cup, 1)
    cup.blow_up(1, 0)
    assert cup.results() == [("P1", "played")]


def test_a_tie_is_played_again_on_a_new_board():
    cup = Cup()
    cup.blow_up(0, 1)
    cup.win(1)
    first, second = (result.game for result in cup.seat(0)[0].results)
    assert (cup.results(), cup.view["matches"][0]["scores"]) == ([("P1", "played")], [0, 1])
    assert first.seed != second.seed


@pytest.mark.parametrize(("leads", "winner"), [(False, "P0"), (True, "P1")])
def test_the_third_tie_ends_the_match_by_games_won_and_then_by_seed(leads, winner):
    cup = Cup(best_of=3)
    if leads:
        cup.win(1)
    for _ in range(3):
        assert cup.results() == [OPEN]
        cup.blow_up(0, 1)
    assert cup.results() == [(winner, "ties")]


@pytest.mark.parametrize(
    ("settings", "ms"), [({}, 60_000), ({"no_show_ms": 90_000}, 90_000), ({"time_limit_ms": 20_000}, 20_000)]
)
def test_two_who_are_connected_but_make_no_move_count_as_absent(settings, ms):
    cup = Cup(**settings)
    cup.wait(ms - 1)
    assert cup.results() == [OPEN]
    cup.wait(1)
    assert cup.results() == [("P0", "both_absent")]


def test_two_who_have_begun_may_think_for_as_long_as_the_game_lasts():
    cup = Cup(board="large")
    open_a_cell(cup, 1)
    cup.wait(899_999)
    assert cup.results() == [OPEN]


def test_once_one_is_out_a_minute_without_a_move_ends_the_game_as_it_stands():
    cup = Cup(board="large")
    open_a_cell(cup, 1)
    cup.wait(100_000)
    cup.blow_up(1)
    cup.wait(59_999)
    table, seat = cup.seat(0)
    assert table.move(seat, "flag", table.room.layouts[0].mines[0], on=True) == "ok"
    cup.wait(59_999)
    assert cup.results() == [OPEN]
    cup.wait(1)
    assert (cup.results(), table.fields("ended")) == ([("P1", "played")], "idle")
    assert problems(table.results[0].game) == []


def test_whoever_has_outlasted_and_passed_the_other_does_not_lose_by_going():
    cup = Cup(board="large")
    cup.blow_up(0)
    open_a_cell(cup, 1)
    cup.drop(1)
    cup.wait(30_000)
    assert cup.results() == [("P1", "played")]


@pytest.mark.parametrize("out", [False, True])
def test_a_game_that_is_lost_by_withdrawing_while_ahead_ends_at_once_and_verifies(out):
    cup = Cup(board="large")
    open_a_cell(cup, 0)
    if out:
        cup.blow_up(0)
    cup.ask(0, "withdraw")
    game = cup.seat(0)[0].results[0].game
    assert ([(it.rank, it.stopped) for it in game.seats], problems(game)) == (
        [(2, "withdrawn"), (1, "round_over")],
        [],
    )
    assert cup.results() == [("P1", "withdrawal")]
    assert out or review(game, 0).summary.startswith("Dropped out of the tournament with")


def test_whoever_withdraws_before_the_start_may_return_unless_the_organiser_removed_them():
    cup = Cup(3, start=False)
    asked = [cup.ask(0, "withdraw"), cup.ask(0, "withdraw"), cup.ask(ORGANISER, "withdraw", player="p-1")]
    assert (asked, list(cup.column("seed"))) == (["ok"] * 3, ["P2"])
    assert (cup.enter(0), cup.enter(1)) == ("ok", "removed")


@pytest.mark.parametrize("when", ["countdown", "game", "break"])
def test_withdrawing_from_a_match_loses_it_at_once_even_when_ahead(when):
    cup = Cup(best_of=5, break_ms=1000, countdown_ms=1000)
    for _ in range(2):
        cup.wait(2000)
        cup.win(0)
    cup.wait({"break": 500, "countdown": 1500, "game": 2500}[when])
    cup.ask(0, "withdraw")
    assert (cup.results(), cup.column("status")) == (
        [("P1", "withdrawal")],
        {"P1": "champion", "P0": "withdrawn"},
    )
    assert cup.seat(1)[0].fields("phase") == "finished"


def test_withdrawing_between_matches_gives_the_next_opponent_a_walkover():
    cup = Cup(4, break_ms=5000)
    cup.win(0)
    cup.ask(0, "withdraw")
    cup.win(2)
    assert cup.results()[2] == ("P2", "withdrawal")
    assert (cup.view["matches"][2]["room"], cup.column("rank")["P0"]) == (None, 2)


def test_withdrawing_once_out_changes_nothing():
    cup = Cup(4)
    cup.win(0)
    assert (cup.ask(3, "withdraw"), cup.column("status")["P3"]) == ("ok", "out")


@pytest.mark.parametrize(("players", "ended"), [(0, "too_few"), (1, "too_few"), (2, None)])
def test_a_scheduled_start_needs_two_entrants_and_no_organiser(players, ended):
    cup = Cup(players, start=False, starts_at=EPOCH + 2 * WEEK_MS)
    cup.wait(2 * WEEK_MS - 1)
    assert cup.view["phase"] == "waiting"
    cup.wait(1)
    assert (cup.view["ended"], cup.view["winner"], len(cup.tables)) == (ended, None, players // 2)


def test_one_that_is_never_started_is_called_off_after_a_week():
    cup = Cup(start=False)
    assert cup.view["expires_at"] == EPOCH + WEEK_MS
    cup.wait(WEEK_MS)
    assert (cup.view["ended"], cup.view["expires_at"]) == ("expired", EPOCH + WEEK_MS + KEPT_MS)
    assert (cup.enter(2), cup.ask(ORGANISER, "start_tournament")) == ("finished", "finished")


def test_cancelling_keeps_the_results_so_far_and_closes_the_running_matches():
    cup = Cup(4)
    cup.win(0)
    assert [cup.ask(ORGANISER, "cancel_tournament") for _ in range(2)] == ["ok", "ok"]
    assert (cup.view["ended"], cup.view["winner"], cup.results()) == (
        "cancelled",
        None,
        [("P0", "played"), OPEN],
    )
    assert [table.room.closed for table in cup.tables.values()] == [None, "closed"]


@pytest.mark.parametrize(("leads", "winner"), [(False, "P0"), (True, "P1")])
def test_a_room_that_the_operator_closes_goes_by_games_won_and_then_by_seed(leads, winner):
    cup = Cup(best_of=3)
    if leads:
        cup.win(1)
    cup.order(Order("close", cup.view["matches"][0]["room"]))
    assert cup.results() == [(winner, "closed")]
