"""A room driven by hand: the test passes the time in, and `Work` runs on the spot."""

import itertools

import msgpack
import msgspec

from minerace.protocol.envelopes import BadRequest
from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import decode
from minerace.rooms import creation, ghosts, log, requests, results, timers
from minerace.rooms.modes import duel
from minerace.rooms.people import seating
from minerace.rooms.play import positions
from minerace.rooms.room import Work
from minerace.rooms.state import Person
from minerace.rooms.steps import at_once
from minerace.rooms.views.feeds import Feeds
from minerace.rooms.views.visibility import WATCHERS
from minerace.rules.board import PRESETS
from tests.support.races import LAYOUT

EPOCH = 1_800_000_000_000
MARKS = "012345678#F*X!"
"""A character for each cell value: covered, flag, mine, hit mine and wrong flag follow the numbers."""


def picture(cells, width):
    text = "".join(MARKS[value] for value in cells)
    return " ".join(text[start : start + width] for start in range(0, len(text), width))


def ranked_ms(result):
    return {seat.seat: seat.ranked.time_ms for seat in result.game.seats if seat.ranked}


def request(t, **fields):
    return decode(msgpack.packb({"t": t, "id": 1, **fields}))


def person(number):
    return Person(f"P{number}", f"Player {number}")


def origin(label="secret"):
    counter = itertools.count()
    return creation.Origin("ROOM", EPOCH, lambda: f"{label}-{next(counter)}")


def created(game, secrets, fields):
    """The room or the refusal. `game` is the finished one that the request names."""
    asked, stored = request("create", **fields), msgspec.msgpack.encode(game)
    recorded = game and asked.challenge and ghosts.recorded(stored, asked.challenge.seat)
    position = asked.position and positions.find(stored, asked.position.seat, asked.position.step)
    if isinstance(position, Refusal):
        return position
    return creation.create(origin(secrets), asked, person(0), recorded, position)


class Table:
    def __init__(self, room):
        self.room = room
        self.now = EPOCH
        self.feeds = Feeds(room)
        self.entries = []
        self.results = []
        self.on_settle = lambda room, game: None
        self.commit()

    @classmethod
    def create(cls, players=1, challenged=None, secrets="secret", **fields):
        table = cls(created(challenged, secrets, fields))
        for number in range(players):
            table.join(number)
        return table

    @staticmethod
    def refusal(challenged=None, **fields):
        return created(challenged, "secret", fields)

    @classmethod
    def solo(cls, **fields):
        return cls.create(mode="solo", **({} if "board" in fields else {"layout": LAYOUT}) | fields)

    @classmethod
    def race(cls, players=2, start=True, **fields):
        board = {} if "board" in fields else {"layout": LAYOUT}
        table = cls.create(players, **{"mode": "race", "countdown_ms": 0, **board, **fields})
        if start:
            assert table.ask(0, "start") == "ok"
        return table

    @classmethod
    def duel(cls, *people, secrets="secret"):
        state = duel.new_state("ROOM", PRESETS["large"], EPOCH)
        return cls(creation.arrange(origin(secrets), state, list(people or map(person, (0, 1)))))

    def join(self, player, invited=True):
        """The seat's number, or the refusal."""
        seat = seating.join(self.room, person(player), invited, self.now)
        self.commit()
        return seat if isinstance(seat, Refusal) else seat.number

    def drop(self, number):
        seating.disconnect(self.room, number, self.now)
        self.commit()

    def wait(self, ms):
        until = self.now + ms
        while not self.room.closed and (due := timers.next_at(self.room)) is not None and due <= until:
            self.now = max(self.now, due)
            self._finish(timers.advance(self.room, self.now))
        self.now = until

    def reply(self, number, t, **fields):
        """Ask as the player in that seat, or with None as a watcher."""
        asked = request(t, **fields)
        if isinstance(asked, BadRequest):
            return asked.refusal
        seat = self.room.state.seats.get(number)
        who = Person(seat.player, seat.name) if seat else person("watcher")
        return self._finish(requests.handle(self.room, who, number, asked, self.now))

    def ask(self, number, t, **fields):
        """The error code, or "ok"."""
        reply = self.reply(number, t, **fields)
        return reply.code if isinstance(reply, Refusal) else "ok"

    def move(self, number, t, cell=None, **fields):
        fields = fields if cell is None else fields | {"cell": cell}
        return self.ask(number, t, n=self.room.state.seats[number].n + 1, **fields)

    def reveal(self, number, *cells):
        for cell in cells:
            assert self.move(number, "reveal", cell) == "ok"

    def clear_board(self, number):
        field = self.room.fields[self.room.round.run_number(number)]
        for cell in sorted(set(range(field.board.cells)) - set(field.layout.mines)):
            if field.cells[cell] == 9:
                self.reveal(number, cell)

    def view(self, viewer=WATCHERS, room=None):
        """A snapshot made afresh, with nothing carried over from earlier ones."""
        room = room or self.room
        feeds = Feeds(room)
        room.view_dirty = True
        feeds.catch_up()
        return feeds.snapshot(feeds.feed(viewer), seated=viewer != WATCHERS)

    def fields(self, *names):
        values = [self.view()["room"][name] for name in names]
        return values[0] if len(names) == 1 else tuple(values)

    def column(self, name, viewer=WATCHERS):
        return [seat[name] for seat in self.view(viewer)["seats"]]

    def picture(self, number=0, viewer=None):
        seats = {seat["seat"]: seat for seat in self.view(number if viewer is None else viewer)["seats"]}
        cells = seats[number]["cells"]
        return cells and picture(cells, self.room.state.settings.board.width)

    def restored(self):
        return log.restore(self.entries, self.now, self.room.secret)

    def restart(self, down_ms):
        """Crash now, and come back later with only the log."""
        alive_at, self.now = self.now, self.now + down_ms
        self.room = self.restored()
        self.feeds = Feeds(self.room)
        timers.recover(self.room, alive_at, self.now)
        self.commit()

    def _finish(self, reply):
        if isinstance(reply, Work):
            reply = reply.finish(reply.function(*reply.args), self.now)
        self.commit()
        return reply

    def commit(self):
        self._store()
        if self.room.unsettled:
            self.results.append(at_once(results.making_result(self.room)))
            assert at_once(results.making_result(self.restored())) == self.results[-1]
            self.on_settle(self.room, self.results[-1].game)
            results.mark_settled(self.room, self.results[-1], {})
            self._store()
        self.feeds.catch_up()

    def _store(self):
        if taken := log.take_entry(self.room):
            entry, checkpoint = taken
            self.entries = [entry] if checkpoint else [*self.entries, entry]
