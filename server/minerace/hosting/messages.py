"""What passes between a room's actor and a hub, whether they share a process or not.

Nodes of different releases exchange these, so tags and the order of fields never change.
"""

from collections.abc import Callable
from typing import Literal, Protocol, final

from msgspec import Struct

from minerace.protocol.refusals import Code, LeftReason
from minerace.protocol.requests import RoomRequest, TournamentOrder
from minerace.rooms.state import Person

Way = Literal["create", "join", "watch", "follow", "play", "ask"]
"""The last three lead to a tournament: to see it, to be carried to one's matches too, or only for a request."""
Eviction = LeftReason | Literal["taken_over"]


class Enter(Struct, tag="Enter", array_like=True):
    subscriber: int
    """Random, so that it is unique among all nodes."""
    person: Person
    address: str
    way: Way
    invited: bool
    since: int
    """When the client asked. Of two connections that want one seat, the later has it."""
    request_id: int | None
    """None when the server enters for the client: after the room has moved, or into a duel."""
    replaces: int | None
    """The subscriber that this connection was before, if it enters the room that it is in."""


class Ask(Struct, tag="Ask", array_like=True, gc=False):
    subscriber: int
    request: RoomRequest | TournamentOrder
    chord_flags: list[int] | None = None
    """On the relay, a chord's `flags`. The first release skips them here, but not in the request."""


class Exit(Struct, tag="Exit", array_like=True):
    subscriber: int


Command = Enter | Ask | Exit


class Admit(Struct, tag="Admit", array_like=True):
    """Send these subscribers the snapshot, and from then on this viewer's frames."""

    subscribers: list[int]
    viewer: int
    snapshot: bytes


class Frame(Struct, tag="Frame", array_like=True, gc=False):
    viewer: int
    data: bytes


@final
class Answer(Struct, tag="Answer", array_like=True, gc=False):
    subscriber: int
    reply: bytes
    code: Code | None
    delta: bytes = b""
    """The frame that shows the effect, to go out in the same write."""
    viewer: int = 0
    """Whose frame that is. Their other subscribers need it too."""


class Evict(Struct, tag="Evict", array_like=True):
    subscriber: int
    reason: Eviction


class Summon(Struct, tag="Summon", array_like=True):
    """From a tournament: this subscriber's connection belongs in that room."""

    subscriber: int
    room: str


class Broken(Struct, tag="Broken", array_like=True):
    """The link is over, and the hub must find the room's owner again."""

    failed: bool = False
    """Something went wrong that trying again at once will not mend: refuse the requests in hand."""


Delivery = Admit | Frame | Answer | Evict | Summon | Broken


class OwnerEnd(Protocol):
    """The actor's end of a link."""

    @property
    def deliver(self) -> Callable[[Delivery], None]: ...


class EdgeEnd(Protocol):
    """The hub's end of a link."""

    def send(self, command: Command) -> None: ...

    def close(self) -> None: ...
