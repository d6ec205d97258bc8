"""Which requests give a room something that a node of format 1 cannot read, or would drop.

The lists are of what the first release knows, and never change. So a new mode, request or field waits by default.
"""

from minerace.protocol import requests as asks
from minerace.rooms import modes
from minerace.rules.modes import SETTINGS

_KNOWN_MODES = ("solo", "race", "challenge")
_KNOWN_REQUESTS = (
    *(asks.Start, asks.End, asks.Configure, asks.AddBot, asks.Kick, asks.HandOver),
    *(asks.Pause, asks.Hint, asks.Ready, asks.Chat, asks.Leave, asks.Rename),
)
_KNOWN_FIELDS = {
    *("id", "round", "retry", "level", "seat", "on", "text", "name", "board", "layout", "seed", "no_guess"),
    *("listed", "spectators", "on_mine", "countdown_ms", "time_limit_ms", "series", "locked"),
}
_NEW_SETTINGS = [name for name in SETTINGS if name not in _KNOWN_FIELDS]


def to_ask(request: asks.RoomRequest) -> bool:
    if isinstance(request, asks.MoveRequest):
        return False  # A move must not wait, so the relay carries what is new in one beside it.
    given = (name for name in request.__struct_fields__ if getattr(request, name) is not None)
    return not (isinstance(request, _KNOWN_REQUESTS) and _KNOWN_FIELDS.issuperset(given))


def to_create(request: asks.Create) -> bool:
    """A setting counts only if the mode takes it, and it differs from the mode's default."""
    mode = modes.requested(request)
    facts, usual = mode.facts, mode.default_settings(request)
    taken = (name for name in _NEW_SETTINGS if name in facts.settings)
    unusual = any(getattr(request, name) not in (None, "", getattr(usual, name)) for name in taken)
    return facts.name not in _KNOWN_MODES or unusual or (request.position is not None and facts.may_play_on)
