"""A new kind of game is one class and one row of facts."""

import dataclasses
import re

import pytest

from minerace.rooms.modes import MODES
from minerace.rooms.modes.mode import Mode
from minerace.rooms.views.visibility import WATCHERS
from minerace.rules.modes import FACTS
from tests.support.paths import ROOT
from tests.support.races import SAFE
from tests.support.tables import Table


class Pairs(Mode):
    facts = dataclasses.replace(FACTS["race"], seats=4)

    def teams(self, rules):
        return 2


@pytest.fixture
def pairs(monkeypatch):
    monkeypatch.setitem(MODES, "race", Pairs())
    table = Table.race(players=4, start=False, teams=2, series={"kind": "wins", "target": 3})
    table.ask(0, "team", seat=1, team=0)
    table.ask(0, "team", seat=2, team=1)
    table.ask(0, "start")
    return table


def test_seats_that_share_a_run_play_one_board_and_win_together(pairs):
    assert pairs.join(4).code == "room_full"
    for turn, cell in enumerate(SAFE):
        pairs.reveal(2 + turn % 2, cell)
        assert pairs.picture(2) == pairs.picture(3) != pairs.picture(0)
    pairs.ask(0, "end")
    assert (pairs.column("rank"), pairs.column("score")) == ([2, 2, 1, 1], [0, 0, 1, 1])
    (result,) = pairs.results
    assert [move.cell for move in result.game.seat(3).moves] == SAFE[1::2]


def test_a_shared_board_is_shown_under_the_viewers_seat_or_else_once(pairs):
    def shown(viewer):
        return [cells is not None for cells in pairs.column("cells", viewer)]

    assert (shown(1), shown(WATCHERS)) == ([False, True, False, False], [True, False, True, False])
    feed = pairs.feeds.feed(1)
    pairs.reveal(0, SAFE[0])
    events = [(event["e"], event["seat"]) for event in feed.take_delta()["events"]]
    assert events == [("cells", 1), ("seat", 0), ("seat", 1)]


def test_a_shared_board_is_lost_only_when_the_last_on_it_leaves(pairs):
    pairs.ask(0, "leave")
    pairs.reveal(1, SAFE[0])
    pairs.ask(1, "leave")
    assert pairs.column("status") == ["lost", "lost", "playing", "playing"]


def test_nothing_outside_the_modes_asks_which_mode_it_is():
    asks = re.compile(r"""\.mode (==|!=|in |not in )|\bstate\.(rated|challenge)\b|isinstance\(\w*\.?mode\b""")
    sources = [path for path in (ROOT / "server").rglob("*.py") if path.parent.name != "modes"]
    assert len(sources) > 100
    assert [path.name for path in sources if asks.search(path.read_text(encoding="utf-8"))] == []
