"""Writing to a room's watchers on this node, however many they are, without keeping the racers waiting."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Final

# Between slices the loop reads sockets and the store, so a racer's move never waits for a whole crowd.
# A move takes several turns of the loop, and waits for a slice at each.
_WRITES_PER_SLICE: Final = 32
_WRITES_PER_STEP = 10

Write = Callable[[bytes], None]
"""A transport's own `write`: a wrapper would cost a twentieth of the send. It may raise `RuntimeError` once closing."""


class Fanout:
    """Frames reach everyone in order, a slice of the crowd at a time."""

    __slots__ = ("_data", "_gone", "_next_slice", "_queue", "_remaining", "_writes")

    def __init__(self) -> None:
        self._writes: dict[int, Write] = {}
        """By subscriber. A connection that enters the room afresh is two subscribers for a moment."""
        self._queue: list[bytes | Callable[[], None]] = []
        """Most rooms never use it, and an empty deque takes 700 bytes."""
        self._data = b""
        self._remaining: list[Write] = []
        """Who has yet to be sent `_data`."""
        self._gone: set[Write] = set()
        """Who has left since `_remaining` was listed."""
        self._next_slice: asyncio.Handle | None = None

    def add(self, subscriber: int, write: Write) -> None:
        """Only as a step of `then`, so that no earlier frame is still going out."""
        self._writes[subscriber] = write

    def remove(self, subscriber: int) -> None:
        write = self._writes.pop(subscriber)
        if self._remaining:
            self._gone.add(write)

    def send(self, data: bytes) -> None:
        if self._next_slice is None and len(self._writes) <= _WRITES_PER_SLICE:
            _write_all(self._writes.values(), data)
        else:
            self.then(data)

    def then(self, step: bytes | Callable[[], None]) -> None:
        """Do this once everyone has been sent all earlier frames."""
        self._queue.append(step)
        if self._next_slice is None:
            self._next_slice = asyncio.get_running_loop().call_soon(self._work)

    def drop_unsent(self) -> None:
        self._queue.clear()
        self._remaining.clear()

    def _work(self) -> None:
        queue, budget = self._queue, _WRITES_PER_SLICE
        while budget > 0 and (self._remaining or queue):
            if self._remaining:
                writes, gone = self._remaining[-budget:], self._gone
                del self._remaining[-budget:]
                budget -= len(writes)
                _write_all([write for write in writes if write not in gone] if gone else writes, self._data)
            elif isinstance(step := queue.pop(0), bytes):
                # Frames that queued up while the last went out share a write, so a slow node catches up.
                while queue and isinstance(following := queue[0], bytes):
                    step += following
                    queue.pop(0)
                self._data, self._remaining = step, list(self._writes.values())
                self._gone.clear()
            else:
                budget -= _WRITES_PER_STEP
                step()
        more = self._remaining or queue
        self._next_slice = asyncio.get_running_loop().call_soon(self._work) if more else None


def _write_all(writes: Iterable[Write], data: bytes) -> None:
    for write in writes:
        try:  # noqa: SIM105  `suppress` is not free.
            write(data)
        except RuntimeError:
            pass  # The connection is closing, and its subscriber will exit in a moment.
