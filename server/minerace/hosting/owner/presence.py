"""Who is connected to a room, from any node, and which connection holds which seat."""

from minerace.hosting.messages import Enter, Evict, Eviction, OwnerEnd
from minerace.hosting.owner.broadcaster import Broadcaster, Participant
from minerace.protocol.refusals import LeftReason, Refusal
from minerace.protocol.wire import Reply
from minerace.rooms.people import seating
from minerace.rooms.play import pauses
from minerace.rooms.room import Room
from minerace.rooms.views.visibility import viewer_for

_NO_WATCHING = Refusal("not_allowed", "This room does not allow watching.", "no_watching")
_TAKEN_OVER = Refusal("not_allowed", "A newer connection has this seat.", "taken_over")
_EVICTIONS: dict[Refusal, Eviction] = {_NO_WATCHING: "no_watching", _TAKEN_OVER: "taken_over"}


class Presence:
    """Entering and exiting change the room at once. Nothing is sent until `publish`, when that is stored."""

    def __init__(self, room: Room, broadcaster: Broadcaster) -> None:
        self._room = room
        self._broadcaster = broadcaster
        self.by_subscriber: dict[int, Participant] = {}
        self._by_seat: dict[int, Participant] = {}
        self._roster: object = None
        self._newcomers: list[Participant] = []
        self._answers: list[tuple[Participant, int, Reply, bool]] = []
        self._evictions: list[tuple[Participant, Eviction]] = []

    def enter(self, link: OwnerEnd, entry: Enter, now: int) -> None:
        if earlier := self.by_subscriber.get(entry.subscriber):
            self.exit(earlier, now)  # Its hub has found a new link before we saw the old one break.
        participant = Participant(link, entry.subscriber, entry.person, entry.address, entry.since)
        reply = self._let_watch(entry) if entry.way == "watch" else self._let_sit(participant, entry, now)
        if entry.request_id is not None:
            self._answers.append((participant, entry.request_id, reply, False))
        elif isinstance(reply, Refusal):
            self._evictions.append((participant, _EVICTIONS.get(reply, "removed")))
        if not isinstance(reply, Refusal):
            if entry.replaces is not None and (replaced := self.by_subscriber.get(entry.replaces)):
                self.exit(replaced, now)
            self.by_subscriber[participant.subscriber] = participant
            self._newcomers.append(participant)
            self._room.watchers += participant.seat is None
            self._room.view_dirty = True

    def exit(self, participant: Participant, now: int) -> None:
        """The connection is gone, and its seat is kept."""
        self.remove(participant)
        if participant.seat is not None:
            seating.disconnect(self._room, participant.seat, now)

    def exit_from(self, link: OwnerEnd, subscriber: int | None, now: int) -> None:
        """One subscriber of this link has gone, or with None all of them."""
        named = self.by_subscriber.values() if subscriber is None else [self.by_subscriber.get(subscriber)]
        for participant in [participant for participant in named if participant and participant.link is link]:
            self.exit(participant, now)
        self._room.view_dirty = True

    def remove(self, participant: Participant) -> None:
        del self.by_subscriber[participant.subscriber]
        if participant.seat is None:
            self._room.watchers -= 1
            self._room.view_dirty = True
        else:
            del self._by_seat[participant.seat]
        self._broadcaster.remove(participant)

    def answer(self, participant: Participant, request_id: int, reply: Reply) -> None:
        self._answers.append((participant, request_id, reply, True))

    def publish(self) -> None:
        broadcaster = self._broadcaster
        view_dirty = self._room.view_dirty
        if view_dirty:
            self._review_roster()
        urgent = broadcaster.feeds.catch_up()
        if view_dirty:
            broadcaster.redraw_stale()
            broadcaster.admit(
                [
                    participant
                    for participant in self._newcomers
                    if self.by_subscriber.get(participant.subscriber) is participant
                ]
            )
            self._newcomers.clear()
        for participant, request_id, reply, shown_in_delta in self._answers:
            broadcaster.answer(participant, request_id, reply, shown_in_delta)
        self._answers.clear()
        if self._evictions:
            for participant, reason in self._evictions:
                participant.link.deliver(Evict(participant.subscriber, reason))
            self._evictions.clear()
        broadcaster.flush(urgent)

    def dismiss(self, reason: LeftReason) -> None:
        """The room is gone for good. Only those who had already left it get their answers."""
        for participant, request_id, reply, _ in self._answers:
            if participant.subscriber not in self.by_subscriber:
                self._broadcaster.answer(participant, request_id, reply, shown_in_delta=False)
        for participant in self.by_subscriber.values():
            participant.link.deliver(Evict(participant.subscriber, reason))

    def _let_watch(self, entry: Enter) -> Reply:
        state = self._room.state
        if entry.person.player in state.removed:
            return seating.REMOVED
        if state.settings.spectators == "off":
            return _NO_WATCHING
        return {"room": state.id, "invite": state.invite} if entry.invited else {"room": state.id}

    def _let_sit(self, participant: Participant, entry: Enter, now: int) -> Reply:
        room = self._room
        own = room.seat_of(entry.person.player)
        if own and (holder := self._by_seat.get(own.number)):
            if entry.request_id is None and holder.since > entry.since:
                return _TAKEN_OVER
            self.remove(holder)
            if holder.subscriber != entry.replaces:
                pauses.interrupt(room, now)
                self._evictions.append((holder, "taken_over"))
        seat = seating.join(room, entry.person, entry.invited, now)
        if isinstance(seat, Refusal):
            return seat
        if entry.request_id is None:
            pauses.carry_on(room, now)
        else:
            pauses.hold_pause(room)
        participant.seat = seat.number
        self._by_seat[seat.number] = participant
        found = {"room": room.state.id, "seat": seat.number}
        return found | {"invite": room.state.invite} if entry.way == "create" else found

    def _review_roster(self) -> None:
        """Evict those who may not stay, and move those whose player has taken or lost a seat to the right feed."""
        room = self._room
        seats = {seat.number for seat in room.present_seats()}
        watching = room.state.settings.spectators != "off"
        roster = seats, watching, room.state.removed[-1:]
        if roster == self._roster:
            return
        self._roster = roster
        for participant in list(self.by_subscriber.values()):
            removed = participant.person.player in room.state.removed
            if removed or not (watching if participant.seat is None else participant.seat in seats):
                self.remove(participant)
                watched = participant.seat is None and not removed
                self._evictions.append((participant, "no_watching" if watched else "removed"))
            elif participant.viewer not in (None, viewer_for(room, participant.person.player)):
                self._broadcaster.remove(participant)
                self._newcomers.append(participant)
