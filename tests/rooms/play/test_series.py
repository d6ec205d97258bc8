from unittest.mock import ANY

import pytest

from tests.support.races import LAYOUT, MINES, SAFE
from tests.support.tables import Table

MINE = min(MINES)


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
    assert table.fields("series") == {"id": ANY, "kind": "wins", "target": 2, "played": 3, "over": True}
    play_round(table, 0)
    assert (table.column("score"), table.fields("series")["over"]) == ([1, 0], False)


def test_points_are_racers_beaten_plus_one_for_clearing_and_ties_share():
    table = Table.race(players=4, start=False, series={"kind": "points", "target": 2})
    play_round(table, 2, 0)
    assert table.column("score") == [3, 0, 4, 0]
    play_round(table, 1)
    assert (table.column("score"), table.fields("series")["over"]) == ([3, 4, 4, 0], True)


def test_a_winner_who_leaves_keeps_the_score_and_has_it_on_returning_rounds_later():
    table = Table.race(start=False, series={"kind": "wins", "target": 3})
    play_round(table, 1)
    table.ask(1, "leave")
    play_round(table, 0)
    assert (table.column("score"), table.column("left")) == ([1, 1], [False, True])
    assert table.join(1) == 1
    play_round(table, 1)
    assert table.column("score") == [1, 2]


def test_a_retry_is_practice_even_after_the_series_is_over():
    table = Table.race(start=False, series={"kind": "wins", "target": 1})
    play_round(table, 1)
    table.ask(0, "start", retry=True)
    table.clear_board(0)
    table.ask(0, "end")
    assert (table.column("score"), table.fields("series")["played"], table.fields("retry")) == (
        [0, 1],
        1,
        True,
    )


@pytest.mark.parametrize(("cells", "ranks", "scores"), [(SAFE[:1], [1, 2], [0, 0]), (SAFE, [2, 1], [0, 1])])
def test_a_kick_takes_a_lead_away_but_not_a_win(cells, ranks, scores):
    table = Table.race(series={"kind": "wins", "target": 3})
    table.reveal(1, *cells)
    table.ask(0, "kick", seat=1)
    table.ask(0, "end")
    assert (table.column("rank"), table.column("score")) == (ranks, scores)
