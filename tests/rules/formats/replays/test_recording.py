import pytest

from minerace.rules.formats.replays.buttons import MouseEvent, clicks
from minerace.rules.formats.replays.headers import BadReplay
from minerace.rules.formats.replays.recording import MOST_MOVES, Recording, as_game
from minerace.solver.review import review
from minerace.solver.verify import verify
from tests.support.races import MINES, SAFE
from tests.support.tables import Table

MINE = min(MINES)


def left(*cells):
    return [(action, cell) for cell in cells for action in ("lc", "lr")]


def right(*cells):
    return [(action, cell) for cell in cells for action in ("rc", "rr")]


def imported(actions, **fields):
    """A second passes between events, and the first left release is the second of them."""
    events = [MouseEvent(1000 * n, *action) for n, action in enumerate(actions)]
    recording = Recording("EVF", 6, 6, sorted(MINES), events, False, False, events[-1].ms - 1000, "Otter", 0)
    game = as_game(recording._replace(**fields), "GAME")
    assert [check.problems for check in verify(game)] == [[], [], []]
    return game


def moves(game):
    return [(move.kind, move.cell) for move in game.seats[0].moves]


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("lc lr rc rr mc mr", "left right both"),
        ("lr pf", "left right"),
        ("lc rc lr rr", "both"),
        ("lc rc rr lr lc lr", "both left"),
        ("lc cc rr cc rr lr", "both both"),
        ("rc lc lr lc lr rr", "right both both"),
        ("l l r r m m l r l r", "left right both both"),
        ("sc lr lc lr", "both left"),
    ],
)
def test_buttons_make_clicks(actions, expected):
    events = [MouseEvent(0, action, 0) for action in actions.split()]
    assert [click.button for click in clicks(events)] == expected.split()


def test_a_button_pressed_beside_the_board_is_down_all_the_same():
    events = [MouseEvent(0, *it) for it in [("rc", None), ("lc", 1), ("lr", 2), ("lc", 3), ("lr", None)]]
    assert list(clicks(events)) == [(0, "both", 2)]


def test_the_clock_runs_from_the_first_reveal_to_the_end_of_the_game():
    game = imported([*right(1), *left(1, 3, MINE, 0)], time_ms=2010)
    assert game.seats[0].moves == [(0, "flag", 1), (0, "reveal", 3), (2010, "reveal", MINE)]
    assert (game.seats[0].status, game.seats[0].time_ms) == ("lost", 2010)
    assert review(game, 0).moves[0].verdict == "safe"


def test_a_first_reveal_on_a_mine_was_a_guess():
    assert review(imported(left(MINE)), 0).summary.startswith("Lost to a forced guess")


def test_an_unfinished_game_keeps_its_time():
    game = imported(left(0), time_ms=9000)
    assert (game.seats[0].time_ms, review(game, 0).summary[:19]) == (9000, "The recording stops")


@pytest.mark.parametrize("stated", [True, None])
def test_a_right_click_goes_from_flag_to_question_mark_to_nothing(stated):
    actions = [*left(0), *right(3, 3, 3, 5, 5), *left(*SAFE)]
    game = imported(actions, question_marks=stated, claims_win=True)
    assert moves(game)[1:6] == [("flag", 3), ("unflag", 3), ("unflag", 3), ("flag", 5), ("unflag", 5)]
    assert game.seats[0].status == "won"
    assert imported(actions, question_marks=False).seats[0].status == "lost"


def test_a_flag_beyond_the_number_of_mines_guards_its_cell_and_the_ghost_still_wins():
    wrong = SAFE[: len(MINES)]
    game = imported([*left(0), *right(*wrong, MINE), *left(MINE), *right(*wrong), *left(*SAFE)])
    assert (game.seats[0].status, game.seats[0].unranked) == ("won", "imported")
    table = Table.create(mode="race", challenge={"game": game.id}, challenged=game, countdown_ms=0)
    table.ask(0, "start")
    table.wait(game.seats[0].time_ms + 1)
    table.clear_board(0)
    ghost = table.results[0].game.seats[1]
    assert (ghost.status, ghost.time_ms) == ("won", game.seats[0].time_ms)


@pytest.mark.parametrize(
    ("actions", "fields", "cause"),
    [
        (right(0), {}, "no cell is opened"),
        (left(0), {"width": 101}, "width must be from 4 to 100, not 101"),
        (left(0), {"mines": []}, "no mine"),
        (left(0), {"claims_win": True}, "do not clear the board"),
        (left(0) * (MOST_MOVES + 1), {}, "more than 64,000 clicks"),
    ],
)
def test_a_recording_that_gives_no_game_says_why(actions, fields, cause):
    with pytest.raises(BadReplay, match=f"This EVF replay cannot be read: .*{cause}"):
        imported(actions, **fields)
