import pytest

from minerace.rooms.views.visibility import WATCHERS
from tests.support.races import LAYOUT, MINES, SAFE
from tests.support.tables import EPOCH, Table

MINE = min(MINES)


def coop(players=3, **fields):
    return Table.race(players, mode="coop", **fields)


def test_it_defaults_to_freezing_and_no_guess_and_seats_sixteen_on_the_largest_board():
    table = coop(16, start=False, board="100x100/1500")
    assert table.fields("mode", "on_mine", "no_guess", "capacity", "teams") == ("coop", "freeze", True, 16, 0)
    assert table.join(16).code == "room_full"
    assert (set(table.column("team")), set(table.column("opened"))) == ({0}, {0})


def test_everyone_wins_together_and_each_has_their_share():
    table = coop()
    table.reveal(0, *SAFE[:4])
    table.wait(1500)
    table.reveal(2, *SAFE[4:])
    assert table.column("status") == ["won"] * 3
    assert (table.column("rank"), table.column("time_ms")) == ([1] * 3, [1500] * 3)
    assert table.column("opened") == [4, 0, len(SAFE) - 4]
    assert table.column("last_cell") == [SAFE[3], None, SAFE[-1]]
    assert table.column("unranked") == ["shared_board"] * 3
    game = table.results[0].game
    (run,) = game.runs
    assert (run.team, run.seats) == (0, [0, 1, 2])
    assert run.moves[:2] == [(0, "reveal", 0, 0), (0, "reveal", SAFE[0], 0)]
    assert [(seat.team, seat.opened, len(seat.moves)) for seat in game.seats] == [
        (0, 4, 5),
        (0, 0, 0),
        (0, 11, 11),
    ]


def test_a_win_alone_is_not_ranked_either():
    table = coop(1, board="small")
    table.clear_board(0)
    assert (table.column("ranked"), table.column("unranked")) == ([None], ["shared_board"])


def test_a_mine_freezes_only_its_player_even_across_leaving_and_a_restart():
    table = coop()
    table.reveal(1, MINE)
    assert table.column("status") == ["playing", "frozen", "playing"]
    assert table.column("frozen_until") == [None, EPOCH + 10_000, None]
    table.reveal(0, SAFE[0], MINE)
    table.ask(1, "leave")
    table.restart(down_ms=0)
    assert table.join(1) == 1
    table.wait(9999)
    assert (table.move(1, "reveal", SAFE[1]), table.ask(1, "point", cell=3)) == ("wrong_phase", "ok")
    table.wait(1)
    table.reveal(1, SAFE[1])
    assert table.column("status") == ["playing"] * 3


def test_a_frozen_player_wins_with_the_rest():
    table = coop()
    table.reveal(1, MINE)
    table.reveal(0, *SAFE)
    assert (table.column("status"), table.column("frozen_until")) == (["won"] * 3, [None] * 3)


def test_with_out_a_mine_ends_the_board_for_all():
    table = coop(on_mine="out")
    table.reveal(2, MINE)
    assert (table.column("stopped"), table.fields("ended")) == (["mine"] * 3, "done")
    assert "*" in table.picture(1)


@pytest.mark.parametrize("countdown_ms", [0, 3000])
def test_a_newcomer_plays_the_running_board_under_their_own_name(countdown_ms):
    table = coop(1, countdown_ms=countdown_ms)
    assert table.join(1) == 1
    table.wait(countdown_ms)
    table.reveal(0, SAFE[0])
    assert table.column("name", viewer=0) == ["Player 0", "Player 1"]
    assert table.picture(1) == table.picture(0)
    table.reveal(1, *SAFE[1:])
    assert table.results[0].game.runs[0].seats == [0, 1]


def test_the_board_moves_to_a_lower_seat_that_returns_to_it():
    table = coop(start=False)
    table.drop(0)
    table.wait(30_000)
    table.ask(1, "start")
    table.reveal(2, SAFE[0])
    assert table.column("round_team") == [None, 0, 0]
    table.join(0)
    assert [cells is not None for cells in table.column("cells")] == [True, False, False]
    assert table.picture(0, WATCHERS) == table.picture(2)
    table.reveal(0, *SAFE[1:])
    assert table.column("opened") == [len(SAFE) - 1, 0, 1]


def test_coming_and_going_cannot_grow_a_round_without_end():
    table = coop(1)
    for player in range(1, 60):
        table.ask(table.join(player), "leave")
    assert len(table.column("seat")) == 48
    assert table.move(table.join(60), "reveal", SAFE[0]) == "wrong_phase"


@pytest.mark.parametrize(
    ("name", "value"), [("teams", 2), ("series", {"kind": "wins", "target": 2}), ("auto_start_ms", 5000)]
)
def test_what_needs_rivals_is_refused_by_name(name, value):
    table = coop(start=False, teams=0, series={"kind": "none"})
    for refusal in (
        Table.refusal(mode="coop", layout=LAYOUT, **{name: value}),
        table.reply(0, "configure", **{name: value}),
    ):
        assert refusal.code == "bad_request" and f"`{name}` cannot go with `coop`" in refusal.message
    assert table.ask(0, "team", team=0) == table.ask(0, "shuffle_teams") == "not_allowed"


def test_it_cannot_be_challenged_but_can_be_played_on_alone():
    table = coop()
    table.reveal(0, SAFE[0])
    table.reveal(1, *SAFE[1:])
    game = table.results[0].game
    refusal = Table.refusal(game, mode="race", challenge={"game": game.id, "seat": 1})
    assert refusal.code == "bad_request" and "shared boards" in refusal.message
    alone = Table.create(1, game, mode="solo", **{"from": {"game": game.id, "seat": 2, "step": 3}})
    assert alone.picture()[:6] == "02#3#1"
