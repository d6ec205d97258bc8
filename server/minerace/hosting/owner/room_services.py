"""What every room on a node shares."""

from dataclasses import dataclass

from minerace.hosting.owner.ticker import Ticker
from minerace.hosting.quotas import Quotas
from minerace.runtime.clock import Clock
from minerace.runtime.process_pool import ProcessPool
from minerace.runtime.slow_lane import SlowLane
from minerace.store.archive import Archive
from minerace.store.rooms import Rooms


@dataclass(frozen=True)
class RoomServices:
    clock: Clock
    pool: ProcessPool
    slow_lane: SlowLane
    quotas: Quotas
    archive: Archive
    rooms: Rooms
    ticker: Ticker
    move_limit: int | None
