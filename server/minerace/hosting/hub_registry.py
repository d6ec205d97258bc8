"""This node's hubs, and finding each one a link to its room's owner."""

import asyncio
from collections.abc import Callable

from minerace.hosting.edge.hub import Hub
from minerace.hosting.messages import Command, Delivery
from minerace.hosting.owner.actor import Actor
from minerace.hosting.owner.actor_registry import ActorRegistry
from minerace.hosting.relay import Relay
from minerace.protocol.refusals import UNAVAILABLE, Refusal
from minerace.runtime.tasks import Outages, Tasks
from minerace.store.contract import Held, StoreError

_RETRY_S = 0.25


class LocalLink:
    """Both ends of a link within one process."""

    def __init__(self, hub: Hub, actor: Actor) -> None:
        self._actor = actor
        self.deliver: Callable[[Delivery], None] = hub.deliver
        actor.links.add(self)

    def send(self, command: Command) -> None:
        self._actor.tell(self, command)

    def close(self) -> None:
        self.deliver = lambda _: None
        self._actor.detach(self)


class HubRegistry:
    def __init__(self, actors: ActorRegistry, relay: Relay | None, tasks: Tasks, outages: Outages) -> None:
        self._actors = actors
        self._relay = relay
        self._tasks = tasks
        self._outages = outages
        self._hubs: dict[str, Hub] = {}
        self._seeking: set[Hub] = set()

    def of(self, room: str) -> Hub:
        """The caller enters a subscriber at once: a hub is forgotten only when its last subscriber exits."""
        hub = self._hubs.get(room)
        if hub is None:
            hub = self._hubs[room] = Hub(room, self._seek, self._forget)
            self._seek(hub)
        return hub

    def _forget(self, hub: Hub) -> None:
        del self._hubs[hub.room]

    def _seek(self, hub: Hub) -> None:
        if hub not in self._seeking:
            self._seeking.add(hub)
            self._tasks.spawn(self._find_owner(hub))

    async def _find_owner(self, hub: Hub) -> None:
        try:
            # At once the first time, so that a handover is quick; but never in a tight loop.
            await asyncio.sleep(hub.sought_at + _RETRY_S - asyncio.get_running_loop().time())
            while hub.subscribers:
                hub.sought_at = asyncio.get_running_loop().time()
                found = await self._acquire(hub.room)
                if not hub.subscribers:
                    return None
                if isinstance(found, Actor):
                    return hub.attach(LocalLink(hub, found))
                if isinstance(found, Refusal):
                    hub.refuse(found)
                elif self._relay:
                    return hub.attach(self._relay.link(hub, found))
                await asyncio.sleep(_RETRY_S)
        finally:
            self._seeking.remove(hub)

    async def _acquire(self, room: str) -> Actor | Held | Refusal:
        try:
            return await self._actors.acquire(room)
        except StoreError as error:
            self._outages.failed(error)
            return UNAVAILABLE
