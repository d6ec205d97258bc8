"""The time that all nodes share: the store's, carried forward by this process's monotonic clock."""

import time

from minerace.store.contract import Backend

_TRUSTED_ROUND_TRIP_MS = 50
_MOST_SLOWING_MS = 1


class Clock:
    def __init__(self) -> None:
        self._offset_ms: float | None = None
        self._latest = 0

    def now(self) -> int:
        assert self._offset_ms is not None, "sync first"
        now = int(time.monotonic() * 1000 + self._offset_ms)
        if now > self._latest:
            self._latest = now
        return self._latest

    async def sync(self, backend: Backend) -> None:
        asked = time.monotonic() * 1000
        store_ms = await backend.now_ms()
        answered = time.monotonic() * 1000
        offset_ms = store_ms + 0.5 - (asked + answered) / 2
        if self._offset_ms is None:
            self._offset_ms = offset_ms
        elif answered - asked < _TRUSTED_ROUND_TRIP_MS:
            # If the store's clock is set back, follow slowly: standing still would shorten every running game.
            self._offset_ms = max(offset_ms, self._offset_ms - _MOST_SLOWING_MS)
