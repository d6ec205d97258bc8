"""What a chaos run plays on: two nodes and a store of each kind, with the faults that it can suffer."""

import asyncio
import contextlib
import itertools
import signal

import psutil
import redis as redis_py

from tests.faults.clocks import FakeClock
from tests.releases.checkouts import unpack
from tests.support.daily import midday_options
from tests.support.processes import Redis, Server
from tests.support.proxy import Proxy
from tests.support.redis_setups import Cluster, Sentinel

FREEZE_S, OUTAGE_S = 4.0, 2.5
_CLOCK_STEPS_S = (-3600, -5, 0, 5, 3600)


class RoundRobin(Proxy):
    """Sends each new connection to the next node, dead or alive."""

    def __init__(self, ports):
        self._ports = itertools.cycle(ports)
        super().__init__(None)

    target_port = property(lambda self: next(self._ports), lambda *_: None)


class Deployment:
    """A fault is a method that takes the node to hit. It awaits `settled` wherever play must go on first."""

    first = ()
    """Faults that come once, before the others."""
    faults = ("kill_node", "freeze_node", "stop_node", "kill_workers", "cut_clients")
    options = ()

    def __init__(self, folder, chance, settled):
        self.folder, self.chance, self.settled = folder, chance, settled

    async def start_store(self, stack):
        """Returns the address that each node is to use."""
        raise NotImplementedError

    def node(self, url):
        return Server(self.folder, *midday_options(), *self.options, redis=url)

    @contextlib.asynccontextmanager
    async def running(self):
        async with contextlib.AsyncExitStack() as stack:
            self.nodes = [self.node(url) for url in await self.start_store(stack)]
            for node in self.nodes:
                await asyncio.to_thread(node.start)
                stack.push_async_callback(asyncio.to_thread, node.stop)
            self.front = await stack.enter_async_context(RoundRobin([node.port for node in self.nodes]))
            yield
        for node in self.nodes:
            assert "Traceback" not in node.log(), node.log()

    async def busiest(self):
        rooms = [(await asyncio.to_thread(node.metrics))["minerace_rooms"] for node in self.nodes]
        return self.nodes[rooms.index(max(rooms))]

    async def kill_node(self, node):
        node.kill()
        await self._start_when_settled(node)

    async def freeze_node(self, node):
        await _suspend(node, FREEZE_S)

    async def stop_node(self, node):
        node.signal(signal.SIGTERM)
        assert await asyncio.to_thread(node.popen.wait) == 0
        await self._start_when_settled(node)

    async def kill_workers(self, _):
        for node in self.nodes:
            for worker in psutil.Process(node.popen.pid).children():
                with contextlib.suppress(psutil.NoSuchProcess):
                    worker.kill()

    async def cut_clients(self, _):
        await self.front.cut()

    async def _start_when_settled(self, node):
        await self.settled()  # So that it is the survivor who recovers.
        await asyncio.to_thread(node.start)


class OneRedis(Deployment):
    """Each node reaches it by a link of its own."""

    faults = (*Deployment.faults, "kill_redis", "freeze_redis", "fill_redis", "partition", "step_clock")

    async def start_store(self, stack):
        self.clock = FakeClock(self.folder)
        self.redis = Redis(self.folder / "redis")
        self.redis.env = self.clock.redis_env
        stack.enter_context(self.redis)
        self.links = [await stack.enter_async_context(Proxy(self.redis.port)) for _ in range(2)]
        return [f"redis://127.0.0.1:{link.port}/0" for link in self.links]

    async def kill_redis(self, _):
        self.redis.kill()
        await asyncio.to_thread(self.redis.start)

    async def freeze_redis(self, _):
        await _suspend(self.redis, OUTAGE_S)

    async def fill_redis(self, _):
        with redis_py.Redis(port=self.redis.port) as client:
            client.config_set("maxmemory", 1)
            await asyncio.sleep(OUTAGE_S)
            client.config_set("maxmemory", 0)

    async def partition(self, node):
        """One direction or both fall silent. What was sent meanwhile arrives late, or is lost."""
        link = self.links[self.nodes.index(node)]
        for direction in self.chance.sample([link.upstream, link.downstream], self.chance.randint(1, 2)):
            direction.clear()
        await asyncio.sleep(FREEZE_S)
        if self.chance.random() < 0.5:
            await link.cut()
        link.mend()

    async def step_clock(self, _):
        self.clock.set(self.chance.choice([step for step in _CLOCK_STEPS_S if step != self.clock.ahead_s]))
        await asyncio.sleep(1)  # Nodes read the store's clock twice a second.


class Upgrading(OneRedis):
    """It begins with both nodes on the first release. What needs format 2 joins in a minute after they go."""

    first = ("upgrade_node", "kill_node", "upgrade_node")

    def node(self, url):
        node = Server(self.folder, redis=url)
        node.env = unpack(1, self.folder / "released")
        node.upgraded_options = super().node(url).options
        return node

    async def upgrade_node(self, _):
        node = next(node for node in self.nodes if node.env)
        node.env, node.options = {}, node.upgraded_options
        await self.stop_node(node)


class Replicated(Deployment):
    """A primary that dies may take with it what no replica had, so the nodes wait for one."""

    options = ("--wait-for-replica",)

    async def kill_primary(self, _):
        dead = await asyncio.to_thread(self.store.kill_primary, *self.somewhere())
        await asyncio.to_thread(self.store.revive, dead)

    async def fail_over(self, _):
        await asyncio.to_thread(self.store.fail_over, *self.somewhere())


class WithSentinel(Replicated):
    faults = ("kill_node", "freeze_node", "kill_primary", "fail_over")

    async def start_store(self, stack):
        self.store = stack.enter_context(Sentinel(self.folder / "redis"))
        return [self.store.url] * 2

    def somewhere(self):
        return ()


class OnCluster(Replicated):
    faults = (*WithSentinel.faults, "move_slot")

    async def start_store(self, stack):
        self.store = stack.enter_context(Cluster(self.folder / "redis", replicas=1))
        return [self.store.url] * 2

    def somewhere(self):
        """The slot of a room in play, of a node's channel, or of what else is stored."""
        lists = [("KEYS", "*:lease"), ("PUBSUB", "SHARDCHANNELS"), ("KEYS", "*")]
        for listing in self.chance.sample(lists, len(lists)):
            if names := [name for primary in self.store.primaries for name in primary.call(*listing)]:
                return (self.store.slot_of(self.chance.choice(sorted(names)).decode()),)
        raise AssertionError("the cluster is empty")

    async def move_slot(self, _):
        await asyncio.to_thread(self.store.move_slot, *self.somewhere())


async def _suspend(process, seconds):
    process.signal(signal.SIGSTOP)
    await asyncio.sleep(seconds)
    process.signal(signal.SIGCONT)


DEPLOYMENTS = {
    "redis": OneRedis,
    "upgrade": Upgrading,
    "sentinel": WithSentinel,
    "cluster": OnCluster,
}
