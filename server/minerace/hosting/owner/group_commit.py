"""Group commit: rooms take their turns together, and all that they must store goes to the store in one call."""

import asyncio
import time
from typing import Protocol

from minerace.runtime import metrics
from minerace.runtime.clock import Clock
from minerace.store.contract import Append, Logs

LEASE_MS = 3000

# A call costs as much CPU as several moves. On a busy node, calls are at least this far apart.
_LINGER_S = 0.005
_BUSY_BATCH = 2
_MOST_PER_CALL = 500


class LeaseLost(Exception):
    """Another node may own the room, or the store has lost some of its log."""


class Writer(Protocol):
    """What a group commit needs of an actor."""

    def take_turn(self, now: int) -> Append | None:
        """If this returns an entry, `stored` or `fail` follows."""

    def stored(self, asked_at: int) -> None: ...

    def fail(self, error: Exception) -> None:
        """After a `StoreError`, the entry may or may not be stored."""


class GroupCommit:
    """It calls the actors, where each could await it in a task: waking tasks would cost a tenth of a move."""

    def __init__(self, logs: Logs, clock: Clock) -> None:
        self._logs = logs
        self._clock = clock
        self._linger_s = _LINGER_S * logs.append_cost
        self._waiting: list[Writer] = []
        self._wanted = asyncio.Event()

    def enlist(self, writer: Writer) -> None:
        """Give this writer one turn."""
        if not self._waiting:
            self._wanted.set()
        self._waiting.append(writer)

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            began = time.perf_counter()
            busy = await self._serve_waiting()
            await asyncio.sleep(began + self._linger_s - time.perf_counter() if busy else 0)

    async def _serve_waiting(self) -> bool:
        """True if the next call is worth waiting for: several shared this one, and it had room for more."""
        writers, self._waiting = self._waiting[:_MOST_PER_CALL], self._waiting[_MOST_PER_CALL:]
        if not self._waiting:
            self._wanted.clear()
        now = self._clock.now()
        if appends := _take_turns(writers, now):
            await self._store(appends, now)
        return len(appends) > _BUSY_BATCH and len(writers) < _MOST_PER_CALL

    async def _store(self, appends: dict[Writer, Append], asked_at: int) -> None:
        began = time.perf_counter()
        try:
            outcomes = await self._logs.append(list(appends.values()), LEASE_MS)
        except Exception as error:
            for writer in appends:
                writer.fail(error)
            return
        metrics.STORE_LATENCY.observe(time.perf_counter() - began)
        for writer, stored in zip(appends, outcomes, strict=True):
            try:
                if not stored:
                    raise LeaseLost
                writer.stored(asked_at)
            except Exception as error:
                writer.fail(error)


def _take_turns(writers: list[Writer], now: int) -> dict[Writer, Append]:
    appends = {}
    for writer in writers:
        try:
            if append := writer.take_turn(now):
                appends[writer] = append
        except Exception as error:
            writer.fail(error)
    return appends
