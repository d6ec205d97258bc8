"""A connection in a room, as its own node sees it."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from minerace.hosting.crowd import Write
from minerace.hosting.messages import Enter, Eviction, Way
from minerace.protocol.refusals import Code, Refusal
from minerace.protocol.requests import RoomRequest
from minerace.rooms.state import Person

if TYPE_CHECKING:
    from minerace.hosting.hub import Hub


class Client(Protocol):
    """What a hub needs of a connection."""

    write: Callable[[bytes], None]
    write_raw: Write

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
        "hub",
        "in_crowd",
        "place",
        "put_off",
        "request",
        "viewer",
        "write",
    )

    def __init__(
        self,
        client: Client,
        place: Whereabouts,
        hub: "Hub",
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
        self.hub = hub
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
