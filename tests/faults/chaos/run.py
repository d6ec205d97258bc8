"""One chaos run: games on a deployment under seeded faults, and then the check of every move and result."""

import asyncio
import itertools
import random
import sys
import tempfile
import time
import traceback
from collections import defaultdict
from pathlib import Path
from shutil import rmtree

from minerace_client import Api
from tests.faults.chaos import games
from tests.faults.chaos.deployments import DEPLOYMENTS
from tests.faults.chaos.ledger import Ledger
from tests.faults.chaos.players import MOVE_EVERY_S, patiently

CALM_S = 0.7
_LONGEST_FAULT_S = 60


class Run:
    def __init__(self, kind, folder, seed):
        self.seed = seed
        self.chance = random.Random(seed)
        self.deployment = kind(folder, self.chance, self._settled)
        self.ledger = Ledger()
        self.over = False
        self.waits_s = defaultdict(list)
        """By kind of fault, the longest wait for a move each time."""

    @property
    def url(self):
        return self.deployment.front.url

    def shuffled_faults(self, count):
        """The deployment's first faults, and then each of the others in turn, in a new order every time."""
        faults = self.deployment.faults
        turns = (self.chance.sample(faults, len(faults)) for _ in itertools.count())
        return list(
            itertools.islice(
                itertools.chain(self.deployment.first, itertools.chain.from_iterable(turns)), count
            )
        )

    async def play(self, faults):
        async with self.deployment.running():
            async with asyncio.timeout(None) as deadline, asyncio.TaskGroup() as tasks:
                self._start(tasks, games.races, games.races)
                later = tasks.create_task(self._start_after_upgrade(tasks))
                while not self.ledger.acknowledged:
                    await asyncio.sleep(MOVE_EVERY_S)
                if not self.deployment.first:
                    await later
                for fault in faults:
                    deadline.reschedule(asyncio.get_running_loop().time() + _LONGEST_FAULT_S)
                    await self._inflict(fault)
                self.over = True
                deadline.reschedule(asyncio.get_running_loop().time() + 3 * _LONGEST_FAULT_S)
                upgraded = not later.cancel()
            began_in_format_1 = "upgrade_node" in faults
            await self.ledger.check(Api(self.url), began_in_format_1=began_in_format_1, upgraded=upgraded)

    def _start(self, tasks, *kinds):
        for number, kind in enumerate(kinds):
            tasks.create_task(kind(self, random.Random(f"{self.seed}/{kind.__name__}/{number}")))

    async def _start_after_upgrade(self, tasks):
        while any(node.env for node in self.deployment.nodes):
            await asyncio.sleep(CALM_S)
        # Today's board is the first thing to need format 2, so it is refused until the upgrade is complete.
        await patiently(lambda: games.open_the_day(self.url))
        self._start(tasks, games.coop, games.daily_attempts, games.tournaments)

    async def _inflict(self, fault):
        await asyncio.sleep(CALM_S * self.chance.uniform(0.5, 1.5))
        node = await self.deployment.busiest()
        self.ledger.longest_wait_s = 0.0
        await getattr(self.deployment, fault)(node)
        await self._settled()
        self.waits_s[fault].append(self.ledger.longest_wait_s)

    async def _settled(self):
        """Until every move that the fault can have met has been acknowledged."""
        await asyncio.sleep(4 * MOVE_EVERY_S)
        now = time.monotonic()
        while self.ledger.unanswered_since(now):
            await asyncio.sleep(MOVE_EVERY_S)


def run_once(name, seed, faults):
    folder = Path(tempfile.mkdtemp(prefix=f"chaos-{name}-{seed}-"))
    run = Run(DEPLOYMENTS[name], folder, seed)
    try:
        asyncio.run(run.play(run.shuffled_faults(faults)))
    except BaseException:
        traceback.print_exc()  # Now, since the other runs may go on for minutes.
        print(f"Failed: {name} --faults {faults} --seed {seed}. The logs are in {folder}.", file=sys.stderr)
        raise
    rmtree(folder)
    print(f"{name}, seed {seed}: {faults} faults", file=sys.stderr)
    return run.ledger.acknowledged, run.ledger.played, run.waits_s
