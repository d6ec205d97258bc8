"""A connection in a room, as its own node sees it."""

import secrets
from collections.abc import Callable
from typing import Protocol

from minerace.hosting.edge.fanout import Write
from minerace.hosting.messages import Enter, Eviction, Way
from minerace.protocol.refusals import Code, Refusal
from minerace.protocol.requests import RoomRequest, TournamentOrder
from minerace.rooms.state import Person


class Client(Protocol):
    """What a hub needs of a connection."""

    write: Callable[[bytes], None]
    write_raw: Write

    def answered(self, data: bytes, code: Code | None) -> None:
        """Write these frames, the last of which answers the request in hand."""


class Membership(Protocol):
    """Whatever keeps track of the room that a connection is in."""

    def admitted(self, subscriber: "Subscriber") -> None:
        """The subscriber's first snapshot is about to be written."""

    def evicted(self, subscriber: "Subscriber", reason: Eviction) -> None: ...


class RoomChannel(Protocol):
    """What a connection needs of a hub."""

    room: str
    subscribers: dict[int, "Subscriber"]

    def enter(self, subscriber: "Subscriber") -> None: ...

    def ask(self, subscriber: "Subscriber", request: RoomRequest | TournamentOrder) -> None: ...

    def exit(self, subscriber: "Subscriber") -> None: ...


class Subscriber:
    __slots__ = (
        "admission",
        "client",
        "entry",
        "hub",
        "in_fanout",
        "membership",
        "on_summon",
        "put_off",
        "request",
        "viewer",
        "write",
    )

    def __init__(
        self,
        client: Client,
        membership: Membership,
        hub: RoomChannel,
        person: Person,
        address: str,
        *,
        way: Way,
        invited: bool,
        since: int,
        request_id: int | None,
        replaces: "Subscriber | None" = None,
    ) -> None:
        self.client = client
        self.write = client.write
        self.membership = membership
        self.hub = hub
        replaced = replaces.entry.subscriber if replaces else None
        self.entry: Enter = Enter(
            secrets.randbits(62), person, address, way, invited, since, request_id, replaced
        )
        """Sent again over each new link. Its `request_id` is cleared once that is answered."""
        self.request: RoomRequest | TournamentOrder | None = None
        """Sent or about to be, and not yet answered. There is never more than one."""
        self.put_off: tuple[int, Refusal] | None = None
        """The `n` of a move that was put off, and the answer that all later ones get until it comes again."""
        self.viewer: int | None = None
        """Whose frames are being written to it."""
        self.on_summon: Callable[[str], None] | None = None
        """Set for a tournament's subscriber. It takes the id of a room."""
        self.admission: object = None
        self.in_fanout = False
        """It is or will be among the watchers, so all that it is sent must queue behind their frames."""

    @property
    def awaited_id(self) -> int | None:
        return self.request.id if self.request else self.entry.request_id
