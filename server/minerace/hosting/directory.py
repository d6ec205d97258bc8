"""The live games of all nodes. Each node puts its own list in the store, where it lapses if the node dies."""

import asyncio
import time
from typing import Any

from minerace.hosting.owner.actor_registry import ActorRegistry
from minerace.runtime.clock import Clock
from minerace.store.collection import Collection
from minerace.store.contract import Store
from minerace.store.upgrade import Nodes

ANNOUNCE_EVERY_S = 0.7
MOST_LISTED = 1000
_LISTING_TTL_MS = 1500
_CACHE_S = 0.4
_ROOMS_PER_SLICE = 50

Listing = dict[str, Any]


class Directory:
    def __init__(self, node: str, store: Store, actors: ActorRegistry, clock: Clock) -> None:
        self._node = node
        self._nodes = Nodes(store)
        self._listings = Collection(store.documents, "live:rooms", list[Listing])
        self._actors = actors
        self._clock = clock
        self.peers: list[str] = []
        self._cached: list[Listing] = []
        self._cached_at = float("-inf")
        self._refreshing = asyncio.Lock()

    async def announce(self) -> None:
        self.peers = await self._nodes.announce(self._node, self._clock.now())
        if self.peers:
            await self._listings.put(self._node, await self._own_rooms(), _LISTING_TTL_MS)

    async def rooms(self) -> list[Listing]:
        async with self._refreshing:
            if (began := time.monotonic()) - self._cached_at > _CACHE_S:
                lists = [*await self._listings.get_many(self.peers), await self._own_rooms()]
                # A room that has just moved is in two lists.
                by_id = {room["id"]: room for rooms in lists for room in rooms or ()}
                self._cached, self._cached_at = _best(list(by_id.values())), began
        return self._cached

    async def _own_rooms(self) -> list[Listing]:
        found: list[Listing] = []
        for count, actor in enumerate(list(self._actors), 1):
            if entry := actor.hosted.listing():
                found.append(dict(entry))
            if count % _ROOMS_PER_SLICE == 0:
                await asyncio.sleep(0)
        return _best(found)


def _best(rooms: list[Listing]) -> list[Listing]:
    return sorted(rooms, key=lambda room: (-room["interest"], room["id"]))[:MOST_LISTED]
