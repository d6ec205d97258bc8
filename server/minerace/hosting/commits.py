"""Group commit: whatever all rooms have to store goes to the store in one call."""

import asyncio
import time

from minerace.hosting import metrics
from minerace.store.contract import Append, Logs, StoreError

LEASE_MS = 3000

# A call costs as much CPU as a whole move. On a busy node, waiting this long shares it among several.
_LINGER_S = 0.005
_BUSY_BATCH = 2
_MOST_PER_CALL = 500


class Commits:
    def __init__(self, logs: Logs) -> None:
        self._logs = logs
        self._appends: list[Append] = []
        self._results: list[asyncio.Future[bool]] = []
        self._wanted = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def append(self, append: Append) -> asyncio.Future[bool]:
        """False if the lease is gone. Fails with `StoreError` if the entry may or may not be stored."""
        result = self._loop.create_future()
        self._appends.append(append)
        self._results.append(result)
        self._wanted.set()
        return result

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            appends, results = self._appends[:_MOST_PER_CALL], self._results[:_MOST_PER_CALL]
            del self._appends[:_MOST_PER_CALL], self._results[:_MOST_PER_CALL]
            if not self._appends:
                self._wanted.clear()
            began = time.perf_counter()
            try:
                outcomes = await self._logs.append(appends, LEASE_MS)
            except StoreError as error:
                for result in results:
                    if not result.done():
                        result.set_exception(error)
                continue
            took_s = time.perf_counter() - began
            metrics.STORE_LATENCY.observe(took_s)
            for result, stored in zip(results, outcomes, strict=True):
                if not result.done():
                    result.set_result(stored)
            if _BUSY_BATCH < len(appends) < _MOST_PER_CALL and took_s < _LINGER_S:
                await asyncio.sleep(_LINGER_S - took_s)
