import pytest

from minerace.rules.game import Ranked
from minerace.solver.verify import verify
from tests.support.races import MINES, SAFE
from tests.support.tables import Table


def team_race():
    """Seat 2 clears the board while seat 0 is frozen. Seats 1 and 3 open a cell each."""
    table = Table.race(4, teams=2, on_mine="freeze")
    table.reveal(0, SAFE[0], min(MINES))
    table.wait(500)
    table.reveal(1, SAFE[0])
    table.reveal(3, SAFE[1])
    table.reveal(2, *SAFE[1:])
    table.ask(0, "end")
    return table.results[0].game


def problems(game):
    return "\n".join(problem for check in verify(game) for problem in check.problems)


def give_last_move(game, to):
    run = game.runs[0]
    run.moves[-1] = run.moves[-1]._replace(seat=to)
    game.seat(to).moves.append(game.seat(2).moves.pop())


def test_an_honest_game_passes():
    assert problems(team_race()) == ""


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda game: game.runs.clear(), "not their runs"),
        (lambda game: game.runs.pop(), "each seat once"),
        (lambda game: game.runs[0].seats.clear(), "each seat once"),
        (lambda game: game.runs[0].seats.append(9), "each seat once"),
        (lambda game: setattr(game.runs[1], "team", 0), "two runs"),
        (lambda game: game.seat(2).moves.pop(), "not those that its run gives it"),
        (lambda game: give_last_move(game, 1), "not on it"),
        (lambda game: give_last_move(game, 0), "could not move before 10000 ms"),
        (lambda game: setattr(game.seat(2), "ranked", Ranked(False, 500)), "is ranked"),
        (lambda game: setattr(game.seat(2), "opened", 15), "seat 2 has opened 15"),
        (lambda game: setattr(game.seat(2), "clicks", 1), "seat 2 has clicks 1"),
        (lambda game: setattr(game.seat(3), "team", 0), "seat 3 has team 0"),
        (lambda game: setattr(game.seat(3), "rank", 1), "differ in rank"),
        (lambda game: [setattr(seat, "rank", 3 - seat.rank) for seat in game.seats], "is ranked above"),
    ],
)
def test_a_changed_record_is_caught(change, problem):
    change(game := team_race())
    assert problem in problems(game)
