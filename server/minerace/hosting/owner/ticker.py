"""The tick: how long a room gathers what others do before it sends that on."""

import asyncio
from collections import deque
from collections.abc import Callable

_QUIET_MS = 50
_LONGEST_MS = 250
"""A crowd is behind by a tick and the time that writing to it takes. Half a second leaves room for both."""
_WORK_PER_MS = 34
_GRAIN_S = 0.003
LARGE_CROWD = 2000
"""Further watchers of one room do not lengthen the tick: their fan-out gathers frames for them."""
HUGE_CROWD = 10_000
"""Its fan-out's laps are so far apart that a longer tick would save no send, and only add to the delay."""


def crowd_work(watchers: int) -> int:
    return min(watchers, LARGE_CROWD) if watchers < HUGE_CROWD else 0


def tick_ms(work: int) -> float:
    return min(_QUIET_MS + work / _WORK_PER_MS, _LONGEST_MS)


class Ticker:
    """A send costs the same whatever it holds, so the more a tick has to do, the less often it comes.

    One timer serves all rooms, a few at a time: a timer each would cost as much as the sends.
    """

    def __init__(self, fixed_ms: int | None) -> None:
        self._fixed_ms = fixed_ms
        self._work = 0
        self.tick_s = 0.0
        self.add_work(0)
        self._loop = asyncio.get_running_loop()
        self.now = self._loop.time
        self._waiting: deque[tuple[float, Callable[[], None]]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def add_work(self, work: int) -> None:
        """Frames to build and participants to send them to, were every room to change."""
        self._work += work
        self.tick_s = (self._fixed_ms or tick_ms(self._work)) / 1000

    def after_tick(self, flush: Callable[[], None]) -> None:
        self._waiting.append((self.now() + self.tick_s, flush))
        if self._timer is None:
            self._timer = self._loop.call_later(self.tick_s, self._ring)

    def _ring(self) -> None:
        waiting, now = self._waiting, self.now()
        until = now + _GRAIN_S
        try:
            while waiting and waiting[0][0] < until:
                waiting.popleft()[1]()
        finally:
            self._timer = self._loop.call_later(waiting[0][0] - now, self._ring) if waiting else None
