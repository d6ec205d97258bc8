"""A connection's place in a room, as its own node sees it, and writing to a crowd of them."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable
from typing import Protocol

from minerace.hosting.messages import Enter, Eviction, Way
from minerace.protocol.refusals import Code, Refusal
from minerace.protocol.requests import RoomRequest
from minerace.rooms.sight import WATCHERS
from minerace.rooms.state import Person

# Between slices the loop reads sockets and the store, so a racer's move never waits for a whole crowd.
_WRITES_PER_SLICE = 100


class Client(Protocol):
    """What a hub needs of a connection."""

    write: Callable[[bytes], None]

    def answered(self, data: bytes, code: Code | None) -> None:
        """Write these frames, the last of which answers the request in hand."""


class Whereabouts(Protocol):
    """Whatever keeps track of the room that a connection is in."""

    def admitted(self, member: "Member") -> None:
        """The member's first snapshot is about to be written."""

    def evicted(self, member: "Member", reason: Eviction) -> None: ...


class Member:
    __slots__ = (
        "admission",
        "client",
        "entry",
        "in_crowd",
        "place",
        "put_off",
        "request",
        "room",
        "viewer",
        "write",
    )

    def __init__(
        self,
        client: Client,
        place: Whereabouts,
        room: str,
        person: Person,
        address: str,
        *,
        way: Way,
        invited: bool,
        since: int,
        request_id: int | None,
        replaces: "Member | None" = None,
    ) -> None:
        self.client = client
        self.write = client.write
        self.place = place
        self.room = room
        replaced = replaces.entry.member if replaces else None
        self.entry: Enter = Enter(
            secrets.randbits(62), person, address, way, invited, since, request_id, replaced
        )
        """Sent again over each new link. Its `request_id` is cleared once that is answered."""
        self.request: RoomRequest | None = None
        """Sent or about to be, and not yet answered. There is never more than one."""
        self.put_off: tuple[int, Refusal] | None = None
        """The `n` of a move that was put off, and the answer that all later ones get until it comes again."""
        self.viewer: int | None = None
        """Whose frames are being written to it."""
        self.admission: object = None
        self.in_crowd = False
        """It is or will be among the watchers, so all that it is sent must queue behind their frames."""

    @property
    def awaited_id(self) -> int | None:
        return self.request.id if self.request else self.entry.request_id


class Crowd:
    """A room's watchers on this node. Frames reach them in order, a slice of the crowd at a time."""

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
