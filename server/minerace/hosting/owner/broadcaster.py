"""Sending each participant what they may see: every frame is built once per viewer, whoever shares it."""

from collections import defaultdict
from dataclasses import dataclass

from minerace.hosting.messages import Admit, Answer, Frame, OwnerEnd
from minerace.hosting.owner.ticker import Ticker, crowd_work
from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import Reply, frame, reply_frame
from minerace.rooms.room import Room
from minerace.rooms.state import Person
from minerace.rooms.views.feeds import Feed, Feeds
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
    """A mover is answered at once. Watchers, and seats that see another's cells, get a delta at most once a
    board tick. A seat that has only news of others, such as their progress, waits for the longer tick, and so
    often gets it with the answer to its own next move.
    """

    def __init__(self, room: Room, ticker: Ticker, board_ticker: Ticker) -> None:
        self._room = room
        self._ticker = ticker
        self._board_ticker = board_ticker
        self.feeds = Feeds(room)
        self._participants: dict[int, dict[OwnerEnd, set[Participant]]] = {}
        self._held_answers: list[tuple[OwnerEnd, Answer]] = []
        self._tick_due = self._board_tick_due = False
        self._boards_rest_until = 0.0
        self._crowd = 0

    def admit(self, participants: list[Participant]) -> None:
        for participant in participants:
            participant.viewer = viewer_for(self._room, participant.person.player)
            self._count(1, shares_feed=participant.viewer in self._participants)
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
            del self._participants[viewer]
            self.feeds.close(viewer)
        self._count(-1, shares_feed=bool(by_link))

    def redraw_stale(self) -> None:
        for viewer, feed in self.feeds.open.items():
            if not feed.stale:
                continue
            feed.restart()
            if viewer == WATCHERS:
                snapshot = Frame(viewer, frame(self.feeds.snapshot(feed, seated=False)))
                for link in self._participants[viewer]:
                    link.deliver(snapshot)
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
        link, viewer = participant.link, participant.viewer
        code = reply.code if type(reply) is Refusal else None
        answer = Answer(participant.subscriber, reply_frame(request_id, reply), code)
        if shown_in_delta and viewer is not None and (feed := self.feeds.open[viewer]).pending:
            if viewer == WATCHERS:
                # One watcher's chat is no reason to write to the whole crowd ahead of its tick.
                self._held_answers.append((link, answer))
                return
            answer.delta, answer.viewer = frame(feed.take_delta()), viewer
            for other in self._participants[viewer]:
                if other is not link:
                    other.deliver(Frame(viewer, answer.delta))
        link.deliver(answer)

    def flush(self, urgent: bool) -> None:
        """See that every pending event goes out. If `urgent`, the seats wait for no tick."""
        if self._tick_due and self._board_tick_due and not urgent:
            return
        boards = []
        for feed in self.feeds.open.values():
            if not feed.pending:
                continue
            if urgent and feed.viewer != WATCHERS:
                self._send_delta(feed)
            elif feed.cells or feed.viewer == WATCHERS:
                boards.append(feed)
            elif not self._tick_due:
                self._tick_due = True
                self._ticker.after_tick(self._tick)
        if boards and not self._board_tick_due:
            if (now := self._board_ticker.now()) >= self._boards_rest_until:
                self._send_boards(boards, now)
            else:
                self._board_tick_due = True
                self._board_ticker.after_tick(self._board_tick)

    def stop(self) -> None:
        """Send nothing more."""
        self._held_answers.clear()
        for by_link in list(self._participants.values()):
            for participant in [
                participant for participants in by_link.values() for participant in participants
            ]:
                self.remove(participant)

    def _count(self, change: int, shares_feed: bool) -> None:
        self._ticker.add_work(change if shares_feed else 2 * change)
        if shares_feed:
            counted = crowd_work(self._crowd)
            self._crowd += change
            self._board_ticker.add_work(crowd_work(self._crowd) - counted)

    def _tick(self) -> None:
        self._tick_due = False
        for feed in self.feeds.open.values():
            if feed.pending and feed.viewer != WATCHERS:
                self._send_delta(feed)

    def _board_tick(self) -> None:
        self._board_tick_due = False
        feeds = self.feeds.open.values()
        boards = [feed for feed in feeds if feed.pending and (feed.cells or feed.viewer == WATCHERS)]
        self._send_boards(boards, self._board_ticker.now())

    def _send_boards(self, feeds: list[Feed], now: float) -> None:
        self._boards_rest_until = now + self._board_ticker.tick_s
        for feed in feeds:
            self._send_delta(feed)
        if self._held_answers:
            answers, self._held_answers = self._held_answers, []
            for link, answer in answers:
                link.deliver(answer)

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

    def _send_delta(self, feed: Feed) -> None:
        delta = Frame(feed.viewer, frame(feed.take_delta()))
        for link in self._participants[feed.viewer]:
            link.deliver(delta)
