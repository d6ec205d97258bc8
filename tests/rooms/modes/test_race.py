import pytest

from minerace.rooms.views.visibility import WATCHERS
from minerace.rules.seeds import commitment
from minerace.solver.verify import verify
from tests.support.races import MINES, SAFE
from tests.support.tables import EPOCH, Table, ranked_ms

MINE = min(MINES)
OPENING = "02#### 03#### 03#### 03#### 03#### 02####"


def test_the_start_cell_opens_for_everyone_when_the_countdown_ends():
    table = Table.race(countdown_ms=3000)
    table.wait(2999)
    assert table.fields("phase", "start", "starts_at") == ("countdown", None, EPOCH + 3000)
    assert set(table.picture(0)) == {"#", " "}
    assert table.move(0, "reveal", 0) == "wrong_phase"
    table.wait(1)
    assert table.picture(0) == table.picture(1) == OPENING
    assert (table.fields("phase", "start"), table.column("progress")) == (("playing", 0), [0, 0])


def test_the_seed_is_committed_to_before_the_round_and_shown_after_it():
    table = Table.race(board="large", countdown_ms=1000)
    promised, seed, no_guess = table.fields("commitment", "seed", "no_guess")
    assert (seed, no_guess) == (None, True)
    table.ask(0, "end")
    assert commitment(table.fields("seed")) == promised
    assert table.results[0].game.seats[1].moves == [(0, "reveal", table.fields("start"))]
    table.ask(0, "start")
    assert table.fields("commitment") not in (None, promised)


def test_a_seed_gives_a_race_and_a_solo_game_from_its_start_the_same_board():
    race, solo = Table.race(board="expert", seed="x"), Table.solo(board="expert", seed="x", no_guess=True)
    solo.reveal(0, race.fields("start"))
    assert race.room.layouts[0] == solo.room.layouts[0]


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_board_that_every_opening_clears_is_no_board(no_guess):
    table = Table.race(start=False, board="6x6/27", no_guess=no_guess, seed="kept")
    assert table.ask(0, "start") == "no_board"
    assert table.fields("phase", "round", "next_known") == ("waiting", 0, True)


def test_a_given_layout_that_its_start_clears_is_won_at_once():
    table = Table.race(layout="S...\n....\n....\n...*")
    assert (table.fields("phase"), table.column("progress")) == ("finished", [100, 100])
    assert table.column("rank") == [1, 1]


def test_a_racer_who_left_the_countdown_of_such_a_layout_has_lost_and_the_game_verifies():
    table = Table.race(layout="S...\n....\n....\n...*", countdown_ms=1500)
    table.ask(1, "leave")
    table.wait(1500)
    assert (table.column("status"), table.column("rank")) == (["won", "lost"], [1, 2])
    assert [check.problems for check in verify(table.results[0].game)] == [[]] * 3


def test_clearers_rank_by_time_then_the_rest_by_cells_then_by_who_got_there_first():
    table = Table.race(players=5)
    for number, cells in [(0, SAFE[:2]), (2, SAFE[:3]), (1, SAFE[3:6]), (4, SAFE), (3, SAFE)]:
        table.wait(1000)
        table.reveal(number, *cells)
    assert table.column("rank") == [None, None, None, 2, 1]
    table.reveal(2, MINE)
    table.ask(0, "end")
    assert table.column("rank") == [5, 4, 3, 2, 1]
    assert table.column("status") == ["lost", "lost", "lost", "won", "won"]


def test_a_mine_puts_a_racer_out_but_their_minefield_waits_for_the_end():
    table = Table.race()
    table.move(0, "flag", SAFE[0], on=True)
    table.reveal(0, MINE)
    assert table.picture(0) == table.picture(0, WATCHERS) == OPENING.replace("02####", "02XF##", 1)
    assert table.move(0, "reveal", SAFE[1]) == "wrong_phase"
    table.reveal(1, MINE)
    assert table.picture(0).startswith("02X!*# 03*###")


def test_a_mine_freezes_for_ten_seconds_and_keeps_the_win_off_the_leaderboard():
    table = Table.race(board="large", on_mine="freeze", spectators="fair")
    table.reveal(0, table.room.layouts[0].mines[0])
    table.wait(9999)
    assert (table.column("status")[0], table.column("frozen_until")[0]) == ("frozen", EPOCH + 10_000)
    assert table.move(0, "reveal", 0) == "wrong_phase"
    table.wait(1)
    table.clear_board(0)
    table.wait(1)
    table.clear_board(1)
    assert (table.column("rank"), ranked_ms(table.results[0])) == ([1, 2], {1: 10_001})
    assert table.column("unranked") == ["hit_mine", None]


def test_the_round_ends_a_minute_after_the_first_clear():
    table = Table.race()
    table.wait(5000)
    table.clear_board(0)
    table.wait(59_999)
    assert table.fields("phase", "ends_at") == ("playing", EPOCH + 65_000)
    table.wait(1)
    assert (table.fields("phase"), table.column("time_ms")) == ("finished", [5000, 65_000])
    assert (table.fields("ended"), table.column("stopped")) == ("cutoff", [None, "round_over"])


@pytest.mark.parametrize(("at_ms", "code", "status"), [(4999, "ok", "won"), (5000, "wrong_phase", "lost")])
def test_a_last_reveal_at_the_time_limit_has_one_outcome_everywhere(at_ms, code, status):
    table = Table.race(players=1, board="large", time_limit_ms=5000)
    layout = table.room.layouts[0]
    safe = [cell for cell, number in enumerate(layout.numbers) if number < 9]
    last = next(c for c in safe if all(layout.numbers[other] for other in [c, *layout.board.neighbours(c)]))
    table.reveal(0, *(cell for cell in safe if cell != last))
    table.wait(at_ms)
    assert table.move(0, "reveal", last) == code
    (result,) = table.results
    assert table.column("status") == [result.game.seats[0].status] == [status]
    assert (result.game.seats[0].moves[-1].cell == last) == bool(ranked_ms(result)) == (status == "won")


@pytest.mark.parametrize(("spectators", "ranked"), [("live", {1}), ("fair", {0, 1}), ("off", {0, 1})])
def test_in_a_live_race_only_the_winners_time_counts(spectators, ranked):
    table = Table.race(board="large", spectators=spectators)
    table.clear_board(1)
    table.wait(1)
    table.clear_board(0)
    assert set(ranked_ms(table.results[0])) == ranked


def test_a_board_under_five_3bv_does_not_count():
    seen = set()
    for attempt in range(12):
        table = Table.race(players=1, board="8x8/5", secrets=str(attempt))
        table.clear_board(0)
        (result,) = table.results
        seen.add((result.game.bbbv >= 5, result.game.seats[0].unranked))
    assert seen == {(True, "custom_board"), (False, "easy_board")}


def test_a_computer_racer_plays_by_the_clock_and_unranks_the_round():
    table = Table.race(players=1, start=False, board="large", spectators="fair")
    assert table.reply(0, "add_bot", level=5) == {"seat": 1}
    table.ask(0, "add_bot", level=5)
    table.ask(0, "start")
    table.wait(3000)
    assert 0 < table.column("progress")[1] < 100
    assert table.view(room=table.restored())["seats"][1] == table.view()["seats"][1]
    table.clear_board(0)
    table.wait(60_000)
    assert table.column("name")[1:] == ["World class bot", "World class bot 2"]
    assert (table.column("status"), ranked_ms(table.results[0])) == (["won"] * 3, {})


def test_an_outage_moves_the_deadline_and_the_computer_racers_but_not_the_clock():
    table = Table.race(players=1, start=False, board="large", time_limit_ms=10_000)
    table.ask(0, "add_bot", level=3)
    table.ask(0, "start")
    table.wait(4000)
    before = table.column("progress")
    table.restart(down_ms=60_000)
    table.wait(0)
    assert table.fields("phase", "starts_at", "ends_at") == ("playing", EPOCH, EPOCH + 70_000)
    assert table.column("progress") == before


def test_an_outage_in_the_countdown_moves_the_start():
    table = Table.race(countdown_ms=3000)
    table.wait(1000)
    table.restart(down_ms=5000)
    assert table.fields("phase", "starts_at") == ("countdown", table.now + 2000)


def test_a_race_has_no_undo_pause_or_hint():
    table = Table.race()
    assert table.move(0, "undo") == table.ask(0, "pause", on=True) == table.ask(0, "hint") == "not_allowed"


def test_a_repeated_start_or_end_does_not_land_on_the_next_round():
    table = Table.race(start=False)
    assert [table.ask(0, t, round=n) for t, n in [("start", 0), ("end", 1), ("start", 0)]] == [
        "ok",
        "ok",
        "wrong_phase",
    ]
    assert table.ask(0, "start", round=1) == "ok"
    assert table.ask(0, "end", round=1) == table.ask(0, "start") == "wrong_phase"


def test_a_layout_holds_for_one_round():
    table = Table.race()
    assert table.fields("known", "commitment", "no_guess") == (True, None, False)
    table.ask(0, "end")
    table.ask(0, "start")
    assert table.fields("known", "width", "mines") == (False, 6, len(MINES))
    assert table.fields("commitment")


def test_a_layout_too_dense_for_a_safe_start_has_no_generated_rematch():
    table = Table.race(layout="S***\n****\n****\n***.")
    table.ask(0, "end")
    assert table.ask(0, "start") == "no_board"
