"""The load's event loop. Unlike asyncio's, it wakes to the microsecond and reads racers before watchers."""

import select
from collections import deque
from collections.abc import Callable, Generator, Iterable
from functools import partial
from time import perf_counter
from typing import TypeVar

from bench.load.link import Link

T = TypeVar("T")
Steps = Generator[tuple[Link, bytes], bytes, T]
"""A conversation. It yields a link and some bytes, and is resumed with the next message there that holds them."""

_WATCHERS_PER_TURN = 24
_STARTS_PER_TURN = 4
_SETUP_AT_ONCE = 1000
_SETUP_LIMIT_S = 180


class Stalled(Exception):
    """A server did not get as far as the measurement."""


class Loop:
    def __init__(self) -> None:
        self.heard_at = 0.0
        self._racers, self._watchers = select.epoll(), select.epoll()
        self._links: dict[int, Link] = {}
        self._shared: dict[bytes, bytes] = {}
        self._queued: deque[Steps[None]] = deque()
        self._running = 0
        self._most_running = 0

    @property
    def idle(self) -> bool:
        return not self._running and not self._queued

    def connect(self, port: int, path: str, *, racer: bool) -> Link:
        link = Link(port, path, self._racers if racer else self._watchers, self._shared)
        self._links[link.socket.fileno()] = link
        return link

    def begin(self, steps: Steps[None]) -> None:
        self._running += 1
        self._resume(steps, None)

    def queue(self, conversations: Iterable[Steps[None]], at_once: int) -> None:
        self._queued.extend(conversations)
        self._most_running = at_once

    def complete(self, conversations: Iterable[Steps[None]], what: str) -> None:
        self.queue(conversations, _SETUP_AT_ONCE)
        if not self.run_until(lambda: self.idle, _SETUP_LIMIT_S):
            raise Stalled(f"gave up {what} after {_SETUP_LIMIT_S} s")

    def run_until(self, done: Callable[[], bool], limit_s: float) -> bool:
        deadline = perf_counter() + limit_s
        while not done():
            if (now := perf_counter()) > deadline:
                return False
            self.turn(min(deadline, now + 0.02))
        return True

    def run_to(self, instant: float) -> None:
        while perf_counter() < instant:
            self.turn(instant)

    def turn(self, wake_at: float) -> None:
        """Do one short piece of work, or wait for some until `wake_at`."""
        events = self._racers.poll(0, 64) + self._watchers.poll(0, _WATCHERS_PER_TURN)
        for descriptor, event in events:
            link = self._links[descriptor]
            if event & select.EPOLLOUT and not link.closed:
                link.flush()
            link.read()
        starts = min(_STARTS_PER_TURN, len(self._queued), self._most_running - self._running)
        for _ in range(starts):
            self.begin(self._queued.popleft())
        if events:
            self.heard_at = perf_counter()
        elif starts <= 0:
            select.select([self._racers, self._watchers], [], [], max(0, wake_at - perf_counter()))

    def hang_up(self) -> None:
        for link in self._links.values():
            link.close()
        self._links.clear()
        self._shared.clear()

    def close(self) -> None:
        self.hang_up()
        self._racers.close()
        self._watchers.close()

    def _resume(self, steps: Steps[None], message: bytes | None) -> None:
        try:
            link, marker = next(steps) if message is None else steps.send(message)
        except StopIteration:
            self._running -= 1
        else:
            link.awaited = marker, partial(self._resume, steps)
