"""Nodes die at generated writes to a real store. They run in this process, so that a death costs milliseconds.

A run has some 20 deaths. TEST_CRASH_RUNS asks for more runs.
"""

import asyncio
import contextlib
import dataclasses
import itertools
import math
import os
import socket
from functools import partial

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from minerace.cli.storage import Location
from minerace.gateway.access import Access, Exposure
from minerace.gateway.server import Gateway
from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.store.archive import Archive
from minerace.store.contract import Claimed
from minerace.store.lifetimes import Lifetimes
from minerace_client import connect
from tests.support.tournaments import has_later_name, play_through

RUNS = int(os.environ.get("TEST_CRASH_RUNS", "2"))
NEVER = math.inf, False
NAMES = "Ada", "Bob", "Cy", "Di", "Ed"
WRITES = {"claim", "append", "put", "swap", "keep", "set"}


class InlinePool:
    """A worker process takes longer to start than these nodes live."""

    def __init__(self, *_):
        pass

    async def run(self, _address, function, args, quick):
        return function(*args)


class Fuse:
    """Lets so many writes through, and then nothing. The one that blows it is made only if it `lands`."""

    def __init__(self, writes, lands):
        self.writes, self.lands = writes, lands
        self.blown = asyncio.Event()
        self.leases = []

    def around(self, store):
        parts = {name: Fused(self, getattr(store, name)) for name in ("logs", "documents", "rankings")}
        return dataclasses.replace(store, **parts)

    async def call(self, name, method, *args, **options):
        if self.blown.is_set():
            await asyncio.Future()
        only_moves = name == "append" and not any(item.checkpoint for item in args[0])
        self.writes -= name in WRITES and not only_moves
        last = self.writes < 0
        if not last or self.lands:
            result = await method(*args, **options)
            if isinstance(result, Claimed):
                self.leases.append(args[0])
        if last:
            self.blown.set()
            await asyncio.Future()
        return result


class Fused:
    def __init__(self, fuse, part):
        self.fuse, self.part = fuse, part

    def __getattr__(self, name):
        found = getattr(self.part, name)
        return partial(self.fuse.call, name, found) if callable(found) else found


@contextlib.asynccontextmanager
async def node_on(store, listener, fuse):
    """It ends with no handing over. Its leases then lapse at once, to save waiting for that."""
    limits = Limits().lifted()
    node = Node(fuse.around(store), limits, Lifetimes(), tick_ms=5)
    gateway = Gateway(node, Access(Exposure(), limits, b""), limits, lambda *_: None, {})
    writes, fuse.writes = fuse.writes, math.inf
    await node.start()
    await gateway.start(listener.dup())
    fuse.writes = writes
    try:
        yield
    finally:
        fuse.blown.set()
        gateway.stop_serving()
        await gateway.drop_connections()
        await node.tasks.stop()
        for lease in fuse.leases:
            await store.logs.release(lease, None)


async def serve(store, listener, fuses):
    for fuse in fuses:
        async with node_on(store, listener, fuse):
            await fuse.blown.wait()


async def decisions_seen(client, seen):
    async for _ in client.updates():
        for match in client.tournament.matches if client.in_tournament else ():
            seen |= {(match.round, match.position, *match.games, match.winner)} if match.winner else set()


async def end(tasks):
    """Raises what any of them raised."""
    for task in tasks:
        task.cancel()
    for task in tasks:
        with contextlib.suppress(asyncio.CancelledError):
            await task


async def run_tournament(location, deaths, best_of):
    first, *fuses, last = (Fuse(*death) for death in [NEVER, *deaths[1:], NEVER])
    async with contextlib.AsyncExitStack() as stack, asyncio.timeout(60):
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        store = await stack.enter_async_context(location.open(serving=True))
        tasks = [asyncio.create_task(serve(store, listener, [first, *fuses, last]))]
        stack.push_async_callback(end, tasks)
        url = f"127.0.0.1:{listener.getsockname()[1]}"
        clients = [await stack.enter_async_context(connect(url, name=name)) for name in NAMES]
        made = await clients[0].create_tournament("8x8/10", best_of=best_of, countdown_ms=0, break_ms=0)
        first.writes, first.lands = deaths[0]
        seen = set()
        tasks += [asyncio.create_task(decisions_seen(client, seen)) for client in clients]
        for client in clients:
            await client.enter_tournament(made.invite)
        await clients[0].start_tournament()
        result, *others = await asyncio.gather(*(play_through(it, store, has_later_name) for it in clients))

        assert all(other == result for other in others)
        assert [(row.name, row.rank, row.score) for row in result.standings] == [
            *(("Ed", 1, 3), ("Cy", 2, 1), ("Ada", 3, 0), ("Bob", 3, 0), ("Di", 5, 0))
        ]
        assert all(
            (it.decided, sorted(it.scores)) == ("played", [0, best_of // 2 + 1]) for it in result.matches
        )
        assert seen <= {(it.round, it.position, *it.games, it.winner) for it in result.matches}
        archive = Archive(store, Lifetimes())
        archived = [game.id async for game in archive.games.scan() if game.tournament == made.id]
        assert sorted(archived) == sorted(game for match in result.matches for game in match.games)
        for client in clients:
            own = [game for match in result.matches if client.player in match.players for game in match.games]
            assert sorted(it.game for it in (await archive.careers.of(client.player)).games) == sorted(own)
        assert fuses[4].blown.is_set(), "too few nodes died to show anything"


def test_each_match_is_counted_once_wherever_nodes_die(store_url, tmp_path, monkeypatch):
    monkeypatch.setattr("minerace.hosting.node.ProcessPool", InlinePool)
    folders = (tmp_path / str(number) for number in itertools.count())

    @settings(
        max_examples=RUNS,
        deadline=None,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True), st.sampled_from([1, 3]))
    def check(chance, best_of):
        deaths = [(chance.randrange(25), chance.random() < 0.5) for _ in range(40)]
        asyncio.run(run_tournament(Location(store_url, next(folders)), deaths, best_of))

    check()
