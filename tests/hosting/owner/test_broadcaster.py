"""Who is sent a move at once, and who waits for which tick. The test rings the ticks."""

import pytest

from minerace.hosting.messages import Answer, Frame
from minerace.hosting.owner.broadcaster import Broadcaster, Participant
from minerace.hosting.owner.ticker import HUGE_CROWD, LARGE_CROWD, Ticker, tick_ms
from minerace.protocol.wire import OK
from minerace.rooms.state import Person
from minerace.rooms.views.visibility import WATCHERS
from minerace.rules.layout import MINE
from minerace.rules.minefield import COVERED
from tests.support.tables import Table


class RungTicker(Ticker):
    def __init__(self):
        super().__init__(None)
        self.time = 0
        self.now = lambda: self.time
        self.due = []
        self.after_tick = self.due.append

    def ring(self):
        self.time += self.tick_s
        while self.due:
            self.due.pop()()


class Race:
    """Two racers and a watcher behind one link."""

    def __init__(self):
        self.table = Table.race(2, board="large", countdown_ms=0)
        self.ticker, self.board_ticker = RungTicker(), RungTicker()
        self.broadcaster = Broadcaster(self.table.room, self.ticker, self.board_ticker)
        self.table.room.view_dirty = True
        self.broadcaster.feeds.catch_up()
        self.table.feeds = self.broadcaster.feeds
        self.viewers = []
        self.racers = [self.admit(it.player, it.number) for it in self.table.room.present_seats()]
        self.admit("watcher")

    def admit(self, player, seat=None):
        participant = Participant(self, hash(player), Person(player, player), "", 0, seat)
        self.broadcaster.admit([participant])
        return participant

    def deliver(self, delivery):
        if isinstance(delivery, Frame | Answer):
            self.viewers.append(delivery.viewer)

    def sent(self):
        viewers, self.viewers = self.viewers, []
        return viewers

    def progress(self, seat):
        """Open cells until the rival has something to be told, and publish them as one turn."""
        room = self.table.room
        before, numbers = room.progress(seat), room.layouts[0].numbers
        for cell, value in enumerate(bytes(room.fields[seat].cells)):
            if value == COVERED and 0 < numbers[cell] < MINE and room.progress(seat) == before:
                self.table.move(seat, "reveal", cell)
        self.broadcaster.feeds.catch_up()
        self.broadcaster.answer(self.racers[seat], 1, OK, shown_in_delta=True)
        self.broadcaster.flush(urgent=False)
        return self.sent()


@pytest.fixture
async def race():
    return Race()


def test_a_watcher_gets_a_move_at_once_unless_it_had_one_within_the_tick(race):
    assert race.progress(0) == [0, WATCHERS]
    assert race.progress(0) == race.progress(0) == [0]
    race.board_ticker.ring()
    assert race.sent() == [WATCHERS]
    race.board_ticker.ring()
    assert race.progress(0) == [0, WATCHERS]


def test_a_rivals_progress_comes_with_the_longer_tick_or_with_ones_own_next_move(race):
    race.progress(0)
    race.board_ticker.ring()
    assert race.sent() == []
    race.ticker.ring()
    assert race.sent() == [1]
    race.progress(0)
    race.progress(1)
    race.ticker.ring()
    assert race.sent() == [0]


def test_only_a_crowd_lengthens_the_board_tick_and_only_while_it_stays(race):
    assert race.board_ticker.tick_s == 0.05 < race.ticker.tick_s
    crowd = [race.admit(f"watcher {number}") for number in range(LARGE_CROWD + 100)]
    assert race.board_ticker.tick_s == tick_ms(LARGE_CROWD) / 1000 > 0.05
    crowd += [race.admit(f"latecomer {number}") for number in range(HUGE_CROWD - LARGE_CROWD)]
    assert race.board_ticker.tick_s == 0.05
    for watcher in crowd:
        race.broadcaster.remove(watcher)
    assert race.board_ticker.tick_s == 0.05
