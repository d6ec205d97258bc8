"""Solo games that are instant or hidden."""

import pytest

from minerace.rooms.views.visibility import WATCHERS
from minerace.rules.formats.evf import format_evf
from minerace.solver.verify import verify
from minerace.store.records.rows import rows_of_game
from tests.support.races import MINES, SAFE
from tests.support.tables import Table


def layout(table):
    return table.view(0)["you"].get("layout")


def test_the_player_has_the_mines_while_they_are_placed_and_the_game_is_in_view():
    table = Table.solo(board="large", instant=True)
    feed = table.feeds.feed(0)
    assert (layout(table), table.fields("known", "instant", "chosen")) == (None, (True, True, False))
    table.reveal(0, 0)
    first = layout(table)
    assert feed.stale
    assert len(first) == 40
    table.ask(0, "pause", on=True)
    assert layout(table) is None
    table.restart(down_ms=1000)
    table.ask(0, "pause", on=False)
    assert layout(table) == first
    table.move(0, "undo")
    assert layout(table) is None
    table.reveal(0, 255)
    assert layout(table) == table.room.fields[0].layout.mines != first


def test_an_instant_game_says_so_is_unranked_and_verifies():
    table = Table.solo(board="large", instant=True)
    table.reveal(0, 0)
    table.clear_board(0)
    game = table.results[-1].game
    (seat,) = game.seats
    assert (game.instant, game.known, seat.ranked, seat.unranked) == (True, True, None, "instant")
    assert [(check.problems, check.skipped) for check in verify(game)] == [([], None)] * 3
    assert b"instant" in format_evf(game, seat)
    game.known = False
    assert "passes for secret" in verify(game)[0].problems[0]


@pytest.mark.parametrize(("fields", "kind"), [({}, "instant"), ({"seed": "friday"}, "known")])
def test_the_statistics_keep_instant_games_on_secret_boards_apart(fields, kind):
    table = Table.solo(board="large", instant=True, **fields)
    table.reveal(0, 0)
    table.reveal(0, layout(table)[0])
    assert [row.kind for row in rows_of_game(table.results[-1]).values()] == [kind]


def test_mines_that_were_sent_keep_the_game_instant_until_the_next_board():
    table = Table.solo(board="large")
    table.reveal(0, 0)
    assert layout(table) is None
    table.ask(0, "configure", instant=True)
    assert layout(table)
    table.ask(0, "configure", instant=False)
    assert table.fields("instant", "next_instant", "known") == (True, False, True)
    table.ask(0, "start")
    for on in (True, False):
        table.ask(0, "configure", instant=on)
        assert table.fields("instant", "known") == (on, on)
    table.reveal(0, 0)
    table.clear_board(0)
    table.ask(0, "configure", instant=True)
    assert table.results[-1].game.seats[0].ranked
    assert (table.fields("instant"), layout(table)) == (False, None)


@pytest.mark.parametrize("instant", [True, False])
def test_no_race_takes_instant(instant):
    assert Table.refusal(mode="race", board="small", instant=instant).code == "bad_request"
    for table in (Table.race(start=False), Table.race()):
        assert table.ask(0, "configure", instant=instant) == "bad_request"


@pytest.mark.parametrize("spectators", ["live", "fair"])
def test_those_who_watch_an_instant_game_get_the_same_bytes_whatever_lies_under_it(spectators):
    def seen(text):
        table = Table.solo(layout=text, instant=True, spectators=spectators)
        feeds = [table.feeds.feed(WATCHERS), table.feeds.feed(0)]
        table.reveal(0, 0)
        # The second is the player's own seat, on a connection that only watches.
        watched = [[feed.take_delta(), table.feeds.snapshot(feed, seated=False)] for feed in feeds]
        return watched, layout(table)

    (first, mines), (second, other_mines) = (seen(f"..*{end}\n..*..\n..*..\n..*..") for end in (".*", "*."))
    assert first == second
    assert mines != other_mines


def test_hiding_keeps_the_game_and_the_board_cannot_be_configured():
    table = Table.solo()
    table.reveal(0, 0, SAFE[0])
    before = table.picture()
    assert table.ask(0, "configure", listed=False, spectators="off") == "ok"
    assert (table.picture(), table.fields("listed", "spectators")) == (before, (False, "off"))
    for change in ({"seed": "x"}, {"no_guess": True}, {"locked": True}, {"listed": True, "board": "small"}):
        assert table.ask(0, "configure", **change) == "not_allowed"
    table.reveal(0, min(MINES))
    assert table.fields("phase") == "finished"
