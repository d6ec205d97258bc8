"""Moving a store to the newest format, once no node of an older release can be using it.

Format 1 nodes check the format only as they start, so the move waits until none has been seen for a minute.
It is never made at start-up: until a request needs it, an operator can still go back.
"""

from collections.abc import Awaitable, Callable, Sequence

from minerace.store.collection import Collection
from minerace.store.contract import FORMAT, Store

QUIET_MS = 60_000
_FORGET_NODE_MS = 10_000
_NODES = "live:nodes"
_MOST_NODES = 1000

Migration = Callable[[], Awaitable[None]]
"""It may be cut short, run again, and run on several nodes at once, while games are being settled."""


class Nodes:
    """The running nodes of one store, and the format that each speaks."""

    def __init__(self, store: Store) -> None:
        self._rankings = store.rankings
        self._formats = Collection(store.documents, "live:format", int)
        self._sightings = Collection(store.documents, f"live:below:{FORMAT}", int)

    async def announce(self, node: str, now: int) -> list[str]:
        """Returns the others. The format goes first, since a node that is listed without one speaks 1."""
        await self._formats.put(node, FORMAT, 2 * QUIET_MS)
        await self._rankings.set(_NODES, node, now, ttl_ms=_FORGET_NODE_MS)
        return [other for other in await self._look(now) if other != node]

    async def older_seen(self, now: int) -> bool:
        await self._look(now)
        seen_at = await self._sightings.get("latest")
        return seen_at is not None and now - seen_at < QUIET_MS

    async def _look(self, now: int) -> list[str]:
        listed = await self._rankings.top(_NODES, _MOST_NODES)
        formats = await self._formats.get_many([node for node, _ in listed])
        older = [
            seen_at for (_, seen_at), speaks in zip(listed, formats, strict=True) if (speaks or 1) < FORMAT
        ]
        if older:
            await self._sightings.update("latest", lambda known: max(known or 0, *older), lambda _: QUIET_MS)
        for node, seen_at in listed:
            if now - seen_at > _FORGET_NODE_MS:
                await self._rankings.remove(_NODES, node)
        return [node for node, seen_at in listed if now - seen_at <= _FORGET_NODE_MS]


class Upgrade:
    def __init__(self, store: Store, migrations: Sequence[Migration] = ()) -> None:
        self._backend = store.backend
        self._nodes = Nodes(store)
        self._marks = Collection(store.documents, "upgrade", bool)
        self._migrations = migrations

    async def is_complete(self) -> bool:
        # In this order: the mark is set before the format.
        return await self._backend.format() == FORMAT and not await self._marks.get("unfinished")

    async def begin(self) -> None:
        """From here on no older release opens the store, and any node may finish the move."""
        await self._marks.put("unfinished", True, None)
        await self._backend.set_format(FORMAT)

    async def run(self, now: int) -> bool:
        """False, and no change, while an older node may be running."""
        if await self.is_complete():
            return True
        if await self._nodes.older_seen(now):
            return False
        await self.begin()
        for migrate in self._migrations:
            await migrate()
        await self._marks.delete("unfinished")
        return True
