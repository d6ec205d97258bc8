"""A timer that goes by the shared clock."""

import asyncio
from collections.abc import Callable
from typing import Final

from minerace.runtime.clock import Clock

NEVER: Final = 2**53


class Alarm:
    __slots__ = ("_clock", "_on_ring", "_timer", "at", "rang")

    def __init__(self, clock: Clock, on_ring: Callable[[], None]) -> None:
        self.at = NEVER
        self.rang = False
        """Stays true until the alarm is set for a later time."""
        self._clock = clock
        self._on_ring: Callable[[], None] | None = on_ring
        self._timer: asyncio.TimerHandle | None = None

    def set(self, at: int) -> None:
        if at != self.at:
            self.at = at
            self._check()

    def expire(self) -> None:
        """Count as rung, whatever the time, until set again."""
        self.at, self.rang = 0, True

    def stop(self) -> None:
        """For good. Letting go of the callback frees its owner without waiting for a garbage collection."""
        self._on_ring = None
        self.set(NEVER)

    def _check(self) -> None:
        """The loop's timer can be early by the shared clock, so this looks before it rings."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        wait_ms = self.at - self._clock.now()
        self.rang = wait_ms <= 0
        if self._on_ring is None or self.at == NEVER:
            return
        if self.rang:
            self._on_ring()
        else:
            self._timer = asyncio.get_running_loop().call_later(wait_ms / 1000, self._check)
