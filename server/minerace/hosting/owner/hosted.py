"""What an actor needs of the thing whose log it keeps: a room, or any other state machine."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from minerace.hosting.messages import Command, OwnerEnd
from minerace.protocol.wire import Fields
from minerace.rooms.people.moderation import Order
from minerace.store.contract import Lease

SlowStep = Callable[[], Awaitable[Callable[[int], None]]]
"""Waits for a worker or the store. The actor calls its result with the time, if the lease still holds."""


class Hosted(Protocol):
    """`handle` and `advance` return False if nothing more may happen before the next `publish`."""

    began_at: int
    """It is handed no earlier time, whatever this node's clock says."""
    due_at: int
    """When `advance` is next wanted, as of the last `publish`."""
    ended: bool
    """It needs no owner any more. Read after `publish`."""

    def handle(self, link: OwnerEnd | None, command: Command | Order | None, at: int) -> bool:
        """An order has no link. No command means the link's end."""

    def advance(self, at: int, lost_ms: int) -> bool:
        """Do what is due by then. For the last `lost_ms` the store could not be reached."""

    def take_entry(self) -> tuple[bytes, bool] | None:
        """What must be stored before the latest changes are shown, and whether it replaces the whole log."""

    def publish(self) -> SlowStep | None:
        """Show what is now stored. Commands wait for the step that this returns."""

    def listing(self) -> Fields | None:
        """Its entry among the live games."""

    def stop(self) -> None:
        """Send nothing more."""

    async def release(self, lease: Lease) -> None:
        """Once it has ended: start the log's lifetime, or delete it."""
