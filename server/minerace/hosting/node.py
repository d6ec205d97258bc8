"""One server process's share of the hosting: its parts, wired together, and their chores."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable
from functools import partial

from minerace.hosting.directory import ANNOUNCE_EVERY_S, Directory
from minerace.hosting.failover import Failover
from minerace.hosting.format_gate import FormatGate
from minerace.hosting.hub_registry import HubRegistry
from minerace.hosting.limits import Limits
from minerace.hosting.matchmaker import POLL_EVERY_S, Matchmaker
from minerace.hosting.owner import hosted_room
from minerace.hosting.owner.actor_registry import RENEW_EVERY_S, STOPPING, ActorRegistry, Restore
from minerace.hosting.owner.group_commit import LEASE_MS, GroupCommit
from minerace.hosting.owner.room_services import RoomServices
from minerace.hosting.owner.ticker import Ticker
from minerace.hosting.quotas import Quotas
from minerace.hosting.relay import CHECK_EVERY_S, RESUBSCRIBE_S, Relay
from minerace.hosting.tournaments import hosted_tournament, match_rooms
from minerace.protocol.refusals import UNAVAILABLE, Refusal
from minerace.rooms.people.moderation import Order
from minerace.rooms.play import boards
from minerace.rooms.room import Room
from minerace.rooms.state import LOG_KIND
from minerace.rules.daily.schedule import Schedule
from minerace.runtime import metrics
from minerace.runtime.clock import Clock
from minerace.runtime.process_pool import ProcessPool
from minerace.runtime.slow_lane import SlowLane
from minerace.runtime.tasks import Outages, Tasks
from minerace.store.archive import Archive
from minerace.store.contract import TIMEOUT_S, Held, Store
from minerace.store.earlier_games import count_earlier_games
from minerace.store.lifetimes import Lifetimes
from minerace.store.operator.orders import Orders
from minerace.store.rooms import Rooms
from minerace.store.tournaments import Tournaments
from minerace.store.upgrade import Upgrade
from minerace.tournaments.state import LOG_KIND as TOURNAMENT_KIND

_ADOPT_EVERY_S = 2.0
_WAKE_EVERY_S = 1.0
_WATCH_EVERY_S = 0.5
_UNSTORED_ROOM_S = 0.02
_LAG_PROBE_S = 0.25


class Node:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        lifetimes: Lifetimes,
        tick_ms: int | None,
        schedule: Schedule | None = None,
    ) -> None:
        self.id = secrets.token_hex(6)
        self.store = store
        self.outages = Outages()
        self.tasks = Tasks(self.outages)
        self.clock = Clock()
        self.archive = Archive(store, lifetimes, schedule)
        self.lifetimes = lifetimes
        self.rooms = Rooms(store, lifetimes)
        self.tournaments = Tournaments(store, self.rooms)
        self.pool = ProcessPool(self.tasks, limits.solver_seconds_per_minute, boards.__name__)
        self._group_commit = GroupCommit(store.logs, self.clock)
        self.slow_lane = SlowLane()
        self.quotas = Quotas(limits)
        self.room_services = RoomServices(
            self.clock,
            self.pool,
            self.slow_lane,
            self.quotas,
            self.archive,
            self.rooms,
            self.tournaments,
            Ticker(tick_ms),
            Ticker(tick_ms),
            limits.moves_per_game,
        )
        kinds: dict[str, Restore] = {
            LOG_KIND: partial(hosted_room.restore, self.room_services),
            TOURNAMENT_KIND: partial(hosted_tournament.restore, self.room_services),
        }
        self.actors = ActorRegistry(
            self.id, store.logs, kinds, limits.rooms, self.clock, self._group_commit, self.tasks, self.outages
        )
        self._relay = Relay(self.id, store.bus, self.actors, self.outages) if store.bus else None
        self.hubs = HubRegistry(self.actors, self._relay, self.tasks, self.outages)
        self.directory = Directory(self.id, store, self.actors, self.clock)
        self.matchmaker = Matchmaker(store.documents, self.open_room, self.clock)
        self.format = FormatGate(
            Upgrade(store, [partial(count_earlier_games, self.archive)]), self.clock, self.tasks
        )
        self._orders = Orders(store.documents)
        self.on_order: Callable[[Order], None] = lambda _: None
        """Lets the gateway apply an operator's order to its connections."""

    async def start(self) -> None:
        tasks = self.tasks
        metrics.TASKS.set_function(lambda: len(asyncio.all_tasks()))
        if self.store.check_can_serve:
            await self.store.check_can_serve()
        await self.clock.start(self.store)
        await self._watch_store()
        tasks.spawn(self._group_commit.run())
        if self._relay and self.store.bus:
            Failover(self.id, self.store.bus, self.actors, self._relay, self.directory, tasks).start()
            tasks.every(RESUBSCRIBE_S, self._relay.listen)
            tasks.spawn(self._relay.send_for_ever())
            tasks.every(CHECK_EVERY_S, self._relay.check_links)
            tasks.every(ANNOUNCE_EVERY_S, self.directory.announce)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._relay.subscribed.wait(), TIMEOUT_S)
        tasks.every(RENEW_EVERY_S, self.actors.renew_leases)
        tasks.every(_ADOPT_EVERY_S, self.actors.adopt_orphans)
        tasks.every(_WAKE_EVERY_S, self._wake_due)
        tasks.every(_WAKE_EVERY_S, self._open_days)
        tasks.every(match_rooms.REST_S, match_rooms.MatchRooms(self.actors, self.room_services).look)
        tasks.every(POLL_EVERY_S, self.matchmaker.poll)
        tasks.every(_WATCH_EVERY_S, self._watch_store)
        tasks.every(0, _measure_lag)

    async def stop(self) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_S + 0.5):
                await self.actors.hand_over()
                if self._relay:
                    await self._relay.flush()
        except TimeoutError:
            pass  # The leases will lapse by themselves.
        finally:
            await self.tasks.stop()

    async def open_room(self, room: Room, payer: str | None = None) -> Refusal | None:
        """Begin to host a new room, unless one with its id exists. Without a `payer`, the first to enter pays."""
        host = partial(hosted_room.host, self.room_services, room, payer)
        gives_up_at = time.monotonic() + LEASE_MS / 1000
        while isinstance(found := await self.actors.acquire(room.state.id, host), Held):
            # The node that is making it may die before it has stored anything. Then it is ours to make.
            if await self.store.logs.checkpoint(room.state.id):
                break
            if time.monotonic() > gives_up_at:
                return UNAVAILABLE
            await asyncio.sleep(_UNSTORED_ROOM_S)
        return found if isinstance(found, Refusal) else None

    async def _wake_due(self) -> None:
        for log, at in await self.rooms.wakeups.due(self.clock.now()):
            found = await self.actors.acquire(log)
            if not isinstance(found, Held) and found is not STOPPING:
                await self.rooms.wakeups.clear(log, at)

    async def _open_days(self) -> None:
        now = self.clock.now()
        await self.archive.daily.open_due(self.clock.date(now), now)

    async def _watch_store(self) -> None:
        await self.clock.sync(self.store, busy=any(self.actors))
        self.outages.answered()
        for order in await self._orders.news():
            self.on_order(order)
            for actor in self.actors:
                actor.tell(None, order)


async def _measure_lag() -> None:
    began = time.perf_counter()
    await asyncio.sleep(_LAG_PROBE_S)
    metrics.LOOP_LAG.observe(max(0.0, time.perf_counter() - began - _LAG_PROBE_S))
