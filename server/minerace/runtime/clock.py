"""The time that all nodes share. It never jumps when a system's clock is set.

Each node carries it forward by its monotonic clock. The store's clock, read through a stored `ClockMark`, keeps
the nodes together, and tells one that starts how long nobody ran. When that clock jumps, the mark is rewritten.
"""

import contextlib
import logging
import sys
import time

from msgspec.structs import replace

from minerace.store.clock_mark import JUMP_MS, ClockMark
from minerace.store.contract import Store, StoreError

log = logging.getLogger(__name__)

_TRUSTED_ROUND_TRIP_MS = 50
_MOST_SLEW_MS = 1
_BUSY_MARK_EVERY_MS = 400
_IDLE_MARK_EVERY_MS = 60_000
_SKEW_DECAY = 1e-4
"""As slow as a quartz's own error, so that no game's time shows it."""
_FIRST_READINGS = 3


class Clock:
    def __init__(self) -> None:
        self._offset_ms: float | None = None
        self._latest = 0
        self._mark = ClockMark()
        self._agreed_at = 0
        self._slept_ms = _slept_ms()

    def now(self) -> int:
        assert self._offset_ms is not None, "start first"
        now = int(time.monotonic() * 1000 + self._offset_ms)
        if now > self._latest:
            self._latest = now
        return self._latest

    def date(self, at: int) -> int:
        """An instant of the shared time as Unix time, for calendars and weeks."""
        return at - round(self._mark.skew_ms)

    def date_now(self) -> int:
        return self.date(self.now())

    def from_store(self, store_ms: int) -> int:
        return self._mark.shared(store_ms, self.now())

    async def start(self, store: Store) -> None:
        mark, _ = await ClockMark.read(store.documents)
        _, store_offset_ms = min([await _read(store) for _ in range(_FIRST_READINGS)])
        # Time goes on from the mark even if the clock was set back while no node ran.
        self._offset_ms = max(store_offset_ms + mark.skew_ms, mark.at - time.monotonic() * 1000)
        self._agreed_at = mark.at
        await self.sync(store, busy=False)

    async def sync(self, store: Store, *, busy: bool) -> None:
        """A `busy` node has games whose time must not go back after a restart, so it marks more often."""
        # The mark first: one written after a jump must not meet a reading from before it.
        found, stored = await ClockMark.read(store.documents)
        round_trip_ms, store_offset_ms = await _read(store)
        assert self._offset_ms is not None
        if (slept_ms := _slept_ms()) - self._slept_ms > JUMP_MS:
            self._offset_ms += slept_ms - self._slept_ms
            self._slept_ms = slept_ms
        mark = found if found.at else self._mark
        behind_ms = store_offset_ms + mark.skew_ms - self._offset_ms
        if round_trip_ms < _TRUSTED_ROUND_TRIP_MS:
            self._offset_ms += max(-_MOST_SLEW_MS, min(behind_ms, _MOST_SLEW_MS))
        now = self.now()
        if mark.at > now + JUMP_MS:  # Another node has lived through time that this machine missed.
            self._offset_ms += max(behind_ms, mark.at - now)
        elif abs(behind_ms) > JUMP_MS + round_trip_ms:
            if abs(mark.skew_ms - behind_ms - self._mark.skew_ms) > 1000:
                log.warning("The store's clock jumped by %+.0f s. Games keep their times.", behind_ms / 1000)
            mark = ClockMark(now, mark.skew_ms - behind_ms, self._agreed_at, mark.skew_ms)
        else:
            self._agreed_at = now
            if now - mark.at >= (_BUSY_MARK_EVERY_MS if busy else _IDLE_MARK_EVERY_MS):
                decay_ms = min(now - mark.at, _IDLE_MARK_EVERY_MS) * _SKEW_DECAY
                mark = replace(
                    mark, at=now, skew_ms=mark.skew_ms - max(-decay_ms, min(mark.skew_ms, decay_ms))
                )
        self._mark = mark
        if mark != found:
            # A full store must not stop a node from starting, and the next sync tries again.
            with contextlib.suppress(StoreError):
                await mark.write(store.documents, stored)


async def _read(store: Store) -> tuple[float, float]:
    """The round trip, and how far the store's clock is ahead of the monotonic one."""
    asked = time.monotonic() * 1000
    store_ms = await store.backend.now_ms()
    answered = time.monotonic() * 1000
    return answered - asked, store_ms + 0.5 - (asked + answered) / 2


def _slept_ms() -> float:
    """How long the machine has been suspended, which is time that passed and that the monotonic clock omits."""
    if sys.platform == "linux":
        return (time.clock_gettime(time.CLOCK_BOOTTIME) - time.clock_gettime(time.CLOCK_MONOTONIC)) * 1000
    if sys.platform == "darwin":
        return (time.clock_gettime(time.CLOCK_MONOTONIC) - time.clock_gettime(time.CLOCK_UPTIME_RAW)) * 1000
    return 0
