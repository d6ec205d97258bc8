"""Sending each guest what they may see: every frame is built once per viewer, whoever shares it."""

from collections import defaultdict
from dataclasses import dataclass

from minerace.hosting.messages import Admit, Answer, Frame, Outlet
from minerace.hosting.ticker import Ticker
from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import Reply, frame, reply_frame
from minerace.rooms.feeds import Feeds
from minerace.rooms.room import Room
from minerace.rooms.sight import WATCHERS, viewer_for
from minerace.rooms.state import Person


@dataclass(slots=True, eq=False)
class Guest:
    outlet: Outlet
    member: int
    person: Person
    address: str
    since: int
    seat: int | None = None
    viewer: int | None = None
    """Whose feed this guest gets. None until the first snapshot."""


class Audiences:
    def __init__(self, room: Room, ticker: Ticker) -> None:
        self._room = room
        self._ticker = ticker
        self.feeds = Feeds(room)
        self._guests: dict[int, dict[Outlet, set[Guest]]] = {}
        self._held_answers: list[tuple[Outlet, Answer]] = []
        self._tick_due = False

    def admit(self, guests: list[Guest]) -> None:
        for guest in guests:
            guest.viewer = viewer_for(self._room, guest.person.player)
            self._ticker.work += 1 if guest.viewer in self._guests else 2
            self._guests.setdefault(guest.viewer, {}).setdefault(guest.outlet, set()).add(guest)
        self._send_snapshots(guests)

    def remove(self, guest: Guest) -> None:
        viewer, guest.viewer = guest.viewer, None
        if viewer is None:
            return
        by_outlet = self._guests[viewer]
        by_outlet[guest.outlet].remove(guest)
        if not by_outlet[guest.outlet]:
            del by_outlet[guest.outlet]
        if not by_outlet:
            del self._guests[viewer], self.feeds.open[viewer]
        self._ticker.work -= 1 if by_outlet else 2

    def redraw_stale(self) -> None:
        for viewer, feed in self.feeds.open.items():
            if not feed.stale:
                continue
            feed.restart()
            if viewer == WATCHERS:
                self._send(viewer, frame(self.feeds.snapshot(feed, seated=False)))
            else:
                self._send_snapshots([guest for guests in self._guests[viewer].values() for guest in guests])

    def answer(self, guest: Guest, request_id: int, reply: Reply, shown_in_delta: bool) -> None:
        """Reply to a request, after whatever shows its effect."""
        code = reply.code if isinstance(reply, Refusal) else None
        answer = Answer(guest.member, reply_frame(request_id, reply), code)
        feed = self.feeds.open[guest.viewer] if shown_in_delta and guest.viewer is not None else None
        if feed is not None and feed.pending:
            if feed.viewer == WATCHERS:
                # One watcher's chat is no reason to write to the whole crowd ahead of its tick.
                self._held_answers.append((guest.outlet, answer))
                return
            answer.delta, answer.viewer = frame(feed.take_delta()), feed.viewer
            for outlet in self._guests[feed.viewer]:
                if outlet is not guest.outlet:
                    outlet.deliver(Frame(feed.viewer, answer.delta))
        guest.outlet.deliver(answer)

    def flush(self, urgent: bool) -> None:
        """See that every pending event goes out with the next tick, or to the seats at once."""
        if self._tick_due and not urgent:
            return
        for viewer, feed in self.feeds.open.items():
            if not feed.pending:
                continue
            if urgent and viewer != WATCHERS:
                self._send(viewer, frame(feed.take_delta()))
            elif not self._tick_due:
                self._tick_due = True
                self._ticker.after_tick(self._tick)

    def stop(self) -> None:
        """Send nothing more."""
        self._held_answers.clear()
        for by_outlet in list(self._guests.values()):
            for guest in [guest for guests in by_outlet.values() for guest in guests]:
                self.remove(guest)

    def _tick(self) -> None:
        self._tick_due = False
        for viewer, feed in self.feeds.open.items():
            if feed.pending:
                self._send(viewer, frame(feed.take_delta()))
        for outlet, answer in self._held_answers:
            outlet.deliver(answer)
        self._held_answers.clear()

    def _send_snapshots(self, guests: list[Guest]) -> None:
        alike: defaultdict[tuple[Outlet, int, bool], list[int]] = defaultdict(list)
        for guest in guests:
            assert guest.viewer is not None
            alike[guest.outlet, guest.viewer, guest.seat is not None].append(guest.member)
        for (outlet, viewer, seated), members in alike.items():
            outlet.deliver(
                Admit(members, viewer, frame(self.feeds.snapshot(self.feeds.feed(viewer), seated)))
            )

    def _send(self, viewer: int, data: bytes) -> None:
        for outlet in self._guests[viewer]:
            outlet.deliver(Frame(viewer, data))
