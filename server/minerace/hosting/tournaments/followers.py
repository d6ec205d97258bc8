"""Who is connected to a tournament, and what they are sent: each change once a tick, in one frame for all."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from minerace.hosting.messages import Admit, Answer, Enter, Evict, Frame, OwnerEnd
from minerace.hosting.owner.ticker import Ticker
from minerace.hosting.tournaments.summons import Summons
from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import Reply, frame, reply_frame
from minerace.rooms.views.visibility import WATCHERS
from minerace.tournaments import views

_ASKERS = 0
"""The viewer of those who only have a request. It has no frames."""


class Follower(NamedTuple):
    link: OwnerEnd
    entry: Enter


class Followers:
    def __init__(self, ticker: Ticker, stored_view: Callable[[], views.View], no_show_ms: int) -> None:
        self.by_subscriber: dict[int, Follower] = {}
        self._ticker = ticker
        self._stored_view = stored_view
        self._shown: views.View | None = None
        self._snapshot = b""
        self._summons = Summons(no_show_ms)
        # Of this turn, and so perhaps not yet stored.
        self._newcomers: list[Follower] = []
        self._answers: list[tuple[OwnerEnd, Answer]] = []
        # Stored, and waiting for the tick.
        self._due_newcomers: list[Follower] = []
        self._due_answers: list[tuple[OwnerEnd, Answer]] = []
        self._changed = True
        self._tick_due = self._stopped = False

    def add(self, link: OwnerEnd, entry: Enter) -> None:
        follower = self.by_subscriber[entry.subscriber] = Follower(link, entry)
        self._summons.came(entry)
        self._newcomers.append(follower)

    def remove(self, link: OwnerEnd, subscriber: int | None, now: int) -> None:
        """One subscriber of this link has gone, or with None all of them."""
        for number in list(self.by_subscriber) if subscriber is None else [subscriber]:
            if (follower := self.by_subscriber.get(number)) and follower.link is link:
                del self.by_subscriber[number]
                self._summons.went(follower.entry, now)

    def answer(self, link: OwnerEnd, subscriber: int, request_id: int, reply: Reply) -> None:
        code = reply.code if isinstance(reply, Refusal) else None
        self._answers.append((link, Answer(subscriber, reply_frame(request_id, reply), code)))

    def publish(self, changed: bool) -> None:
        self._changed |= changed
        self._due_newcomers += self._newcomers
        self._due_answers += self._answers
        self._newcomers, self._answers = [], []
        if not self._tick_due and (changed or self._due_newcomers or self._due_answers):
            self._tick_due = True
            self._ticker.after_tick(self._tick)

    def summon(self, rooms: Mapping[str, str], now: int) -> int:
        """Send each of these players to their room. Returns when to ask again."""
        for summon in self._summons.due((it.entry for it in self.by_subscriber.values()), rooms, now):
            self.by_subscriber[summon.subscriber].link.deliver(summon)
        return self._summons.next_at

    def stop(self) -> None:
        self._stopped = True

    def dismiss(self) -> None:
        for link, entry in list(self.by_subscriber.values()):
            link.deliver(Evict(entry.subscriber, "closed"))

    def _tick(self) -> None:
        self._tick_due = False
        if self._stopped:
            return
        if self._changed:
            self._send_changes()
        newcomers, answers = self._due_newcomers, self._due_answers
        self._due_newcomers, self._due_answers = [], []
        self._admit([it for it in newcomers if self.by_subscriber.get(it.entry.subscriber) is it])
        for link, answer in answers:
            link.deliver(answer)

    def _send_changes(self) -> None:
        before, self._shown = self._shown, self._stored_view()
        self._changed, self._snapshot = False, b""
        if before and (delta := views.changes(before, self._shown)):
            data = frame({"t": "tournament_delta", **delta})
            for link in {follower.link for follower in self.by_subscriber.values()}:
                link.deliver(Frame(WATCHERS, data))

    def _admit(self, newcomers: list[Follower]) -> None:
        alike: defaultdict[tuple[OwnerEnd, bool], list[int]] = defaultdict(list)
        for link, entry in newcomers:
            alike[link, entry.way == "ask"].append(entry.subscriber)
        for (link, only_asks), subscribers in alike.items():
            if only_asks:
                link.deliver(Admit(subscribers, _ASKERS, b""))
            else:
                self._snapshot = self._snapshot or frame({"t": "tournament", "tournament": self._shown})
                link.deliver(Admit(subscribers, WATCHERS, self._snapshot))
