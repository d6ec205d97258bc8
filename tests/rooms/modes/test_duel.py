import pytest

from minerace.rooms.state import Person
from minerace.rooms.views.visibility import WATCHERS
from tests.support.races import MINES
from tests.support.tables import Table

MINE = min(MINES)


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
    table.wait(0 if way == "leave" else 30_000)
    assert table.fields("phase", "ended") == ("finished", "forfeit")
    assert (table.column("rank"), table.results[0].drawn) == ([2, 1], False)


def test_a_duel_in_which_nobody_moves_is_drawn():
    table = duel(0, 1)
    table.wait(900_000)
    assert table.results[0].drawn


def test_walking_out_of_the_countdown_loses_at_once():
    table = Table.duel()
    table.join(0)
    table.join(1)
    table.wait(1000)
    table.ask(0, "leave")
    assert (table.column("rank"), table.results[0].drawn) == ([2, 1], False)


def test_two_who_are_gone_since_the_same_instant_forfeit_together():
    table = duel(0, 1)
    table.restart(down_ms=1000)
    table.wait(30_000)
    assert (table.column("stopped"), table.results[0].drawn) == (["away", "away"], True)


def test_the_rival_is_hidden_from_everyone_until_the_duel_counts():
    table = Table.duel(Person("P0", "Player 0", rating=1100), Person("P1", "Player 1", rating=1900))
    table.join(0)

    def seen(viewer):
        return [(seat["player"], seat["name"], seat["rating"]) for seat in table.view(viewer)["seats"]]

    hidden = None, "Opponent", None
    assert (seen(0), seen(WATCHERS)) == ([("P0", "Player 0", 1100), hidden], [hidden, hidden])
    table.join(1)
    table.wait(0)
    assert (table.fields("phase"), seen(0)[1]) == ("countdown", ("P1", "Player 1", 1900))
