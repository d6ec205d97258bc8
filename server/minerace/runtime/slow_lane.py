"""Slow work that must run on the event loop: one slice at a time, with a rest after each for everything else."""

import asyncio
from collections.abc import Generator
from time import perf_counter
from typing import TypeVar, cast

T = TypeVar("T")

_SLICE_S = 0.0005
_FIRST_SLICE_S = 0.002
"""Enough for all that an ordinary room does, so that it never waits in the lane."""
_REST_PER_WORK = 3
"""A move takes several turns of the loop. With a shorter rest, it would wait for a slice at each."""
_LONGEST_REST_S = 0.01


class SlowLane:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def turn(self) -> None:
        """Wait in line. The turn lasts until the caller next awaits."""
        await self._lock.acquire()
        asyncio.get_running_loop().call_soon(self._rest, perf_counter())

    async def run(self, steps: Generator[None, None, T], *, slow: bool = False) -> T:
        """Work that is known to be `slow` waits in line even for its first slice."""
        if slow:
            await self.turn()
        until = perf_counter() + (_SLICE_S if slow else _FIRST_SLICE_S)
        try:
            while True:
                next(steps)
                if perf_counter() > until:
                    await self.turn()
                    until = perf_counter() + _SLICE_S
        except StopIteration as stop:
            return cast(T, stop.value)

    def _rest(self, began: float) -> None:
        rest_s = min((perf_counter() - began) * _REST_PER_WORK, _LONGEST_REST_S)
        asyncio.get_running_loop().call_later(rest_s, self._lock.release)
