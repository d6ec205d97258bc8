"""The servers that are compared, each started afresh with a load of its own."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import cache
from typing import NamedTuple

from bench.load.dialects import COLYSEUS_FOLDER, ColyseusDialect, Dialect, MineraceDialect
from bench.load.loop import Loop
from bench.processes import PORT, Program, Store, fresh_redis, running

OURS, OURS_AT_50, COLYSEUS, BROADCAST = CONTENDERS = "minerace", "minerace-50ms", "colyseus", "broadcast"
_TICKS_MS = {OURS_AT_50: 50, COLYSEUS: 50, BROADCAST: 0}


class Stage(NamedTuple):
    loop: Loop
    dialect: Dialect
    servers: list[Program]
    store: Store | None
    tick_ms: int | None = None
    """None if it follows the load."""

    def cpu_s(self) -> tuple[float, float]:
        """Of the servers, and of Redis."""
        return sum(server.cpu_s() for server in self.servers), self.store.program.cpu_s() if self.store else 0

    def stored_games(self) -> int:
        return self.store.games() if self.store else 0


def minerace_command(store: Store, *options: str) -> list[str]:
    serve = [sys.executable, "-m", "minerace", "serve", "--port", PORT]
    return [*serve, "--redis", store.url, "--no-rate-limits", "--max-connections", "25000", *options]


@contextmanager
def staged(contender: str, nodes: int = 1) -> Iterator[Stage]:
    with ExitStack() as stack:
        loop = stack.enter_context(closing(Loop()))
        store = None
        if contender == COLYSEUS:
            command = ["node", str(COLYSEUS_FOLDER / "server.js"), PORT]
        elif contender == BROADCAST:
            command = [sys.executable, "-m", "bench.broadcast", PORT]
        else:
            store = stack.enter_context(fresh_redis())
            command = minerace_command(store, *(["--tick-ms", "50"] if contender == OURS_AT_50 else []))
        servers = [stack.enter_context(running(command)) for _ in range(nodes)]
        dialect = ColyseusDialect if contender == COLYSEUS else MineraceDialect
        yield Stage(loop, dialect(servers[0].port), servers, store, _TICKS_MS.get(contender))


Staging = Callable[[str, int], AbstractContextManager[Stage]]


def shared_staging(stack: ExitStack) -> Staging:
    """Like `staged`, but each kind of server starts once. Quicker, and no good for figures."""

    @cache
    def start(contender: str, nodes: int) -> Stage:
        return stack.enter_context(staged(contender, nodes))

    @contextmanager
    def reuse(contender: str, nodes: int) -> Iterator[Stage]:
        yield (stage := start(contender, nodes))
        stage.loop.hang_up()

    return reuse
