"""Background tasks with an owner, and one log line per outage of the store."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from minerace.runtime import metrics
from minerace.store.contract import StoreError, Unreadable

log = logging.getLogger(__name__)

_CALM_S = 3.0


class Outages:
    """A full store answers reads and refuses writes, so an outage is over only once errors have ceased."""

    def __init__(self) -> None:
        self._failed_at: float | None = None

    @property
    def under_way(self) -> bool:
        return self._failed_at is not None

    def failed(self, error: StoreError) -> None:
        metrics.STORE_ERRORS.inc()
        if isinstance(error, Unreadable):
            log.warning("A request was refused: %s.", error)
            return
        if self._failed_at is None:
            log.warning("The store is unavailable (%s). Games wait until it is back.", error)
        self._failed_at = time.monotonic()

    def answered(self) -> None:
        if self._failed_at is not None and time.monotonic() - self._failed_at > _CALM_S:
            self._failed_at = None
            log.info("The store is back.")


class Tasks:
    def __init__(self, outages: Outages) -> None:
        self._outages = outages
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    def every(self, seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while True:
                try:
                    await chore()
                except Exception as error:
                    self._report(error)
                await asyncio.sleep(seconds)

        self.spawn(repeat())

    async def stop(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            # Again after a moment, in case a library swallowed the cancellation.
            await asyncio.wait(self._running, timeout=0.1)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._report(error)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, StoreError):
            self._outages.failed(error)
        else:
            log.error("A background task failed", exc_info=error)
