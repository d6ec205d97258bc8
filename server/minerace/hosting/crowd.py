"""Writing to a room's watchers on this node, however many they are, without keeping the racers waiting."""

import asyncio
from collections import deque
from collections.abc import Callable

from minerace.hosting.member import Member
from minerace.rooms.sight import WATCHERS

# Between slices the loop reads sockets and the store, so a racer's move never waits for a whole crowd.
_WRITES_PER_SLICE = 100


class Crowd:
    """Frames reach its members in order, a slice of the crowd at a time."""

    def __init__(self) -> None:
        self.members: dict[Member, None] = {}
        self._queue: deque[bytes | Callable[[], None]] = deque()
        self._data = b""
        self._remaining: list[Member] = []
        self._next_slice: asyncio.Handle | None = None

    def send(self, data: bytes) -> None:
        if self._next_slice is None and len(self.members) <= _WRITES_PER_SLICE:
            for member in self.members:
                member.write(data)
        else:
            self.then(data)

    def then(self, step: bytes | Callable[[], None]) -> None:
        """Do this once everyone has been sent all earlier frames."""
        self._queue.append(step)
        if self._next_slice is None:
            self._next_slice = asyncio.get_running_loop().call_soon(self._work)

    def reset(self) -> None:
        self._queue.clear()
        self._remaining.clear()
        self.members.clear()

    def _work(self) -> None:
        queue, budget = self._queue, _WRITES_PER_SLICE
        while budget > 0 and (self._remaining or queue):
            if self._remaining:
                data, members = self._data, self._remaining[-budget:]
                del self._remaining[-budget:]
                budget -= len(members)
                for member in members:
                    if member.viewer == WATCHERS:
                        member.write(data)
            elif isinstance(step := queue.popleft(), bytes):
                # Frames that queued up while the last went out share a write, so a slow node catches up.
                while queue and isinstance(following := queue[0], bytes):
                    step += following
                    queue.popleft()
                self._data, self._remaining = step, list(self.members)
            else:
                budget -= 10
                step()
        more = self._remaining or queue
        self._next_slice = asyncio.get_running_loop().call_soon(self._work) if more else None
