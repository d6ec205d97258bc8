"""What passes between a room's actor and a hub, whether they share a process or not."""

from typing import Literal, Protocol

from msgspec import Struct

from minerace.protocol.refusals import Code, LeftReason
from minerace.protocol.requests import RoomRequest
from minerace.rooms.state import Person

Way = Literal["create", "join", "watch"]
Eviction = LeftReason | Literal["taken_over"]


class Enter(Struct, tag=True, array_like=True):
    member: int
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
    """The member that this connection was before, if it enters the room that it is in."""


class Ask(Struct, tag=True, array_like=True, gc=False):
    member: int
    request: RoomRequest


class Exit(Struct, tag=True, array_like=True):
    member: int


Command = Enter | Ask | Exit


class Admit(Struct, tag=True, array_like=True):
    """Send these members the snapshot, and from then on this viewer's frames."""

    members: list[int]
    viewer: int
    snapshot: bytes


class Frame(Struct, tag=True, array_like=True, gc=False):
    viewer: int
    data: bytes


class Answer(Struct, tag=True, array_like=True, gc=False):
    member: int
    reply: bytes
    code: Code | None
    delta: bytes = b""
    """The frame that shows the effect, to go out in the same write."""
    viewer: int = 0
    """Whose frame that is. Their other members need it too."""


class Evict(Struct, tag=True, array_like=True):
    member: int
    reason: Eviction


class Broken(Struct, tag=True, array_like=True):
    """The link is over, and the hub must find the room's owner again."""

    failed: bool = False
    """Something went wrong that trying again at once will not mend: refuse the requests in hand."""


Delivery = Admit | Frame | Answer | Evict | Broken


class Outlet(Protocol):
    """A link, as the actor holds it."""

    def deliver(self, delivery: Delivery) -> None: ...


class Link(Protocol):
    """A link, as the hub holds it."""

    def send(self, command: Command) -> None: ...

    def close(self) -> None: ...
