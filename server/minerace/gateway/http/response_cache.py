"""Responses that a worker process makes, kept for the next who asks."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any

from minerace.gateway.http.responses import Problem, Response
from minerace.protocol.refusals import Refusal
from minerace.runtime.process_pool import ProcessPool

_CACHE_BYTES = 16 * 2**20
_OVERHEAD_BYTES = 1000


class ResponseCache:
    def __init__(self, pool: ProcessPool) -> None:
        self._pool = pool
        self._cache: dict[Hashable, Response] = {}
        """Least recently used first."""
        self._bytes = 0
        self._under_way: dict[Hashable, asyncio.Event] = {}

    async def get(
        self, key: Hashable, address: str, function: Callable[..., Response], *args: Any
    ) -> Response:
        """A whole room asks for the same thing when a round ends, and it is made once."""
        while made := self._under_way.get(key):
            await made.wait()
        if key in self._cache:
            response = self._cache[key] = self._cache.pop(key)
            return response
        made = self._under_way[key] = asyncio.Event()
        try:
            result: Response | Refusal = await self._pool.run(address, function, args, quick=False)
        finally:
            del self._under_way[key]
            made.set()
        if isinstance(result, Refusal):
            raise Problem.of(result)
        self._cache[key] = result
        self._bytes += _size(result)
        while self._bytes > _CACHE_BYTES:
            self._bytes -= _size(self._cache.pop(next(iter(self._cache))))
        return result


def _size(response: Response) -> int:
    return response.size + _OVERHEAD_BYTES
