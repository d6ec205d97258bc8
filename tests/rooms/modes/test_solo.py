import pytest

from minerace.rooms.play import pauses
from minerace.rules.game import play_back
from minerace.rules.seeds import commitment
from tests.support.races import MINES, SAFE
from tests.support.tables import Table, ranked_ms

MINE = min(MINES)


def test_the_clock_starts_at_the_first_reveal_and_has_no_limit():
    table = Table.solo()
    table.move(0, "flag", MINE, on=True)
    table.wait(10_000)
    assert table.fields("phase", "round", "starts_at") == ("playing", 1, None)
    table.reveal(0, 0)
    table.wait(1_200_000)
    table.clear_board(0)
    assert table.column("time_ms") == [table.results[0].game.seats[0].time_ms] == [1_200_000]


def test_a_pause_stops_the_clock_but_counts_for_the_leaderboard():
    table = Table.solo(board="large")
    table.reveal(0, 0)
    table.wait(3000)
    table.ask(0, "pause", on=True)
    assert table.column("time_ms") == [3000]
    table.wait(20_000)
    table.ask(0, "pause", on=False)
    table.wait(2000)
    table.clear_board(0)
    assert (table.column("time_ms"), ranked_ms(table.results[0])) == ([5000], {0: 25_000})
    assert table.results[0].game.seats[0].moves[1:3] == [(3000, "pause", None), (3000, "resume", None)]


def test_a_paused_game_shows_no_cells_and_takes_no_moves():
    table = Table.solo()
    table.reveal(0, 0)
    assert table.ask(0, "pause", on=True) == table.ask(0, "pause", on=True) == "ok"
    assert table.column("cells") == table.column("cells", viewer=0) == [None]
    assert table.move(0, "reveal", SAFE[0]) == table.move(0, "undo") == table.ask(0, "hint") == "wrong_phase"


def test_losing_the_connection_pauses_only_a_game_under_way():
    table = Table.solo()
    table.drop(0)
    assert table.fields("phase") == "playing"
    table.reveal(0, 0)
    table.drop(0)
    assert table.fields("phase") == "paused"


def test_a_crash_pauses_the_game_at_the_moment_of_the_crash():
    table = Table.solo()
    table.reveal(0, 0)
    table.wait(4000)
    table.restart(down_ms=60_000)
    assert (table.fields("phase"), table.column("time_ms")) == ("paused", [4000])


@pytest.mark.parametrize(("by_player", "phase"), [(True, "paused"), (False, "playing")])
def test_a_failover_lifts_only_its_own_pause(by_player, phase):
    table = Table.solo()
    table.reveal(0, 0)
    table.ask(0, "pause", on=by_player)
    table.restart(down_ms=3000)
    pauses.carry_on(table.room, table.now)
    assert table.fields("phase") == phase


@pytest.mark.parametrize("no_guess", [False, True])
def test_the_safe_start_holds_again_after_the_first_reveal_is_undone(no_guess):
    table = Table.solo(board="expert", no_guess=no_guess)
    table.move(0, "flag", 143, on=True)
    for _ in range(3):
        start = table.room.layouts[-1].mines[0] if table.room.layouts else 0
        table.reveal(0, start)
        assert table.room.fields[0].cells[start] == 0
        assert table.picture().endswith("F")
        table.move(0, "undo")
    table.move(0, "undo")
    table.reveal(0, 70)
    table.clear_board(0)
    game = table.results[0].game
    field = game.new_minefield()
    assert len(game.earlier_layouts) == 3
    assert not any(field.hits for _ in play_back(field, game.seats[0].moves))
    assert field.cleared


def test_a_loss_shows_the_minefield_and_the_seed():
    table = Table.solo(board="small", seed=" cafe\u0301 ")
    assert table.fields("commitment", "seed", "known") == (commitment("café"), None, True)
    table.reveal(0, 40)
    table.reveal(0, table.room.layouts[0].mines[0])
    assert table.fields("phase", "seed") == ("finished", "café")
    assert (table.picture().count("X"), table.picture().count("*")) == (1, 9)


def test_undoing_a_loss_plays_on_unranked_and_ends_in_a_new_game():
    table = Table.solo(board="large")
    table.reveal(0, 0)
    table.wait(1000)
    table.reveal(0, table.room.layouts[0].mines[0])
    table.wait(5000)
    assert table.move(0, "undo") == "ok"
    assert table.fields("phase", "seed", "game") == ("playing", None, None)
    assert not set(table.picture()) & set("X*!")
    table.wait(1000)
    table.clear_board(0)
    lost, won = table.results
    assert (won.game.id != lost.game.id, ranked_ms(won), won.game.seats[0].time_ms) == (True, {}, 2000)


def test_a_win_is_final_and_adds_no_flags():
    table = Table.solo()
    table.clear_board(0)
    assert table.move(0, "undo") == table.ask(0, "pause", on=True) == "wrong_phase"
    assert table.picture().count("#") == len(MINES)


def test_a_hint_is_safe_and_makes_the_game_unranked():
    table = Table.solo(board="large", no_guess=True)
    table.reveal(0, 100)
    hint = table.reply(0, "hint")
    assert hint["risk"] == (hint["cell"] in table.room.layouts[0].mines)
    table.clear_board(0)
    assert (table.column("assisted"), ranked_ms(table.results[0])) == ([True], {})
    assert table.results[0].game.seats[0].moves[1] == (0, "hint", None)


def test_a_chosen_seed_holds_for_one_board_and_is_never_ranked():
    table = Table.solo(board="large", seed="mine")
    table.reveal(0, 0)
    table.clear_board(0)
    table.ask(0, "start")
    table.reveal(0, 0)
    table.clear_board(0)
    assert [(result.game.seed == "mine", bool(ranked_ms(result))) for result in table.results] == [
        (True, False),
        (False, True),
    ]


def test_retry_plays_the_same_mines_unranked_and_only_once_finished():
    table = Table.solo(board="large")
    table.reveal(0, 17)
    assert table.ask(0, "start", retry=True) == "wrong_phase"
    table.reveal(0, table.room.layouts[0].mines[0])
    assert table.ask(0, "start", retry=True) == "ok"
    assert table.fields("round", "known", "start", "commitment") == (2, True, 17, None)
    table.clear_board(0)
    first, second = table.results
    assert (second.game.layout, ranked_ms(second)) == (first.game.layout, {})


def test_a_no_guess_board_out_of_reach_is_refused_and_nothing_changes():
    table = Table.solo(board="100x100/4500", no_guess=True)
    assert table.move(0, "reveal", 5050) == "no_board"
    assert (set(table.picture()), table.view(0)["you"]["n"]) == ({"#", " "}, 0)


def test_a_resent_move_does_nothing_in_any_phase_and_a_refusal_uses_no_number():
    table = Table.solo()
    assert table.ask(0, "reveal", cell=36, n=5) == "bad_request"
    assert table.ask(0, "reveal", cell=SAFE[0], n=5, round=2) == "wrong_phase"
    assert table.ask(0, "reveal", cell=MINE, n=5, round=1) == "ok"
    lost = table.picture()
    assert table.ask(0, "undo", n=5) == table.ask(0, "reveal", cell=0, n=3, round=7) == "ok"
    assert table.picture() == lost


def test_the_flag_limit_is_an_error_and_not_a_click():
    table = Table.solo()
    codes = [table.move(0, "flag", cell, on=True) for cell in range(len(MINES) + 1)]
    assert codes == ["ok"] * len(MINES) + ["flag_limit"]
    assert table.move(0, "flag", 0, on=True) == "ok"
    table.reveal(0, max(MINES))
    assert table.results[0].game.seats[0].clicks == len(MINES) + 2


def test_undoing_floods_uses_up_the_limit_on_moves():
    table = Table.solo(board="50x50/20")
    table.room.move_limit = 5000
    codes = [table.move(0, "undo") if turn % 2 else table.move(0, "reveal", 0) for turn in range(20)]
    assert codes[:4] == ["ok"] * 4
    assert codes[-1] == "not_allowed"
    assert table.ask(0, "start") == table.move(0, "reveal", 0) == "ok"


def test_what_belongs_to_a_race_is_refused():
    table = Table.solo()
    asks = [
        ("end", {}),
        ("add_bot", {"level": 1}),
        ("configure", {"board": "small"}),
        ("ready", {"on": True}),
    ]
    assert {table.ask(0, t, **fields) for t, fields in asks} == {"not_allowed"}
    assert table.join(1).code == "room_full"


def test_a_failover_does_not_lift_a_pause_that_the_player_has_taken_over():
    table = Table.solo()
    table.reveal(0, 0)
    table.drop(0)
    table.ask(0, "pause", on=True)
    table.restart(down_ms=3000)
    pauses.carry_on(table.room, table.now)
    assert table.fields("phase") == "paused"


def test_losing_and_undoing_cannot_store_games_without_end():
    table = Table.solo()
    table.room.move_limit = 64_000
    while table.move(0, "reveal", MINE) == table.move(0, "undo") == "ok":
        assert len(table.results) < 100
    assert len(table.results) > 30
