"""Where a request that needs the newest stored format waits for the store to be moved to it."""

import asyncio
import logging

from minerace.protocol.refusals import Refusal
from minerace.runtime.clock import Clock
from minerace.runtime.tasks import Tasks
from minerace.store.contract import FORMAT
from minerace.store.upgrade import Upgrade

log = logging.getLogger(__name__)

_WAIT_S = 3.0
INCOMPLETE = Refusal(
    "unavailable",
    "This server's upgrade is not complete. This works a minute after its last older node has stopped.",
    "upgrade",
)


class FormatGate:
    def __init__(self, upgrade: Upgrade, clock: Clock, tasks: Tasks) -> None:
        self._upgrade = upgrade
        self._clock = clock
        self._tasks = tasks
        self._complete = False
        self._moving: asyncio.Task[None] | None = None

    async def is_open(self) -> bool:
        """For what can do without the newest format, and so must not cause the move."""
        self._complete = self._complete or await self._upgrade.is_complete()
        return self._complete

    async def require(self) -> Refusal | None:
        """A long move goes on in the background, and the request is refused meanwhile."""
        if not await self.is_open():
            if self._moving is None or self._moving.done():
                self._moving = self._tasks.spawn(self._move())
            await asyncio.wait([self._moving], timeout=_WAIT_S)
        return None if self._complete else INCOMPLETE

    async def _move(self) -> None:
        if await self._upgrade.run(self._clock.now()):
            self._complete = True
            log.info("The store is now in format %d. Earlier releases cannot open it.", FORMAT)
