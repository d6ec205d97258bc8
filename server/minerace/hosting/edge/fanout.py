"""Writing to a room's watchers on this node, however many they are, without keeping the racers waiting."""

import asyncio
import sys
from collections.abc import Callable
from typing import Final

# Between slices the loop reads sockets and the store, so a racer's move never waits for a whole crowd.
# A move takes several turns of the loop, and waits for a slice at each.
_WRITES_PER_SLICE: Final = 32
_STEPS_PER_SLICE: Final = 2
_WRITES_PER_STEP: Final = 10
_LAP_S_PER_WATCHER: Final = 17e-6
"""A write takes about 12 µs, so laps this far apart leave the core a quarter of its time."""

Write = Callable[[bytes], None]
"""A transport's own `write`: a wrapper would cost a twentieth of the send. It may raise `RuntimeError` once closing."""


class _Watcher:
    __slots__ = ("next_frame", "write")

    def __init__(self, write: Write, next_frame: int) -> None:
        self.write = write
        self.next_frame = next_frame


class Fanout:
    """It goes round the crowd in laps, a slice at a time. Whoever is reached gets, in one write, every frame
    that has come by then. So nobody is more than a lap behind, however long a lap takes.
    """

    __slots__ = ("_first", "_frames", "_lap", "_lap_end", "_next_slice", "_queue", "_resting", "_watchers")

    def __init__(self) -> None:
        self._watchers: dict[int, _Watcher] = {}
        """By subscriber. A connection that enters the room afresh is two subscribers for a moment."""
        self._queue: list[bytes | tuple[int, Callable[[], None]]] = []
        """Steps, and the frames that came after them. An empty deque would take 700 bytes."""
        self._frames: list[bytes] = []
        """Those that someone may lack, numbered from `_first`."""
        self._first = 0
        self._lap: list[_Watcher] = []
        """Who has yet to be reached."""
        self._lap_end = 0
        """After this lap, everyone has the frames before this one."""
        self._resting = False
        self._next_slice: asyncio.Handle | None = None

    def add(self, subscriber: int, write: Write) -> None:
        """As a step of `then`. It gets the frames that came after that step."""
        self._watchers[subscriber] = _Watcher(write, self._first + len(self._frames))

    def remove(self, subscriber: int) -> None:
        self._watchers.pop(subscriber).next_frame = sys.maxsize

    def send(self, data: bytes) -> None:
        if self._next_slice or self._frames or len(self._watchers) > _WRITES_PER_SLICE:
            self._queue.append(data)
            self._wake()
        else:
            for watcher in self._watchers.values():
                _write(watcher, data)

    def then(self, subscriber: int, step: Callable[[], None]) -> None:
        """Do this once that subscriber has been sent all earlier frames, and before any later one."""
        self._queue.append((subscriber, step))
        self._wake()

    def drop_unsent(self) -> None:
        """Once everyone has been removed."""
        self._queue.clear()
        self._lap.clear()
        self._forget_before(self._first + len(self._frames))

    def _wake(self) -> None:
        if self._next_slice is None:
            self._next_slice = asyncio.get_running_loop().call_soon(self._work)

    def _work(self) -> None:
        budget = _WRITES_PER_SLICE - _WRITES_PER_STEP * self._take_steps()
        if self._frames and not (self._lap or self._resting):
            self._begin_lap()
        if self._lap:
            reached = self._lap[-budget:]
            del self._lap[-budget:]
            self._catch_up(reached)
        if not self._lap:
            self._forget_before(self._lap_end)
        self._next_slice = None
        if self._queue or self._lap or (self._frames and not self._resting):
            self._wake()

    def _take_steps(self) -> int:
        steps = 0
        while self._queue and steps < _STEPS_PER_SLICE:
            item = self._queue.pop(0)
            if isinstance(item, bytes):
                self._frames.append(item)
                continue
            subscriber, step = item
            if watcher := self._watchers.get(subscriber):
                self._catch_up([watcher])
            step()
            steps += 1
        return steps

    def _begin_lap(self) -> None:
        self._lap, self._lap_end = list(self._watchers.values()), self._first + len(self._frames)
        self._resting = True
        asyncio.get_running_loop().call_later(len(self._lap) * _LAP_S_PER_WATCHER, self._end_rest)

    def _end_rest(self) -> None:
        self._resting = False
        if self._frames:
            self._wake()

    def _catch_up(self, watchers: list[_Watcher]) -> None:
        end = joined_from = self._first + len(self._frames)
        data = b""
        for watcher in watchers:
            if watcher.next_frame < end:
                if watcher.next_frame != joined_from:
                    joined_from = watcher.next_frame
                    data = b"".join(self._frames[joined_from - self._first :])
                watcher.next_frame = end
                _write(watcher, data)

    def _forget_before(self, number: int) -> None:
        if number > self._first:
            del self._frames[: number - self._first]
            self._first = number


def _write(watcher: _Watcher, data: bytes) -> None:
    try:  # noqa: SIM105  `suppress` is not free.
        watcher.write(data)
    except RuntimeError:
        pass  # The connection is closing, and its subscriber will exit in a moment.
