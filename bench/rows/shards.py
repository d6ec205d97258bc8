"""The many small rooms again, on a Cluster: how much of one Redis's work is left to its busiest shard."""

import os
import tempfile
from pathlib import Path

import redis

from bench.contenders import Stage, minerace_command
from bench.load.dialects import MineraceDialect
from bench.processes import REDIS_CORE, Program, Store, running
from bench.rows.row import Row, Sizes, Trial, versus
from bench.trial import Figures
from tests.support.redis_setups import Cluster

_NODE_TIMEOUT_MS = 15_000  # Redis's default, which sets how much the shards gossip.


def shards(sizes: Sizes) -> Row:
    play = sizes.briefly().play(sizes.duels)

    def on_cluster(stage: Stage) -> Figures:
        """The stage's own server and Redis stand idle."""
        with (
            tempfile.TemporaryDirectory() as folder,
            Cluster(Path(folder), node_timeout_ms=_NODE_TIMEOUT_MS) as cluster,
        ):
            stores = [
                Store(Program(it.popen.pid, it.port), cluster.url, redis.Redis(port=it.port))
                for it in cluster.members
            ]
            for store in stores:
                os.sched_setaffinity(store.program.pid, {REDIS_CORE})
            readings: list[list[float]] = []

            class Sharded(Stage):
                def cpu_s(self) -> tuple[float, float]:
                    readings.append([store.program.cpu_s() for store in stores])
                    return self.servers[0].cpu_s(), sum(readings[-1])

                def stored_games(self) -> int:
                    return sum(store.games() for store in stores)

            with running(minerace_command(stores[0])) as server:
                figures = play(Sharded(stage.loop, MineraceDialect(server.port), [server], stores[0]))
        used_s = [after - before for before, after in zip(readings[0], readings[-1], strict=True)]
        del figures["redis_bytes"]  # Those of one shard.
        return figures | {"busiest_us": figures["redis_us"] * max(used_s) / (sum(used_s) or 1)}

    def on_one(stage: Stage) -> Figures:
        figures = play(stage)
        return figures | {"busiest_us": figures["redis_us"]}

    return Row(
        [Trial("one Redis", on_one), Trial("three shards", on_cluster)],
        [
            versus(
                "Redis CPU per move, busiest of three to one", 0.5, "busiest_us", "three shards", "one Redis"
            )
        ],
    )
