"""The only one that may add to a log. It goes round three steps: act, store, show."""

import asyncio
from collections import deque

from minerace.hosting.messages import Command, OwnerEnd
from minerace.hosting.owner.group_commit import LEASE_MS, GroupCommit, LeaseLost
from minerace.hosting.owner.hosted import Hosted, SlowStep
from minerace.rooms.people.moderation import Order
from minerace.runtime.alarm import Alarm
from minerace.runtime.clock import Clock
from minerace.runtime.tasks import Tasks
from minerace.store.contract import Append, Lease

_OUTAGE_MS = 1500  # Well over the time between renewals of a lease.


class Actor:
    """A resting actor that is told something enlists for a turn. Once that is shown it rests again, or takes
    a slow step and then another turn. So it never has two things under way, and needs no lock.

    If anything fails, the actor ends and a new one restores from the log: memory is never repaired.
    """

    def __init__(
        self,
        hosted: Hosted,
        lease: Lease,
        seq: int,
        claimed_at: int,
        clock: Clock,
        group_commit: GroupCommit,
        tasks: Tasks,
    ) -> None:
        self.hosted = hosted
        self.lease = lease
        self.seq = seq
        self.alive_at = claimed_at
        """When the store last confirmed the lease."""
        self.links: set[OwnerEnd] = set()
        self._clock = clock
        self._group_commit = group_commit
        self._tasks = tasks
        self._inbox: deque[tuple[int, OwnerEnd | None, Command | Order | None]] = deque()
        """Each with the time of its arrival."""
        self._alarm = Alarm(clock, self._wake)
        self._end: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._resting = False
        self._may_act = False
        """False while there are changes from outside a turn, which must be stored and shown first."""
        self._slow_task: asyncio.Task[None] | None = None
        self._acted_at = hosted.began_at
        self._made_up_to = 0

    def tell(self, link: OwnerEnd | None, command: Command | Order | None) -> None:
        self._inbox.append((self._clock.now(), link, command))
        self._wake()

    def detach(self, link: OwnerEnd) -> None:
        self.links.discard(link)
        self.tell(link, None)

    async def run(self) -> None:
        """Returns when what it hosts has ended. Cancelling it stops the actor."""
        self._group_commit.enlist(self)
        try:
            error = await self._end
            if isinstance(error, StopIteration):
                raise RuntimeError(error) from error  # Compiled, raising it would be taken for a return.
            if error:
                raise error
        finally:
            self._alarm.stop()
            if self._slow_task:
                self._slow_task.cancel()
                self._slow_task = None

    # The three steps. `GroupCommit` calls these.

    def take_turn(self, now: int) -> Append | None:
        if self._end.done():
            return None
        if self._may_act:
            if now - self.alive_at > LEASE_MS:
                raise LeaseLost
            self._act(now)
        if entry := self.hosted.take_entry():
            return Append(self.lease, self.seq + 1, *entry)
        self._show()
        return None

    def stored(self, asked_at: int) -> None:
        if not self._end.done():
            self.seq += 1
            self.alive_at = asked_at
            self._show()

    def fail(self, error: Exception) -> None:
        if not self._end.done():
            self._end.set_result(error)

    def _wake(self) -> None:
        if self._resting:
            self._resting = False
            self._group_commit.enlist(self)

    def _act(self, now: int) -> None:
        """Each command counts from when it arrived, so that waiting for a turn costs nobody time."""
        inbox, alarm = self._inbox, self._alarm
        while inbox:
            arrived, link, command = inbox[0]
            at = self._acted_at = arrived if arrived > self._acted_at else self._acted_at
            if at >= alarm.at and not self._advance(at):
                return
            inbox.popleft()
            if not self.hosted.handle(link, command, at):
                return
        if now >= alarm.at:
            self._acted_at = max(now, self._acted_at)
            self._advance(self._acted_at)

    def _advance(self, at: int) -> bool:
        self._alarm.expire()
        lost_ms = at - max(self.alive_at, self._made_up_to)
        if lost_ms <= _OUTAGE_MS:
            return self.hosted.advance(at, 0)
        self._made_up_to = at
        return self.hosted.advance(at, lost_ms)

    def _show(self) -> None:
        """All that has changed is stored by now, so nothing is shown that a crash could take back."""
        hosted = self.hosted
        if step := hosted.publish():
            self._may_act = False
            self._slow_task = self._tasks.spawn(self._take_slowly(step))
        elif hosted.ended:
            self._end.set_result(None)
        else:
            if hosted.due_at != self._alarm.at:
                self._alarm.set(hosted.due_at)
            self._may_act = self._resting = True
            if self._inbox or self._alarm.rang:
                self._wake()

    async def _take_slowly(self, step: SlowStep) -> None:
        try:
            finish = await step()
            now = self._clock.now()
            if now - self.alive_at > LEASE_MS:
                raise LeaseLost
            self._acted_at = max(now, self._acted_at)
            finish(self._acted_at)
        except Exception as error:
            self.fail(error)
        else:
            self._slow_task = None
            self._group_commit.enlist(self)
