"""An asyncio client for Minerace servers. See docs/python-client.md.

The names in `__all__` are the public interface, and keep working. The modules are private.
"""

from minerace_client._address import Address
from minerace_client._api import Api
from minerace_client._bracket import Match, Standing, Tournament
from minerace_client._client import Client, Hint, Settings, connect
from minerace_client._errors import Disconnected, MineraceError, Refused
from minerace_client._tournaments import TournamentSettings
from minerace_client._updates import Update
from minerace_client._view import (
    COVERED,
    FLAG,
    HIT_MINE,
    SHOWN_MINE,
    WRONG_FLAG,
    ChatLine,
    Room,
    Seat,
    View,
)

__all__ = [
    "COVERED",
    "FLAG",
    "HIT_MINE",
    "SHOWN_MINE",
    "WRONG_FLAG",
    "Address",
    "Api",
    "ChatLine",
    "Client",
    "Disconnected",
    "Hint",
    "Match",
    "MineraceError",
    "Refused",
    "Room",
    "Seat",
    "Settings",
    "Standing",
    "Tournament",
    "TournamentSettings",
    "Update",
    "View",
    "connect",
]
