"""Telling the program what changed, without ever making the connection wait for it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any

from minerace_client._errors import Disconnected, MineraceError

_MAX_UNREAD = 256


@dataclass(frozen=True, slots=True)
class Update:
    """Something changed, and the client already shows it.

    `kind` is `snapshot` (anything may have changed), `delta` (the protocol's `events` happened),
    `left` (you are out of the room, for `reason`), `state` (the client's `state` changed) or `tournament`
    (the one that you follow changed).
    """

    kind: str
    events: list[dict[str, Any]] = field(default_factory=list)
    reason: str | None = None


class Updates:
    def __init__(self) -> None:
        self._unread: deque[Update] = deque()
        self._arrived = asyncio.Event()
        self._waits: dict[asyncio.Future[None], Callable[[], object]] = {}
        self._ended = False
        self._error: MineraceError | None = None

    def publish(self, update: Update) -> None:
        if len(self._unread) >= _MAX_UNREAD:
            # The view holds the outcome of all of them, which is just what a snapshot says.
            self._unread = deque([Update("snapshot")])
        self._unread.append(update)
        self._arrived.set()
        self.check_waits()

    def check_waits(self) -> None:
        """Call this after every change, so that a state that lasts for one message is not missed."""
        for future, condition in self._waits.items():
            try:
                if not future.done() and condition():
                    future.set_result(None)
            except Exception as error:
                future.set_exception(error)

    def end(self, error: MineraceError | None) -> None:
        self._ended, self._error = True, error
        self._arrived.set()
        for future in self._waits:
            if not future.done():
                future.set_exception(self.ending())

    def ending(self) -> MineraceError:
        return self._error or Disconnected("The client has been closed.", 1000)

    async def read(self) -> AsyncIterator[Update]:
        while self._unread or not self._ended:
            if self._unread:
                yield self._unread.popleft()
            else:
                self._arrived.clear()
                await self._arrived.wait()
        if self._error:
            raise self._error

    async def until(self, condition: Callable[[], object]) -> None:
        if condition():
            return
        if self._ended:
            raise self.ending()
        future = asyncio.get_running_loop().create_future()
        self._waits[future] = condition
        try:
            await future
        finally:
            del self._waits[future]
