"""The one task that may change a room. Requests, arrivals and timers all pass through its inbox."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass

from msgspec.structs import replace

from minerace.hosting.audiences import Audiences
from minerace.hosting.clock import Clock
from minerace.hosting.commits import LEASE_MS, Commits
from minerace.hosting.guests import Guests
from minerace.hosting.messages import Ask, Command, Enter, Exit, Outlet
from minerace.hosting.ticker import Ticker
from minerace.hosting.workers import Workers
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Leave, Rename
from minerace.protocol.wire import Reply
from minerace.rooms import log, moderation, race_clock, requests, results, timers
from minerace.rooms.moderation import Order
from minerace.rooms.room import Room, Work
from minerace.store.archive import Archive
from minerace.store.contract import Append, Lease

logger = logging.getLogger(__name__)

_IDLE_MS = 10_000
_OUTAGE_MS = 1500  # Well over the time between renewals of a lease.
_RETRY_MS = 500
_NEVER = 2**62


class LeaseLost(Exception):
    """Another node may own the room, or the store has lost some of its log."""


@dataclass(frozen=True)
class Services:
    clock: Clock
    commits: Commits
    workers: Workers
    archive: Archive
    ticker: Ticker


class Actor:
    """If anything fails, the actor ends and a new one restores the room: memory is never repaired."""

    def __init__(self, room: Room, lease: Lease, seq: int, claimed_at: int, services: Services) -> None:
        self.room = room
        self.lease = lease
        self.seq = seq
        self.alive_at = claimed_at
        """When the store last confirmed the lease."""
        self.outlets: set[Outlet] = set()
        self.audiences = Audiences(room, services.ticker)
        self._guests = Guests(room, self.audiences)
        self._services = services
        self._loop = asyncio.get_running_loop()
        self._inbox: deque[tuple[Outlet, Command | None] | Order] = deque()
        self._wakeup: asyncio.Future[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._due_at = 0
        self._retry_at = 0
        self._made_up_to = 0
        self._deserted_at = claimed_at

    def tell(self, outlet: Outlet, command: Command) -> None:
        self._inbox.append((outlet, command))
        self._wake()

    def detach(self, outlet: Outlet) -> None:
        self.outlets.discard(outlet)
        self._inbox.append((outlet, None))
        self._wake()

    def obey(self, order: Order) -> None:
        self._inbox.append(order)
        self._wake()

    def dismiss_guests(self) -> None:
        assert self.room.closed
        self._guests.dismiss(self.room.closed)

    async def run(self) -> None:
        """Returns when the room has closed or is no longer needed in memory."""
        room, inbox = self.room, self._inbox
        try:
            await self._commit()
            while not room.closed:
                now = self._now()
                if now >= self._due_at:
                    if now >= self._idle_at() and not inbox:
                        timers.prepare_to_shelve(room)
                        return await self._commit()
                    await self._run_timers(now)
                elif not inbox:
                    self._wakeup = self._loop.create_future()
                    await self._wakeup
                    continue
                # A finished round is stored and ranked before anything can replace it.
                while inbox and not room.unsettled and not room.closed:
                    if slow := self._take_next(now):
                        await self._answer_slowly(*slow)
                        break
                await self._commit()
        finally:
            if self._alarm:
                self._alarm.cancel()

    def _take_next(self, now: int) -> tuple[Ask, Work] | None:
        item = self._inbox.popleft()
        if isinstance(item, Order):
            moderation.carry_out(self.room, item, now)
            return None
        outlet, command = item
        if isinstance(command, Ask):
            return self._ask(command, now)
        guests = self._guests
        if isinstance(command, Enter):
            guests.enter(outlet, command, now)
            return None
        leaving = (
            [guests.by_member.get(command.member)] if isinstance(command, Exit) else guests.by_member.values()
        )
        for guest in [guest for guest in leaving if guest and guest.outlet is outlet]:
            guests.exit(guest, now)
        self._deserted_at = now
        self.room.stirred = True
        return None

    def _ask(self, ask: Ask, now: int) -> tuple[Ask, Work] | None:
        guest, request = self._guests.by_member.get(ask.member), ask.request
        if guest is None:
            return None  # Evicted: its hub answers for us.
        reply = requests.handle(self.room, guest.person, guest.seat, request, now)
        if isinstance(reply, Work):
            return ask, reply
        self._guests.answer(guest, request.id, reply)
        if isinstance(request, Leave):
            self._guests.remove(guest)
        elif isinstance(request, Rename):
            guest.person = replace(guest.person, name=request.name)
        return None

    async def _answer_slowly(self, ask: Ask, work: Work) -> None:
        guest = self._guests.by_member[ask.member]
        await self._commit()  # Those earlier in the inbox need not wait for this.
        self._guests.answer(guest, ask.request.id, await self._do(work, guest.address))

    async def _do(self, work: Work, address: str) -> Reply:
        result = await self._services.workers.run(address, work.function, work.args, quick=work.quick)
        return result if isinstance(result, Refusal) else work.finish(result, self._now())

    async def _run_timers(self, now: int) -> None:
        if (lost_ms := now - max(self.alive_at, self._made_up_to)) > _OUTAGE_MS:
            race_clock.make_up_for_outage(self.room, lost_ms)
            self._made_up_to = now
        work = timers.advance(self.room, now)
        if work:  # A duel's board, charged to one of its players.
            reply = await self._do(work, next(iter(self._guests.by_member.values())).address)
            if isinstance(reply, Refusal) and reply.code == "no_board":
                self.room.closed = "no_board"
            elif isinstance(reply, Refusal):
                self._retry_at = self._now() + _RETRY_MS
        self._due_at = 0

    async def _commit(self) -> None:
        room = self.room
        while not room.closed:
            if entry := log.take_entry(room):
                asked_at = self._services.clock.now()
                if not await self._services.commits.append(Append(self.lease, self.seq + 1, *entry)):
                    raise LeaseLost
                self.seq += 1
                self.alive_at = asked_at
            if not room.unsettled:
                stirred = room.stirred
                self._guests.publish()  # Only now: show nothing that a crash could take back.
                if stirred or not self._due_at:
                    self._set_alarm()
                return
            await self._settle()

    async def _settle(self) -> None:
        result = results.result_of(self.room)
        results.mark_settled(self.room, await self._services.archive.settle(result))
        game = result.game
        won = sum(seat.status == "won" for seat in game.seats)
        logger.info(
            "Game %s: %s on %s, cleared by %d of %d", game.id, game.mode, game.board, won, len(game.seats)
        )

    def _now(self) -> int:
        now = self._services.clock.now()
        if now - self.alive_at > LEASE_MS:
            raise LeaseLost
        return max(now, self.room.state.at)

    def _idle_at(self) -> int:
        needed = self.outlets or not timers.can_be_shelved(self.room, self._deserted_at)
        return _NEVER if needed else self._deserted_at + _IDLE_MS

    def _set_alarm(self) -> None:
        due_at = max(min(timers.next_at(self.room) or _NEVER, self._idle_at()), self._retry_at)
        if due_at == self._due_at:
            return
        self._due_at = due_at
        self._ring()

    def _ring(self) -> None:
        """The loop's timer can be early by the shared clock, so this looks before it wakes the actor."""
        if self._alarm:
            self._alarm.cancel()
        wait_ms = self._due_at - self._services.clock.now()
        if wait_ms <= 0:
            self._wake()
        elif self._due_at != _NEVER:
            self._alarm = self._loop.call_later(wait_ms / 1000, self._ring)

    def _wake(self) -> None:
        if self._wakeup is not None and not self._wakeup.done():
            self._wakeup.set_result(None)
