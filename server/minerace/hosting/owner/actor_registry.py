"""The logs that this node owns: claiming and restoring them, keeping their leases, and letting go."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass

from minerace.hosting.messages import Broken
from minerace.hosting.owner.actor import Actor
from minerace.hosting.owner.group_commit import LEASE_MS, GroupCommit, LeaseLost
from minerace.hosting.owner.hosted import Hosted
from minerace.protocol.refusals import UNAVAILABLE, UNKNOWN_ROOM, Refusal
from minerace.runtime import metrics
from minerace.runtime.clock import Clock
from minerace.runtime.tasks import Outages, Tasks
from minerace.store.contract import Append, Claimed, Held, Lease, Logs, StoreError, kind_of_log
from minerace.store.lifetimes import DAY_MS

logger = logging.getLogger(__name__)

RENEW_EVERY_S = 0.5
_RENEWALS_PER_CALL = 200
_FAULTY_KEPT_MS = 30 * DAY_MS
"""Time for an upgrade or a repair. With a lifetime, no node keeps adopting it."""
_FULL = Refusal("rate_limited", "The server has as many rooms open as it allows. Try again later.")
STOPPING = Refusal("unavailable", "This server is restarting. Try again in a moment.")
_FAULTY = Refusal("unavailable", "This room could not be opened. The server's log says why.")

Restore = Callable[[Claimed], Awaitable[Hosted]]


@dataclass
class _Opening:
    """A log that is claimed, and not yet restored."""

    lease: Lease
    seq: int
    alive_at: int


class ActorRegistry:
    def __init__(
        self,
        node: str,
        logs: Logs,
        kinds: Mapping[str, Restore],
        most: int,
        clock: Clock,
        group_commit: GroupCommit,
        tasks: Tasks,
        outages: Outages,
    ) -> None:
        """`kinds` restores each kind of log, by the tag of its checkpoint."""
        self._node = node
        self._logs = logs
        self._kinds = kinds
        self._most = most
        self._clock = clock
        self._group_commit = group_commit
        self._tasks = tasks
        self._outages = outages
        self._actors: dict[str, Actor] = {}
        self._running: dict[Actor, asyncio.Task[None]] = {}
        self._in_transit: dict[str, asyncio.Event] = {}
        """Logs being claimed or released. Two such calls for one log must not overlap."""
        self._opening: dict[str, _Opening] = {}
        self._stopping = False
        self.gone: set[str] = set()
        """Nodes whose leases need not be waited for."""
        metrics.ROOMS.set_function(lambda: len(self._actors))

    def __iter__(self) -> Iterator[Actor]:
        return iter(self._actors.values())

    def get(self, room_id: str) -> Actor | None:
        return self._actors.get(room_id)

    async def acquire(
        self, room_id: str, new: Callable[[], Awaitable[Hosted]] | None = None
    ) -> Actor | Held | Refusal:
        """The log's actor if this node has or can get it. `new` is used if the log does not exist."""
        while busy := self._in_transit.get(room_id):
            await busy.wait()
        if actor := self._actors.get(room_id):
            return actor
        if self._stopping:
            return STOPPING
        # Only new rooms are turned away: a game that a failed node leaves behind must go on.
        if new and len(self._actors) + len(self._in_transit) >= self._most:
            return _FULL
        lease = Lease(room_id, self._node, secrets.token_hex(8))
        with self._transit(room_id):
            asked_at = self._clock.now()
            claimed = await self._logs.claim(lease, LEASE_MS, create=new is not None, gone=self.gone)
            if not isinstance(claimed, Claimed):
                return claimed or UNKNOWN_ROOM
            opening = self._opening[room_id] = _Opening(lease, claimed.seq, asked_at)
            try:
                if new and not claimed.entries:
                    hosted = await new()
                    if not await self._begin_log(hosted, opening):
                        return UNAVAILABLE
                else:
                    hosted = await self._kinds[kind_of_log(claimed.entries)](claimed)
            except StoreError:
                raise
            except Exception:
                logger.exception("Room %s cannot be restored", room_id)
                await self._logs.release(lease, _FAULTY_KEPT_MS)
                return _FAULTY
            finally:
                del self._opening[room_id]
        actor = Actor(
            hosted, lease, opening.seq, opening.alive_at, self._clock, self._group_commit, self._tasks
        )
        self._actors[room_id] = actor
        self._running[actor] = self._tasks.spawn(self._host(actor))
        return actor

    async def renew_leases(self) -> None:
        clock = self._clock
        # An append renews as well, so a busy room needs nothing here.
        holders: list[Actor | _Opening] = [*self._actors.values(), *self._opening.values()]
        due = [actor for actor in holders if clock.now() - actor.alive_at > RENEW_EVERY_S * 800]
        for first in range(0, len(due), _RENEWALS_PER_CALL):
            actors = due[first : first + _RENEWALS_PER_CALL]
            asked_at = clock.now()
            try:
                renewed = await self._logs.renew([(actor.lease, actor.seq) for actor in actors], LEASE_MS)
            except StoreError:
                for actor in due[first:]:
                    self._abandon(actor, failed=True)
                raise
            for actor, held in zip(actors, renewed, strict=True):
                if held:
                    actor.alive_at = max(actor.alive_at, asked_at)
                else:
                    self._abandon(actor)

    async def adopt_orphans(self) -> bool:
        """Rooms whose node died with nobody left to ask for them: their rounds must still end and be ranked.

        It looks at a sample. True if that had any, so that another may have more.
        """
        orphans = await self._logs.orphans(set(self._actors), self.gone)
        for room_id in orphans:
            await self.acquire(room_id)
        return bool(orphans) and not self._stopping

    async def hand_over(self) -> None:
        """Let go of every room, so that other nodes need not wait for the leases to lapse."""
        self._stopping = True
        await asyncio.gather(
            *(self._release(actor, for_good=False) for actor in list(self._actors.values())),
            *(self._logs.release(opening.lease, None) for opening in self._opening.values()),
            return_exceptions=True,  # A lease that cannot be released lapses.
        )

    async def _begin_log(self, hosted: Hosted, opening: _Opening) -> bool:
        """Not left to the first turn: if that failed, its maker would be told that it does not exist."""
        entry, stored = hosted.take_entry(), False
        assert entry, "a new log begins with a checkpoint"
        try:
            (stored,) = await self._logs.append([Append(opening.lease, opening.seq + 1, *entry)], LEASE_MS)
        finally:
            if not stored:
                hosted.stop()
        opening.seq += 1
        return stored

    async def _host(self, actor: Actor) -> None:
        try:
            await actor.run()
        except LeaseLost:
            self._abandon(actor)
        except StoreError:
            self._abandon(actor, failed=True)
            raise
        except Exception:
            logger.exception("Room %s failed, and will be restored from its log", actor.lease.room)
            self._abandon(actor, failed=True)
        else:
            await self._release(actor, for_good=True)

    async def _release(self, actor: Actor, *, for_good: bool) -> None:
        if not self._halt(actor):
            return
        try:
            with self._transit(actor.lease.room):
                if for_good:
                    await actor.hosted.release(actor.lease)
                else:
                    await self._logs.release(actor.lease, None)
        except StoreError as error:
            self._outages.failed(error)
        _break_links(actor, failed=False)

    def _abandon(self, actor: Actor | _Opening, *, failed: bool = False) -> None:
        """One that is still being restored finds out at its first turn."""
        if isinstance(actor, Actor) and self._halt(actor):
            _break_links(actor, failed)

    def _halt(self, actor: Actor) -> bool:
        task = self._running.pop(actor, None)
        if task is None:
            return False
        del self._actors[actor.lease.room]
        actor.hosted.stop()
        if task is not asyncio.current_task():
            task.cancel()
        return True

    @contextlib.contextmanager
    def _transit(self, room_id: str) -> Iterator[None]:
        done = self._in_transit[room_id] = asyncio.Event()
        try:
            yield
        finally:
            del self._in_transit[room_id]
            done.set()


def _break_links(actor: Actor, failed: bool) -> None:
    for link in list(actor.links):
        link.deliver(Broken(failed))
