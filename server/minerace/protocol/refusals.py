"""The ways in which the server says no. A refusal is an ordinary result, not an exception."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

Code = Literal[
    "bad_request",
    "unknown_room",
    "room_full",
    "not_allowed",
    "wrong_phase",
    "flag_limit",
    "no_board",
    "rate_limited",
    "unavailable",
]
LeftReason = Literal["removed", "closed", "no_watching", "no_show", "no_board"]


class Refusal(Struct, frozen=True):
    code: Code
    message: str
    reason: str | None = None


UNAVAILABLE = Refusal(
    "unavailable", "The server is waiting for its store or for another node. Try again in a moment."
)
TOO_MANY_READS = Refusal("rate_limited", "Too many requests from this address.")
UNKNOWN_ROOM = Refusal("unknown_room", "There is no room with that code. It may have closed.")
SEALED = Refusal(
    "not_allowed",
    "This game is on the daily board. It opens when its day and the last attempt are over.",
    "sealed",
)


class Close(IntEnum):
    """WebSocket close codes. protocol.md says after which of them a client should reconnect."""

    UNSUPPORTED = 1003
    MALFORMED = 1008
    INTERNAL = 1011
    RESTARTING = 1012
    OVERLOADED = 1013
    TAKEN_OVER = 4000
    NO_HELLO = 4001
    BANNED = 4003
