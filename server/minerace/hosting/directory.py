"""The live games of all nodes. Each node puts its own list in the store, where it lapses if the node dies."""

import asyncio
import time
from typing import Any

from minerace.hosting.owner.actor_registry import ActorRegistry
from minerace.runtime.clock import Clock
from minerace.store.collection import Collection
from minerace.store.contract import Store

ANNOUNCE_EVERY_S = 0.7
MOST_LISTED = 1000
_LISTING_TTL_MS = 1500
_CACHE_S = 0.4
_FORGET_NODE_MS = 10_000
_ROOMS_PER_SLICE = 50
_NODES = "live:nodes"
_MOST_NODES = 1000

Listing = dict[str, Any]


class Directory:
    def __init__(self, node: str, store: Store, actors: ActorRegistry, clock: Clock) -> None:
        self._node = node
        self._rankings = store.rankings
        self._listings = Collection(store.documents, "live:rooms", list[Listing])
        self._actors = actors
        self._clock = clock
        self._peers: list[str] = []
        self._cached: list[Listing] = []
        self._cached_at = float("-inf")
        self._refreshing = asyncio.Lock()

    async def announce(self) -> None:
        now = self._clock.now()
        await self._rankings.set(_NODES, self._node, now, ttl_ms=_FORGET_NODE_MS)
        peers = []
        for node, seen_at in await self._rankings.top(_NODES, _MOST_NODES):
            if now - seen_at > _FORGET_NODE_MS:
                await self._rankings.remove(_NODES, node)
            elif node != self._node:
                peers.append(node)
        self._peers = peers
        if peers:
            await self._listings.put(self._node, await self._own_rooms(), _LISTING_TTL_MS)

    async def rooms(self) -> list[Listing]:
        async with self._refreshing:
            if (began := time.monotonic()) - self._cached_at > _CACHE_S:
                lists = [*await self._listings.get_many(self._peers), await self._own_rooms()]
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
