"""The only one that may change a room. It goes round three steps: act, store, show."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from minerace.hosting.messages import Ask, Command, Enter, OwnerEnd
from minerace.hosting.owner.broadcaster import Broadcaster, Participant
from minerace.hosting.owner.group_commit import LEASE_MS, GroupCommit, LeaseLost
from minerace.hosting.owner.presence import Presence
from minerace.hosting.owner.ticker import Ticker
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Leave, Rename
from minerace.protocol.wire import Reply
from minerace.rooms import log, moderation, requests, results, timers
from minerace.rooms.moderation import Order
from minerace.rooms.play import race_clock
from minerace.rooms.room import Room, Work
from minerace.runtime.alarm import NEVER, Alarm
from minerace.runtime.clock import Clock
from minerace.runtime.process_pool import ProcessPool
from minerace.runtime.tasks import Tasks
from minerace.store.archive import Archive
from minerace.store.contract import Append, Lease

logger = logging.getLogger(__name__)

_IDLE_MS = 10_000
_OUTAGE_MS = 1500  # Well over the time between renewals of a lease.
_RETRY_MS = 500

_SlowStep = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Services:
    clock: Clock
    group_commit: GroupCommit
    pool: ProcessPool
    archive: Archive
    ticker: Ticker
    tasks: Tasks


class Actor:
    """A resting actor that is told something enlists for a turn. Once that is shown it rests again, or takes
    a slow step and then another turn. So it never has two things under way, and needs no lock.

    If anything fails, the actor ends and a new one restores the room: memory is never repaired.
    """

    def __init__(self, room: Room, lease: Lease, seq: int, claimed_at: int, services: Services) -> None:
        self.room = room
        self.lease = lease
        self.seq = seq
        self.alive_at = claimed_at
        """When the store last confirmed the lease."""
        self.links: set[OwnerEnd] = set()
        self.broadcaster = Broadcaster(room, services.ticker)
        self._presence = Presence(room, self.broadcaster)
        self._services = services
        self._inbox: deque[tuple[int, OwnerEnd | None, Command | Order | None]] = deque()
        """When each arrived, and from where: an order has no link. No command means the link's end."""
        self._alarm = Alarm(services.clock, self._wake)
        self._end: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._resting = False
        self._may_act = False
        """False while the room has changes from outside a turn, which must be stored and shown first."""
        self._next_slow: _SlowStep | None = None
        self._slow_task: asyncio.Task[None] | None = None
        self._unloading = False
        self._acted_at = room.state.at
        self._retry_at = 0
        self._made_up_to = 0
        self._deserted_at = claimed_at

    def tell(self, link: OwnerEnd, command: Command) -> None:
        self._inbox.append((self._services.clock.now(), link, command))
        self._wake()

    def detach(self, link: OwnerEnd) -> None:
        self.links.discard(link)
        self._inbox.append((self._services.clock.now(), link, None))
        self._wake()

    def obey(self, order: Order) -> None:
        self._inbox.append((self._services.clock.now(), None, order))
        self._wake()

    def dismiss(self) -> None:
        assert self.room.closed
        self._presence.dismiss(self.room.closed)

    async def run(self) -> None:
        """Returns when the room has closed or is no longer needed in memory. Cancelling it stops the actor."""
        self._services.group_commit.enlist(self)
        try:
            if error := await self._end:
                raise error
        finally:
            self._alarm.stop()
            self._next_slow = None
            if self._slow_task:
                self._slow_task.cancel()
                self._slow_task = None

    # The three steps. `GroupCommit` calls these.

    def take_turn(self, now: int) -> Append | None:
        room = self.room
        if self._end.done():
            return None
        if self._may_act:
            self._check_lease(now)
            self._act(now)
        if room.closed:
            self._end.set_result(None)
        elif entry := log.take_entry(room):
            return Append(self.lease, self.seq + 1, *entry)
        else:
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
            self._services.group_commit.enlist(self)

    def _act(self, now: int) -> None:
        """Each command counts from when it arrived, so that waiting for a turn costs nobody time."""
        room, inbox = self.room, self._inbox
        while inbox:
            arrived, link, command = inbox[0]
            if not self._advance_to(arrived):
                return
            inbox.popleft()
            at = self._acted_at
            if isinstance(command, Ask):
                self._ask(command, at)
            elif isinstance(command, Order):
                moderation.carry_out(room, command, at)
            elif isinstance(command, Enter):
                assert link is not None
                self._presence.enter(link, command, at)
            else:
                assert link is not None
                self._presence.exit_from(link, command.subscriber if command else None, at)
                self._deserted_at = at
        if now >= self._alarm.at:
            self._advance_to(now)

    def _advance_to(self, at: int) -> bool:
        """Run the timers that are due by then. False if nothing more can be done in this turn."""
        if at > self._acted_at:
            self._acted_at = at
        if self._acted_at >= self._alarm.at and not self._held_up():
            self._run_timers(self._acted_at)
        return not self._held_up()

    def _held_up(self) -> bool:
        # A finished round is stored and ranked before anything can replace it.
        return bool(self._next_slow or self.room.closed) or self.room.unsettled

    def _show(self) -> None:
        """All that has changed is stored by now, so nothing is shown that a crash could take back."""
        room = self.room
        if room.unsettled:
            self._go_slowly(self._settle)
            return
        view_dirty = room.view_dirty
        self._presence.publish()
        if view_dirty or self._alarm.rang:
            self._alarm.set(max(min(timers.next_at(room) or NEVER, self._idle_at()), self._retry_at))
        if self._unloading:
            self._end.set_result(None)
        elif self._next_slow:
            step, self._next_slow = self._next_slow, None
            self._go_slowly(step)
        else:
            self._may_act = self._resting = True
            if self._inbox or self._alarm.rang:
                self._wake()

    def _ask(self, ask: Ask, now: int) -> None:
        participant, request = self._presence.by_subscriber.get(ask.subscriber), ask.request
        if participant is None:
            return  # Evicted: its hub answers for us.
        reply = requests.handle(self.room, participant.person, participant.seat, request, now)
        if isinstance(reply, Work):
            self._next_slow = partial(self._answer_slowly, participant, request.id, reply)
            return
        self._presence.answer(participant, request.id, reply)
        if type(request) is Leave:
            self._presence.remove(participant)
        elif type(request) is Rename:
            participant.person = replace(participant.person, name=request.name)

    def _run_timers(self, now: int) -> None:
        room = self.room
        self._alarm.expire()
        if now >= self._idle_at() and not self._inbox:
            timers.prepare_to_unload(room)
            self._unloading = True
            return
        if (lost_ms := now - max(self.alive_at, self._made_up_to)) > _OUTAGE_MS:
            race_clock.make_up_for_outage(room, lost_ms)
            self._made_up_to = now
        if work := timers.advance(room, now):
            address = next(iter(self._presence.by_subscriber.values())).address
            self._next_slow = partial(self._start_duel, work, address)

    def _check_lease(self, now: int) -> None:
        if now - self.alive_at > LEASE_MS:
            raise LeaseLost

    def _idle_at(self) -> int:
        needed = self.links or not timers.can_unload(self.room, self._deserted_at)
        return NEVER if needed else self._deserted_at + _IDLE_MS

    # Slow steps wait for a worker or the archive. The inbox waits with them.

    def _go_slowly(self, step: _SlowStep) -> None:
        self._may_act = False
        self._slow_task = self._services.tasks.spawn(self._take_slow(step))

    async def _take_slow(self, step: _SlowStep) -> None:
        try:
            await step()
        except Exception as error:
            self.fail(error)
        else:
            self._slow_task = None
            self._services.group_commit.enlist(self)

    async def _answer_slowly(self, participant: Participant, request_id: int, work: Work) -> None:
        self._presence.answer(participant, request_id, await self._do(work, participant.address))

    async def _start_duel(self, work: Work, address: str) -> None:
        reply = await self._do(work, address)
        if isinstance(reply, Refusal) and reply.code == "no_board":
            self.room.closed = "no_board"
        elif isinstance(reply, Refusal):
            self._retry_at = self._services.clock.now() + _RETRY_MS

    async def _do(self, work: Work, address: str) -> Reply:
        result = await self._services.pool.run(address, work.function, work.args, quick=work.quick)
        if isinstance(result, Refusal):
            return result
        self._check_lease(now := self._services.clock.now())
        self._acted_at = max(now, self._acted_at)
        return work.finish(result, self._acted_at)

    async def _settle(self) -> None:
        result = results.result_of(self.room)
        results.mark_settled(self.room, await self._services.archive.settle(result))
        game = result.game
        won = sum(seat.status == "won" for seat in game.seats)
        logger.info(
            "Game %s: %s on %s, cleared by %d of %d", game.id, game.mode, game.board, won, len(game.seats)
        )
