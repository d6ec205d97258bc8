"""Taking a dead node's rooms without waiting for their leases to lapse.

When a process dies, its connections close, and the bus knows at once that nobody listens on its channels. A
mistake here costs no move, since a claim voids the last owner's token; it only moves rooms without need.
"""

import logging
import time

from minerace.hosting.directory import Directory
from minerace.hosting.owner.actor_registry import ActorRegistry
from minerace.hosting.relay import RESUBSCRIBE_S, Relay
from minerace.runtime.tasks import Tasks
from minerace.store.contract import Bus

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 0.1
_GRACE_S = RESUBSCRIBE_S + 0.1
"""Longer than a healthy node takes to subscribe again."""
_REMEMBER_S = 5.0
_MOST_SAMPLES = 100


def _quiet_channel(node: str) -> str:
    """Nothing is sent on it, so Redis never drops it for falling behind, as it may the relay's under full load.

    On a Cluster it is also in another slot. The first release has none, and is judged by its relay's alone.
    """
    return f"{node}:alive"


class Failover:
    def __init__(
        self, node: str, bus: Bus, actors: ActorRegistry, relay: Relay, directory: Directory, tasks: Tasks
    ) -> None:
        self._node = node
        self._bus = bus
        self._actors = actors
        self._relay = relay
        self._directory = directory
        self._tasks = tasks
        self._known_at: dict[str, float] = {}
        """The other nodes. An operator's command holds leases too, but never listens, and is not among them."""
        self._absent_since: dict[str, float] = {}
        self._excused: set[str] = set()
        """Not seen since Redis restarted or failed over, which ends all subscriptions. Their leases decide."""

    def start(self) -> None:
        log.info("This is node %s.", self._node)
        self._tasks.every(RESUBSCRIBE_S, self._show_presence)
        self._tasks.every(_LOOK_EVERY_S, self._look)

    async def _show_presence(self) -> None:
        async for _ in self._bus.listen(_quiet_channel(self._node)):
            pass

    async def _look(self) -> None:
        asked_at, nodes = time.monotonic(), self._other_nodes()
        absent = None
        try:
            absent = await self._bus.absent([*nodes, *map(_quiet_channel, nodes)])
        finally:
            if absent is None:
                self._excused, self._absent_since, self._actors.gone = set(nodes), {}, set()
        if absent is not None:
            self._judge({node for node in nodes if {node, _quiet_channel(node)} <= absent}, asked_at)

    def _judge(self, absent: set[str], asked_at: float) -> None:
        now = time.monotonic()
        self._excused &= absent
        self._absent_since = {node: self._absent_since.get(node, now) for node in absent - self._excused}
        gone = {node for node, since in self._absent_since.items() if asked_at - since >= _GRACE_S}
        newly, self._actors.gone = gone - self._actors.gone, gone
        if gone:
            self._relay.break_links_to(gone)
        for node in sorted(newly):
            log.info("Node %s is gone. Its rooms move to the nodes that remain.", node)
        if newly:
            self._tasks.spawn(self._adopt())

    def _other_nodes(self) -> list[str]:
        now, heard = time.monotonic(), self._relay.heard_from
        known = self._known_at | dict.fromkeys([*self._directory.peers, *heard], now)
        heard.clear()  # It names a node that has just started sooner than the directory does.
        self._known_at = {node: at for node, at in known.items() if now - at < _REMEMBER_S}
        return list(self._known_at)

    async def _adopt(self) -> None:
        for _ in range(_MOST_SAMPLES):
            if not await self._actors.adopt_orphans():
                return
