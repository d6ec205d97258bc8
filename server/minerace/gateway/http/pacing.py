"""One new request per turn of the loop, so that a rush of arrivals does not hold up the moves."""

import asyncio
from collections import deque
from collections.abc import Callable


class Pacer:
    def __init__(self) -> None:
        self._steps: deque[Callable[[], None]] = deque()

    def in_turn(self, step: Callable[[], None]) -> None:
        self._steps.append(step)
        if len(self._steps) == 1:
            asyncio.get_running_loop().call_soon(self._take_step)

    def _take_step(self) -> None:
        step = self._steps.popleft()
        if self._steps:
            asyncio.get_running_loop().call_soon(self._take_step)
        step()
