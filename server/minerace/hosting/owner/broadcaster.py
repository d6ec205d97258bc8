"""Sending each participant what they may see: every frame is built once per viewer, whoever shares it."""

from collections import defaultdict
from dataclasses import dataclass

from minerace.hosting.messages import Admit, Answer, Frame, OwnerEnd
from minerace.hosting.owner.ticker import Ticker
from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import Reply, frame, reply_frame
from minerace.rooms.room import Room
from minerace.rooms.state import Person
from minerace.rooms.views.feeds import Feeds
from minerace.rooms.views.visibility import WATCHERS, viewer_for


@dataclass(slots=True, eq=False)
class Participant:
    link: OwnerEnd
    subscriber: int
    person: Person
    address: str
    since: int
    seat: int | None = None
    viewer: int | None = None
    """Whose feed this participant gets. None until the first snapshot."""


class Broadcaster:
    def __init__(self, room: Room, ticker: Ticker) -> None:
        self._room = room
        self._ticker = ticker
        self.feeds = Feeds(room)
        self._participants: dict[int, dict[OwnerEnd, set[Participant]]] = {}
        self._held_answers: list[tuple[OwnerEnd, Answer]] = []
        self._tick_due = False

    def admit(self, participants: list[Participant]) -> None:
        for participant in participants:
            participant.viewer = viewer_for(self._room, participant.person.player)
            self._ticker.work += 1 if participant.viewer in self._participants else 2
            self._participants.setdefault(participant.viewer, {}).setdefault(participant.link, set()).add(
                participant
            )
        self._send_snapshots(participants)

    def remove(self, participant: Participant) -> None:
        viewer, participant.viewer = participant.viewer, None
        if viewer is None:
            return
        by_link = self._participants[viewer]
        by_link[participant.link].remove(participant)
        if not by_link[participant.link]:
            del by_link[participant.link]
        if not by_link:
            del self._participants[viewer], self.feeds.open[viewer]
        self._ticker.work -= 1 if by_link else 2

    def redraw_stale(self) -> None:
        for viewer, feed in self.feeds.open.items():
            if not feed.stale:
                continue
            feed.restart()
            if viewer == WATCHERS:
                self._send(viewer, frame(self.feeds.snapshot(feed, seated=False)))
            else:
                self._send_snapshots(
                    [
                        participant
                        for participants in self._participants[viewer].values()
                        for participant in participants
                    ]
                )

    def answer(self, participant: Participant, request_id: int, reply: Reply, shown_in_delta: bool) -> None:
        """Reply to a request, after whatever shows its effect."""
        code = reply.code if isinstance(reply, Refusal) else None
        answer = Answer(participant.subscriber, reply_frame(request_id, reply), code)
        feed = (
            self.feeds.open[participant.viewer] if shown_in_delta and participant.viewer is not None else None
        )
        if feed is not None and feed.pending:
            if feed.viewer == WATCHERS:
                # One watcher's chat is no reason to write to the whole crowd ahead of its tick.
                self._held_answers.append((participant.link, answer))
                return
            answer.delta, answer.viewer = frame(feed.take_delta()), feed.viewer
            for link in self._participants[feed.viewer]:
                if link is not participant.link:
                    link.deliver(Frame(feed.viewer, answer.delta))
        participant.link.deliver(answer)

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
        for by_link in list(self._participants.values()):
            for participant in [
                participant for participants in by_link.values() for participant in participants
            ]:
                self.remove(participant)

    def _tick(self) -> None:
        self._tick_due = False
        for viewer, feed in self.feeds.open.items():
            if feed.pending:
                self._send(viewer, frame(feed.take_delta()))
        for link, answer in self._held_answers:
            link.deliver(answer)
        self._held_answers.clear()

    def _send_snapshots(self, participants: list[Participant]) -> None:
        alike: defaultdict[tuple[OwnerEnd, int, bool], list[int]] = defaultdict(list)
        for participant in participants:
            assert participant.viewer is not None
            alike[participant.link, participant.viewer, participant.seat is not None].append(
                participant.subscriber
            )
        for (link, viewer, seated), subscribers in alike.items():
            link.deliver(
                Admit(subscribers, viewer, frame(self.feeds.snapshot(self.feeds.feed(viewer), seated)))
            )

    def _send(self, viewer: int, data: bytes) -> None:
        for link in self._participants[viewer]:
            link.deliver(Frame(viewer, data))
