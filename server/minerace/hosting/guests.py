"""Who is connected to a room, from any node, and which connection holds which seat."""

from minerace.hosting.audiences import Audiences, Guest
from minerace.hosting.messages import Enter, Evict, Eviction, Outlet
from minerace.protocol.refusals import LeftReason, Refusal
from minerace.protocol.wire import Reply
from minerace.rooms import seating, solo
from minerace.rooms.room import Room
from minerace.rooms.sight import viewer_for

_NO_WATCHING = Refusal("not_allowed", "This room does not allow watching.", "no_watching")
_TAKEN_OVER = Refusal("not_allowed", "A newer connection has this seat.", "taken_over")
_EVICTIONS: dict[Refusal, Eviction] = {_NO_WATCHING: "no_watching", _TAKEN_OVER: "taken_over"}


class Guests:
    """Entering and exiting change the room at once. Nothing is sent until `publish`, when that is stored."""

    def __init__(self, room: Room, audiences: Audiences) -> None:
        self._room = room
        self._audiences = audiences
        self.by_member: dict[int, Guest] = {}
        self._by_seat: dict[int, Guest] = {}
        self._roster: object = None
        self._newcomers: list[Guest] = []
        self._answers: list[tuple[Guest, int, Reply, bool]] = []
        self._evictions: list[tuple[Guest, Eviction]] = []

    def enter(self, outlet: Outlet, entry: Enter, now: int) -> None:
        if earlier := self.by_member.get(entry.member):
            self.exit(earlier, now)  # Its hub has found a new link before we saw the old one break.
        guest = Guest(outlet, entry.member, entry.person, entry.address, entry.since)
        reply = self._let_watch(entry) if entry.way == "watch" else self._let_sit(guest, entry, now)
        if entry.request_id is not None:
            self._answers.append((guest, entry.request_id, reply, False))
        elif isinstance(reply, Refusal):
            self._evictions.append((guest, _EVICTIONS.get(reply, "removed")))
        if not isinstance(reply, Refusal):
            if entry.replaces is not None and (replaced := self.by_member.get(entry.replaces)):
                self.exit(replaced, now)
            self.by_member[guest.member] = guest
            self._newcomers.append(guest)
            self._room.watchers += guest.seat is None
            self._room.stirred = True

    def exit(self, guest: Guest, now: int) -> None:
        """The connection is gone, and its seat is kept."""
        self.remove(guest)
        if guest.seat is not None:
            seating.disconnect(self._room, guest.seat, now)

    def exit_from(self, outlet: Outlet, member: int | None, now: int) -> None:
        """One member of this outlet has gone, or with None all of them."""
        named = self.by_member.values() if member is None else [self.by_member.get(member)]
        for guest in [guest for guest in named if guest and guest.outlet is outlet]:
            self.exit(guest, now)
        self._room.stirred = True

    def remove(self, guest: Guest) -> None:
        del self.by_member[guest.member]
        if guest.seat is None:
            self._room.watchers -= 1
            self._room.stirred = True
        else:
            del self._by_seat[guest.seat]
        self._audiences.remove(guest)

    def answer(self, guest: Guest, request_id: int, reply: Reply) -> None:
        self._answers.append((guest, request_id, reply, True))

    def publish(self) -> None:
        audiences = self._audiences
        stirred = self._room.stirred
        if stirred:
            self._review_roster()
        urgent = audiences.feeds.catch_up()
        if stirred:
            audiences.redraw_stale()
            audiences.admit([guest for guest in self._newcomers if self.by_member.get(guest.member) is guest])
            self._newcomers.clear()
        for answer in self._answers:
            audiences.answer(*answer)
        self._answers.clear()
        if self._evictions:
            for guest, reason in self._evictions:
                guest.outlet.deliver(Evict(guest.member, reason))
            self._evictions.clear()
        audiences.flush(urgent)

    def dismiss(self, reason: LeftReason) -> None:
        """The room is gone for good. Only those who had already left it get their answers."""
        for guest, request_id, reply, _ in self._answers:
            if guest.member not in self.by_member:
                self._audiences.answer(guest, request_id, reply, shown_in_delta=False)
        for guest in self.by_member.values():
            guest.outlet.deliver(Evict(guest.member, reason))

    def _let_watch(self, entry: Enter) -> Reply:
        state = self._room.state
        if state.settings.spectators == "off":
            return _NO_WATCHING
        return {"room": state.id, "invite": state.invite} if entry.invited else {"room": state.id}

    def _let_sit(self, guest: Guest, entry: Enter, now: int) -> Reply:
        room = self._room
        own = room.seat_of(entry.person.player)
        if own and (holder := self._by_seat.get(own.number)):
            if entry.request_id is None and holder.since > entry.since:
                return _TAKEN_OVER
            self.remove(holder)
            if holder.member != entry.replaces:
                solo.interrupt(room, now)
                self._evictions.append((holder, "taken_over"))
        seat = seating.join(room, entry.person, entry.invited, now)
        if isinstance(seat, Refusal):
            return seat
        if entry.request_id is None:
            solo.carry_on(room, now)
        else:
            solo.hold_pause(room)
        guest.seat = seat.number
        self._by_seat[seat.number] = guest
        found = {"room": room.state.id, "seat": seat.number}
        return found | {"invite": room.state.invite} if entry.way == "create" else found

    def _review_roster(self) -> None:
        """Evict those who may not stay, and move those whose player has taken or lost a seat to the right feed."""
        room = self._room
        seats = {seat.number for seat in room.present_seats()}
        watching = room.state.settings.spectators != "off"
        if (seats, watching) == self._roster:
            return
        self._roster = seats, watching
        for guest in list(self.by_member.values()):
            if not (watching if guest.seat is None else guest.seat in seats):
                self.remove(guest)
                self._evictions.append((guest, "no_watching" if guest.seat is None else "removed"))
            elif guest.viewer not in (None, viewer_for(room, guest.person.player)):
                self._audiences.remove(guest)
                self._newcomers.append(guest)
