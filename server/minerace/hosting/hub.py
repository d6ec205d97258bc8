"""A room's members on this node. The hub keeps them attached to the room's actor, wherever that moves."""

import asyncio
from collections.abc import Callable
from functools import partial

from minerace.hosting.crowd import Crowd
from minerace.hosting.member import Member
from minerace.hosting.messages import Admit, Answer, Ask, Delivery, Evict, Eviction, Exit, Frame, Link
from minerace.protocol.refusals import UNAVAILABLE, UNKNOWN_ROOM, Refusal
from minerace.protocol.requests import MoveRequest, RoomRequest
from minerace.protocol.wire import frame, reply_frame
from minerace.rooms.sight import WATCHERS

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
        self.link: Link | None = None
        self.members: dict[int, Member] = {}
        self.sought_at = float("-inf")
        self._seek = seek
        self._on_empty = on_empty
        self._seated: dict[int, list[Member]] = {}
        self._crowd = Crowd()
        self._outage: list[asyncio.TimerHandle] = []
        """The timers of the outage under way, from losing a link until hearing over the next."""
        self._told_waiting: set[Member] = set()
        self._refusing = False
        self._begin_outage()

    def enter(self, member: Member) -> None:
        self.members[member.entry.member] = member
        if self.link:
            self.link.send(member.entry)

    def ask(self, member: Member, request: RoomRequest) -> None:
        member.request = request
        if self._refusing:
            self._fail(member, UNAVAILABLE)
        elif self.link:
            self.link.send(Ask(member.entry.member, request))

    def exit(self, member: Member) -> None:
        if self.members.pop(member.entry.member, None) is None:
            return
        self._unplace(member)
        self._told_waiting.discard(member)
        if self.link:
            self.link.send(Exit(member.entry.member))
        if not self.members:
            self._end_outage()
            if self.link:
                self.link.close()
            self.link = None
            self._on_empty(self)

    def attach(self, link: Link) -> None:
        self.link = link
        for member in self.members.values():
            link.send(member.entry)
            if member.request:
                link.send(Ask(member.entry.member, member.request))

    def refuse(self, refusal: Refusal) -> None:
        """The room cannot be reached: for good if it is unknown, else for now."""
        if refusal is UNKNOWN_ROOM:
            for member in list(self.members.values()):
                self._evict(member, "closed", refusal)
            return
        self._refusing = True
        self._tell_waiting()
        for member in list(self.members.values()):
            self._fail(member, refusal)

    def deliver(self, delivery: Delivery) -> None:
        if isinstance(delivery, Answer):
            self._take_answer(delivery)
        elif isinstance(delivery, Frame):
            if delivery.viewer == WATCHERS:
                self._crowd.send(delivery.data)
            else:
                for member in self._seated.get(delivery.viewer, ()):
                    member.write(delivery.data)
        elif isinstance(delivery, Admit):
            self._end_outage()
            for member in [self.members[each] for each in delivery.members if each in self.members]:
                self._admit(member, delivery)
        elif isinstance(delivery, Evict):
            if evicted := self.members.get(delivery.member):
                reason = delivery.reason
                self._evict(evicted, reason, UNKNOWN_ROOM if reason == "closed" else _NOT_IN_ROOM)
        else:
            self._lose_link(delivery.failed)

    def _admit(self, member: Member, admit: Admit) -> None:
        self._unplace(member)
        member.admission = admit
        member.in_crowd = admit.viewer == WATCHERS
        if member.in_crowd:
            self._crowd.then(partial(self._place, member, admit))
        else:
            self._place(member, admit)

    def _place(self, member: Member, admit: Admit) -> None:
        if member.admission is not admit:
            return
        member.admission = None
        member.viewer = admit.viewer
        if member.in_crowd:
            self._crowd.add(member.entry.member, member.client.write_raw)
        else:
            self._seated.setdefault(admit.viewer, []).append(member)
        member.place.admitted(member)
        if member in self._told_waiting:
            self._told_waiting.remove(member)
            member.write(_BACK)
        member.write(admit.snapshot)

    def _unplace(self, member: Member) -> None:
        if member.viewer == WATCHERS:
            self._crowd.remove(member.entry.member)
        elif member.viewer is not None:
            self._seated[member.viewer].remove(member)
            if not self._seated[member.viewer]:
                del self._seated[member.viewer]
        member.viewer = member.admission = None
        member.in_crowd = False

    def _take_answer(self, answer: Answer) -> None:
        member = self.members.get(answer.member)
        if answer.delta:
            for other in self._seated.get(answer.viewer, ()):
                if other is not member:
                    other.write(answer.delta)
        if member is None:
            return
        if member.in_crowd:
            self._crowd.then(partial(self._answer, member, answer))
        else:
            self._answer(member, answer)

    def _answer(self, member: Member, answer: Answer) -> None:
        entry = member.entry
        if entry.member not in self.members:
            return
        if member.request is not None:
            member.request = None
        elif entry.request_id is not None:
            entry.request_id = None
            entry.invited &= entry.way == "watch"  # Coming back must not take a second seat.
            if answer.code:
                self.exit(member)
        else:
            return
        member.client.answered(answer.delta + answer.reply, answer.code)

    def _fail(self, member: Member, refusal: Refusal) -> None:
        if (request_id := member.awaited_id) is not None:
            self._answer(member, Answer(0, reply_frame(request_id, refusal), refusal.code))

    def _evict(self, member: Member, reason: Eviction, refusal: Refusal) -> None:
        request_id = member.awaited_id
        self.exit(member)
        member.place.evicted(member, reason)
        if request_id is not None:
            member.client.answered(reply_frame(request_id, refusal), refusal.code)

    def _lose_link(self, failed: bool) -> None:
        if self.link:
            self.link.close()
        self.link = None
        for member in self.members.values():
            self._unplace(member)
        self._crowd.drop_unsent()
        self._begin_outage()
        self._seek(self)
        if failed:
            self.refuse(UNAVAILABLE)
            return
        # A move can be sent again safely. Anything else may already have been done.
        for member in list(self.members.values()):
            if member.request and not isinstance(member.request, MoveRequest):
                self._fail(member, UNAVAILABLE)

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
        for member in self.members.values():
            if member.entry.request_id is None and member not in self._told_waiting:
                self._told_waiting.add(member)
                member.write(_WAITING)
