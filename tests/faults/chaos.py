"""Races on two nodes behind a round-robin proxy, under seeded faults, checked against the replays.

python -m tests.faults.chaos --faults 100 --seed 1
"""

import argparse
import asyncio
import contextlib
import itertools
import random
import signal
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import redis as redis_py

from minerace_client import Refused, connect
from tests.support.processes import Redis, Server, wait_for
from tests.support.proxy import Proxy

ROOMS, RACERS = 3, 2
MOVE_EVERY_S = 0.05
FREEZE_S, OUTAGE_S, CALM_S = 4.0, 2.5, 0.7
# Every safe cell touches a mine, so each takes its own click.
LAYOUT = "\n".join("S" * (y == 0) + ("*." * 5 if y % 3 == 1 else "." * 10)[y == 0 :] for y in range(9))
MINES = [cell for cell, mark in enumerate(LAYOUT.replace("\n", "")) if mark == "*"]
SAFE = [cell for cell in range(1, 90) if cell not in MINES]


class RoundRobin(Proxy):
    """Sends each new connection to the next node, dead or alive."""

    def __init__(self, ports):
        self._ports = itertools.cycle(ports)
        super().__init__(None)

    target_port = property(lambda self: next(self._ports), lambda *_: None)


class Chaos:
    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.seed = seed
        self.redis = Redis(folder / "redis")
        self.nodes = [Server(folder, redis=self.redis.url) for _ in range(2)]
        self.proxy = RoundRobin([node.port for node in self.nodes])
        self.over = False
        self.sent_at = {}
        """When each racer sent the move that they are waiting on."""
        self.longest_wait_s = 0.0
        self.acknowledged = {}
        """Each seat's acknowledged moves, by game and seat."""
        self.waits_s = defaultdict(list)
        self.handovers_s = []
        self.exits_s = []

    async def kill_node(self, node):
        node.kill()
        await self._settled()  # Only then does it come back, so that it is the survivor who recovers.
        await asyncio.to_thread(node.start)

    async def freeze_node(self, node):
        await self._suspend(node, FREEZE_S)

    async def stop_node(self, node):
        with redis_py.Redis(port=self.redis.port) as client:

            def leases():
                return {client.hget(key, "token") for key in client.keys("minerace:room:*:lease")} - {b""}

            before, owned = leases(), node.metrics()["minerace_rooms"]
            began = time.monotonic()
            node.signal(signal.SIGTERM)
            await asyncio.to_thread(wait_for, lambda: len(leases() - before) >= owned, "the handover")
        self.handovers_s.append(time.monotonic() - began)
        assert await asyncio.to_thread(node.popen.wait) == 0
        self.exits_s.append(time.monotonic() - began)
        await self._settled()
        await asyncio.to_thread(node.start)

    async def kill_redis(self, _):
        self.redis.kill()
        await asyncio.to_thread(self.redis.start)

    async def stall_redis(self, _):
        await self._suspend(self.redis, OUTAGE_S)

    async def fill_redis(self, _):
        with redis_py.Redis(port=self.redis.port) as client:
            client.config_set("maxmemory", 1)
            await asyncio.sleep(OUTAGE_S)
            client.config_set("maxmemory", 0)

    async def cut_clients(self, _):
        await self.proxy.cut()

    FAULTS = (kill_node, freeze_node, stop_node, kill_redis, stall_redis, fill_redis, cut_clients)

    async def run(self, faults):
        with contextlib.ExitStack() as processes:
            for process in (self.redis, *self.nodes):
                processes.enter_context(process)
            async with self.proxy, asyncio.timeout(60 + 30 * faults), asyncio.TaskGroup() as tasks:
                ready = asyncio.Barrier(ROOMS + 1)
                for number in range(ROOMS):
                    tasks.create_task(self._room(random.Random(f"{self.seed}/{number}"), ready))
                await ready.wait()
                await self._inflict(faults)
                self.over = True
            self._compare_with_replays()
        for node in self.nodes:
            assert "Traceback" not in node.log(), node.log()

    async def _inflict(self, faults):
        kinds = [
            kind
            for _ in range(0, faults, len(self.FAULTS))
            for kind in self.chance.sample(self.FAULTS, len(self.FAULTS))
        ]
        for fault in kinds[:faults]:
            await asyncio.sleep(CALM_S * self.chance.uniform(0.5, 1.5))
            self.longest_wait_s = 0.0
            await fault(self, max(self.nodes, key=lambda node: node.metrics()["minerace_rooms"]))
            await self._settled()
            self.waits_s[fault.__name__].append(self.longest_wait_s)

    async def _suspend(self, process, seconds):
        process.signal(signal.SIGSTOP)
        await asyncio.sleep(seconds)
        process.signal(signal.SIGCONT)

    async def _settled(self):
        """Until every move that the fault can have met has been acknowledged."""
        await asyncio.sleep(4 * MOVE_EVERY_S)
        now = time.monotonic()
        while any(sent_at < now for sent_at in self.sent_at.values()):
            await asyncio.sleep(MOVE_EVERY_S)

    async def _room(self, chance, ready):
        async with contextlib.AsyncExitStack() as stack:
            clients = [
                await stack.enter_async_context(connect(self.proxy.url, bot=True)) for _ in range(RACERS + 1)
            ]
            *racers, watcher = clients
            invite = (await racers[0].create("race", layout=LAYOUT, countdown_ms=0)).invite
            for racer in racers[1:]:
                await racer.join(invite)
            await watcher.watch(invite)
            await ready.wait()
            for number in itertools.count(1):
                if self.over:
                    return
                while racers[0].view.room.round < number:
                    with contextlib.suppress(Refused):
                        await racers[0].start(layout=LAYOUT)
                runs = await asyncio.gather(*(self._race(racer, number, chance.random()) for racer in racers))
                views = [await client.until(lambda view, n=number: _finished(view, n)) for client in clients]
                boards = [
                    [(seat.status, seat.rank, seat.time_ms, seat.cells) for seat in view.seats.values()]
                    for view in views
                ]
                assert boards == [boards[0]] * len(clients), "the viewers disagree"
                assert {view.room.game for view in views} == {views[0].room.game}
                self.acknowledged |= {(views[0].room.game, seat): run for seat, run in enumerate(runs)}

    async def _race(self, racer, number, seed):
        chance = random.Random(seed)
        await racer.until(lambda view: view.room.round == number and view.room.phase == "playing")
        done, flagged = [["reveal", 0]], set()
        for cell in chance.sample(SAFE, len(SAFE)):
            # A flag applied twice would look the same on the board, but not in the replay.
            mine = chance.choice(MINES)
            flagged ^= {mine}
            burst = [["flag" if mine in flagged else "unflag", mine], ["reveal", cell]]
            self.sent_at[racer] = time.monotonic()
            await asyncio.gather(racer.flag(mine, mine in flagged), racer.reveal(cell))
            self.longest_wait_s = max(self.longest_wait_s, time.monotonic() - self.sent_at.pop(racer))
            done += burst
            await asyncio.sleep(MOVE_EVERY_S)
        return done

    def _compare_with_replays(self):
        histories = defaultdict(list)
        for (game, seat), moves in self.acknowledged.items():
            replayed = self.nodes[0].json(f"/api/games/{game}")["seats"][seat]
            assert [move[1:] for move in replayed["moves"]] == moves, f"game {game}, seat {seat}"
            assert replayed["status"] == "won"
            histories[replayed["player"]].insert(0, game)
        for player, games in histories.items():
            recorded = [played["game"] for played in self.nodes[1].json(f"/api/players/{player}")["games"]]
            assert recorded == games[:100], "a game was recorded twice or not at all"

    def report(self):
        moves = sum(len(moves) - 1 for moves in self.acknowledged.values())
        lines = [
            f"{moves} acknowledged moves in {len(self.acknowledged) // RACERS} games: all in the replays, once."
        ]
        lines += ["| Fault | Times | Longest wait for a move: median | worst |", "|---|---|---|---|"]
        for name, waits in sorted(self.waits_s.items()):
            lines.append(f"| {name} | {len(waits)} | {statistics.median(waits):.1f} s | {max(waits):.1f} s |")
        handover_s, exit_s = max(self.handovers_s, default=0), max(self.exits_s, default=0)
        lines.append(
            f"After SIGTERM, at worst: rooms had a new owner in {handover_s:.1f} s, exit in {exit_s:.1f} s."
        )
        return "\n".join(lines)


def _finished(view, number):
    return view.room.round == number and view.room.phase == "finished"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        chaos = Chaos(Path(scratch), options.seed)
        asyncio.run(chaos.run(options.faults))
    print(chaos.report())
