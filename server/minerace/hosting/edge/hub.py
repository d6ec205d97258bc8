"""A room's subscribers on this node. The hub keeps them attached to the room's actor, wherever that moves."""

import asyncio
from collections.abc import Callable
from functools import partial

from minerace.hosting.edge.fanout import Fanout
from minerace.hosting.edge.subscriber import Subscriber
from minerace.hosting.messages import (
    Admit,
    Answer,
    Ask,
    Delivery,
    EdgeEnd,
    Evict,
    Eviction,
    Exit,
    Frame,
    Summon,
)
from minerace.protocol.refusals import UNAVAILABLE, UNKNOWN_ROOM, Refusal
from minerace.protocol.requests import MoveRequest, RoomRequest, TournamentOrder
from minerace.protocol.wire import frame, reply_frame
from minerace.rooms.views.visibility import WATCHERS

_TELL_AFTER_S = 0.5
# Longer than a lease, so that a request rides out a failover rather than being refused.
_HOLD_REQUESTS_S = 4.5
_WAITING = frame({"t": "status", "waiting": True})
_BACK = frame({"t": "status", "waiting": False})
_NOT_IN_ROOM = Refusal("not_allowed", "You are no longer in that room.")


class Hub:
    def __init__(self, room: str, seek: Callable[["Hub"], None], on_empty: Callable[["Hub"], None]) -> None:
        """`seek` must in time lead to `attach` or `refuse`."""
        self.room = room
        self.link: EdgeEnd | None = None
        self.subscribers: dict[int, Subscriber] = {}
        self.sought_at = float("-inf")
        self._seek = seek
        self._on_empty = on_empty
        self._seated: dict[int, list[Subscriber]] = {}
        self._fanout = Fanout()
        self._outage: list[asyncio.TimerHandle] = []
        """The timers of the outage under way, from losing a link until hearing over the next."""
        self._told_waiting: set[Subscriber] = set()
        self._refusing = False
        self._begin_outage()

    def enter(self, subscriber: Subscriber) -> None:
        self.subscribers[subscriber.entry.subscriber] = subscriber
        if self.link:
            self.link.send(subscriber.entry)

    def ask(self, subscriber: Subscriber, request: RoomRequest | TournamentOrder) -> None:
        subscriber.request = request
        if self._refusing:
            self._fail(subscriber, UNAVAILABLE)
        elif self.link:
            self.link.send(Ask(subscriber.entry.subscriber, request))

    def exit(self, subscriber: Subscriber) -> None:
        if self.subscribers.pop(subscriber.entry.subscriber, None) is None:
            return
        self._unsubscribe(subscriber)
        self._told_waiting.discard(subscriber)
        if self.link:
            self.link.send(Exit(subscriber.entry.subscriber))
        if not self.subscribers:
            self._end_outage()
            if self.link:
                self.link.close()
            self.link = None
            self._on_empty(self)

    def attach(self, link: EdgeEnd) -> None:
        self.link = link
        for subscriber in self.subscribers.values():
            link.send(subscriber.entry)
            if subscriber.request:
                link.send(Ask(subscriber.entry.subscriber, subscriber.request))

    def refuse(self, refusal: Refusal) -> None:
        """The room cannot be reached: for good if it is unknown, else for now."""
        if refusal is UNKNOWN_ROOM:
            for subscriber in list(self.subscribers.values()):
                self._evict(subscriber, "closed", refusal)
            return
        self._refusing = True
        self._tell_waiting()
        for subscriber in list(self.subscribers.values()):
            self._fail(subscriber, refusal)

    def deliver(self, delivery: Delivery) -> None:
        if type(delivery) is Answer:
            self._take_answer(delivery)
        elif isinstance(delivery, Frame):
            if delivery.viewer == WATCHERS:
                self._fanout.send(delivery.data)
            else:
                for subscriber in self._seated.get(delivery.viewer, ()):
                    subscriber.write(delivery.data)
        elif isinstance(delivery, Admit):
            self._end_outage()
            for subscriber in [
                self.subscribers[each] for each in delivery.subscribers if each in self.subscribers
            ]:
                self._admit(subscriber, delivery)
        elif isinstance(delivery, Evict):
            if evicted := self.subscribers.get(delivery.subscriber):
                reason = delivery.reason
                self._evict(evicted, reason, UNKNOWN_ROOM if reason == "closed" else _NOT_IN_ROOM)
        elif isinstance(delivery, Summon):
            if (summoned := self.subscribers.get(delivery.subscriber)) and summoned.on_summon:
                summoned.on_summon(delivery.room)
        else:
            self._lose_link(delivery.failed)

    def _admit(self, subscriber: Subscriber, admit: Admit) -> None:
        self._unsubscribe(subscriber)
        subscriber.admission = admit
        subscriber.in_fanout = admit.viewer == WATCHERS
        if subscriber.in_fanout:
            self._fanout.then(subscriber.entry.subscriber, partial(self._subscribe, subscriber, admit))
        else:
            self._subscribe(subscriber, admit)

    def _subscribe(self, subscriber: Subscriber, admit: Admit) -> None:
        if subscriber.admission is not admit:
            return
        subscriber.admission = None
        subscriber.viewer = admit.viewer
        if subscriber.in_fanout:
            self._fanout.add(subscriber.entry.subscriber, subscriber.client.write_raw)
        else:
            self._seated.setdefault(admit.viewer, []).append(subscriber)
        subscriber.membership.admitted(subscriber)
        if subscriber in self._told_waiting:
            self._told_waiting.remove(subscriber)
            subscriber.write(_BACK)
        subscriber.write(admit.snapshot)

    def _unsubscribe(self, subscriber: Subscriber) -> None:
        if subscriber.viewer == WATCHERS:
            self._fanout.remove(subscriber.entry.subscriber)
        elif subscriber.viewer is not None:
            self._seated[subscriber.viewer].remove(subscriber)
            if not self._seated[subscriber.viewer]:
                del self._seated[subscriber.viewer]
        subscriber.viewer = subscriber.admission = None
        subscriber.in_fanout = False

    def _take_answer(self, answer: Answer) -> None:
        subscriber = self.subscribers.get(answer.subscriber)
        if answer.delta:
            for other in self._seated.get(answer.viewer, ()):
                if other is not subscriber:
                    other.write(answer.delta)
        if subscriber is None:
            return
        if subscriber.in_fanout:
            self._fanout.then(subscriber.entry.subscriber, partial(self._answer, subscriber, answer))
        else:
            self._answer(subscriber, answer)

    def _answer(self, subscriber: Subscriber, answer: Answer) -> None:
        entry = subscriber.entry
        if entry.subscriber not in self.subscribers:
            return
        if subscriber.request is not None:
            subscriber.request = None
        elif entry.request_id is not None:
            entry.request_id = None
            entry.invited &= entry.way == "watch"  # Coming back must not take a second seat.
            if answer.code:
                self.exit(subscriber)
        else:
            return
        subscriber.client.answered(answer.delta + answer.reply, answer.code)

    def _fail(self, subscriber: Subscriber, refusal: Refusal) -> None:
        if (request_id := subscriber.awaited_id) is not None:
            self._answer(subscriber, Answer(0, reply_frame(request_id, refusal), refusal.code))

    def _evict(self, subscriber: Subscriber, reason: Eviction, refusal: Refusal) -> None:
        request_id = subscriber.awaited_id
        self.exit(subscriber)
        subscriber.membership.evicted(subscriber, reason)
        if request_id is not None:
            subscriber.client.answered(reply_frame(request_id, refusal), refusal.code)

    def _lose_link(self, failed: bool) -> None:
        if self.link:
            self.link.close()
        self.link = None
        for subscriber in self.subscribers.values():
            self._unsubscribe(subscriber)
        self._fanout.drop_unsent()
        self._begin_outage()
        self._seek(self)
        if failed:
            self.refuse(UNAVAILABLE)
            return
        # A move can be sent again safely. Anything else may already have been done.
        for subscriber in list(self.subscribers.values()):
            if subscriber.request and not isinstance(subscriber.request, MoveRequest):
                self._fail(subscriber, UNAVAILABLE)

    def _begin_outage(self) -> None:
        if not self._outage:
            later = asyncio.get_running_loop().call_later
            self._outage = [later(_TELL_AFTER_S, self._tell_waiting), later(_HOLD_REQUESTS_S, self._give_up)]

    def _give_up(self) -> None:
        self._outage = []  # So that the timers start again, for whoever comes next.
        self._lose_link(failed=True)

    def _end_outage(self) -> None:
        for timer in self._outage:
            timer.cancel()
        self._outage = []
        self._refusing = False

    def _tell_waiting(self) -> None:
        for subscriber in self.subscribers.values():
            if subscriber.on_summon:
                continue  # `status` is about the connection's room, which a tournament's outage does not stop.
            if subscriber.entry.request_id is None and subscriber not in self._told_waiting:
                self._told_waiting.add(subscriber)
                subscriber.write(_WAITING)
