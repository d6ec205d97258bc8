"""A tournament and its rooms driven by hand: the test passes the time in, and carries news between them."""

from minerace.protocol.envelopes import BadRequest
from minerace.protocol.refusals import Refusal
from minerace.rooms import timers
from minerace.rooms.people import moderation as room_moderation
from minerace.rooms.state import Person
from minerace.tournaments import creation, log, matches, moderation, progress, requests
from minerace.tournaments.views import view_of
from tests.support.tables import EPOCH, Table, origin, person, request

ORGANISER = "boss"
KEPT_MS = 1_000_000


def created(**fields):
    """The tournament or the refusal."""
    asked = request("create_tournament", **{"board": "8x8/10", "countdown_ms": 0, "break_ms": 0} | fields)
    if isinstance(asked, BadRequest):
        return asked.refusal
    return creation.create(origin(), asked, person(ORGANISER), KEPT_MS)


def outcome(reply):
    return (reply.reason or reply.code) if isinstance(reply, Refusal) else "ok"


class Cup:
    """Player N has the id PN. With equal ratings they are seeded in order, and come when called unless `absent`."""

    def __init__(self, players=2, start=True, absent=(), **fields):
        self.tournament = created(**fields)
        self.now = EPOCH
        self.absent = set(absent)
        self.tables = {}
        self._secret = origin("games").secret
        for number in range(players):
            assert self.enter(number) == "ok"
        if start:
            assert self.ask(ORGANISER, "start_tournament") == "ok"

    def enter(self, number, invited=True, rating=1500):
        who = person(number)
        return outcome(requests.enter(self.tournament, Person(who.player, who.name, rating=rating), invited))

    def ask(self, number, t, **fields):
        asked = request(t, tournament="ROOM", **fields)
        reply = requests.handle(self.tournament, f"P{number}", asked, self.now)
        self.settle()
        return outcome(reply)

    def order(self, order):
        moderation.carry_out(self.tournament, order, self.now)
        assert not moderation.concerns(self.tournament, order)
        for table in self.tables.values():
            room_moderation.carry_out(table.room, order, self.now)
            table.commit()
        self.settle()

    def wait(self, ms):
        until = self.now + ms
        while self.now < until:
            times = [
                progress.next_at(self.tournament),
                *(timers.next_at(it.room) for it in self.tables.values()),
            ]
            self.now = min([until, *(at for at in times if at and at > self.now)])
            self.settle()

    def settle(self):
        """Until nothing more follows. Each pass restores the tournament from its checkpoint."""
        stored = None
        while stored != (stored := log.write(self.tournament, None)):
            self.tournament = tournament = log.read(stored)
            progress.advance(tournament, self.now)
            for match in tournament.running():
                self._run_room(match)
            live = {id: it for id, it in self.tables.items() if not it.room.state.fixture.report.decided}
            for room, orders in matches.orders_for(tournament, live).items():
                for order in orders if room in live else ():
                    room_moderation.carry_out(live[room].room, order, self.now)
                    live[room].wait(0)
            reports = [
                (it.round, it.position, self._report(it)) for it in tournament.running() if self._table(it)
            ]
            progress.record(tournament, reports, self.now)

    def seat(self, number):
        """The table of that player's latest match, and their seat at it."""
        for table in reversed(self.tables.values()):
            if seat := table.room.seat_of(f"P{number}"):
                return table, seat.number
        raise LookupError(number)

    def win(self, number):
        table, seat = self.seat(number)
        table.clear_board(seat)
        self.settle()

    def blow_up(self, *numbers):
        for number in numbers:
            table, seat = self.seat(number)
            table.reveal(seat, table.room.layouts[0].mines[0])
        self.settle()

    def drop(self, number):
        self.absent.add(number)
        table, seat = self.seat(number)
        table.drop(seat)

    @property
    def view(self):
        return view_of(self.tournament)

    def results(self):
        return [(it["winner"], it["decided"]) for it in self.view["matches"]]

    def column(self, name):
        return {row["player"]: row[name] for row in self.view["standings"]}

    def _table(self, match):
        return self.tables.get(self.tournament.room_of(match))

    def _report(self, match):
        room = self._table(match).room
        return room.mode.report(room.state, room.closed is not None)

    def _run_room(self, match):
        if (table := self._table(match)) is None:
            table = Table(matches.new_room(self.tournament, match, None, self.now, self._secret))
            self.tables[table.room.state.id], table.now = table, self.now
        table.wait(self.now - table.now)
        for player, called_to in matches.called(self.tournament, self.now).items():
            if called_to is match and int(player[1:]) not in self.absent:
                table.join(player[1:], invited=False)
        table.wait(0)
