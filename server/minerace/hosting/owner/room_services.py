"""What every room and tournament on a node shares."""

import asyncio
from dataclasses import dataclass, field

from minerace.hosting.owner.ticker import Ticker
from minerace.hosting.quotas import Quotas
from minerace.runtime.clock import Clock
from minerace.runtime.process_pool import ProcessPool
from minerace.runtime.slow_lane import SlowLane
from minerace.store.archive import Archive
from minerace.store.rooms import Rooms
from minerace.store.tournaments import Tournaments


@dataclass(frozen=True)
class RoomServices:
    clock: Clock
    pool: ProcessPool
    slow_lane: SlowLane
    quotas: Quotas
    archive: Archive
    rooms: Rooms
    tournaments: Tournaments
    ticker: Ticker
    board_ticker: Ticker
    """For cells, and all that watchers get. Only crowds lengthen it, where any connection lengthens the other."""
    move_limit: int | None
    match_news: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when a tournament or the room of a match has stored something that the other may want."""
