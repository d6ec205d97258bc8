"""The tick: how long a room gathers what others do before it sends that on."""

import asyncio
from collections import deque
from collections.abc import Callable

_QUIET_MS = 50
_LONGEST_MS = 220
_WORK_PER_MS = 42
_GRAIN_S = 0.003


class Ticker:
    """A send costs the same whatever it holds, so the more a tick has to do, the less often it comes.

    One timer serves all rooms, a few at a time: a timer each would cost as much as the sends.
    """

    def __init__(self, fixed_ms: int | None) -> None:
        self.work = 0
        """The frames to build and the participants to send them to, were every room to change."""
        self._fixed_ms = fixed_ms
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[tuple[float, Callable[[], None]]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def after_tick(self, flush: Callable[[], None]) -> None:
        tick_s = (self._fixed_ms or min(_QUIET_MS + self.work / _WORK_PER_MS, _LONGEST_MS)) / 1000
        self._waiting.append((self._loop.time() + tick_s, flush))
        if self._timer is None:
            self._timer = self._loop.call_later(tick_s, self._ring)

    def _ring(self) -> None:
        waiting, now = self._waiting, self._loop.time()
        try:
            while waiting and waiting[0][0] < now + _GRAIN_S:
                waiting.popleft()[1]()
        finally:
            self._timer = self._loop.call_later(waiting[0][0] - now, self._ring) if waiting else None
