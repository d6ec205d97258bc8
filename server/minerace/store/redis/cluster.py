"""Redis Cluster. redis-py's client keeps the map of slots; commands go straight to each slot's primary.

Its own way of sending runs a command again after a broken connection. Here only a command that Redis has
redirected or put off, and so has not run, is sent again.
"""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, ClusterDownError, MovedError, TryAgainError

from minerace.store.contract import TIMEOUT_S, CannotOpen, StoreError
from minerace.store.redis.address import Address
from minerace.store.redis.deployment import Deployment, end
from minerace.store.redis.server import FAILURES, Command, Server, guarded, store_error

log = logging.getLogger(__name__)

_MOST_ROUNDS = 25
_PAUSE_S = 0.02
"""With the rounds, this is how long a room whose keys are half moved may hold up the others."""
_DISCOVERY_PATIENCE_S = 0.5
"""For each node that is asked, so that a frozen one leaves time for the next."""
_REFRESH_GAP_S = 0.1
_PING_SILENT_EVERY_S = 0.25
_UNASSIGNED = "some of its slots belong to no node"


class ClusterDeployment(Deployment):
    sharded = True

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self.name = f"Redis Cluster at {address}"
        self._client = RedisCluster(
            startup_nodes=[ClusterNode(*endpoint) for endpoint in address.endpoints],
            require_full_coverage=False,
            dynamic_startup_nodes=False,  # The given names may outlive every address that they led to.
            socket_timeout=_DISCOVERY_PATIENCE_S,
            socket_connect_timeout=_DISCOVERY_PATIENCE_S,
            protocol=2,
            **address.login | address.tls,
        )
        self._slots: list[Server] = []
        self._primaries: list[Server] = []
        self._silent: dict[Server, asyncio.Task[None]] = {}
        """Primaries that let a call time out. Until they answer, calls fail at once, and other shards play on."""
        self._refreshed_at = float("-inf")

    async def start(self) -> None:
        try:
            await self._discover()
        except StoreError as error:
            if "Cluster mode is not enabled" in str(error):  # What redis-py makes of any refusal.
                raise CannotOpen(
                    f"{self.name} gives this user no permission for CLUSTER SLOTS. Add `+cluster|slots` to its ACL."
                ) from None
            raise

    def primaries(self) -> list[Server]:
        return self._primaries

    def primary_of(self, key: str) -> Server:
        return self._slots[key_slot(key.encode())]

    async def send(self, commands: Sequence[Command], replicated: bool) -> list[Any]:
        deadline = asyncio.get_running_loop().time() + TIMEOUT_S
        replies: list[Any] = [None] * len(commands)
        waiting: Sequence[int] = range(len(commands))
        for number in range(_MOST_ROUNDS):
            if number > 1:
                await asyncio.sleep(_PAUSE_S)
            shares: defaultdict[Server, list[int]] = defaultdict(list)
            for index in waiting:
                shares[self._target(commands[index], replies[index])].append(index)
            calls = [
                self._send_share(*share, commands, replies, replicated, deadline) for share in shares.items()
            ]
            await (calls[0] if len(calls) == 1 else asyncio.gather(*calls))
            if not (waiting := [it for it in waiting if isinstance(replies[it], AskError | TryAgainError)]):
                break
        return replies

    async def close(self) -> None:
        await end(*self._silent.values())
        await super().close()
        with contextlib.suppress(*FAILURES):
            await self._client.aclose()
            for node in self._client.nodes_manager.startup_nodes.values():
                await node.disconnect()  # Left open if the client never had a map.

    def _target(self, command: Command, last_reply: Any) -> Server:
        key = str(command[3 if command[0] in ("EVALSHA", "EVAL") else 1])
        if not isinstance(last_reply, AskError):
            return self.primary_of(key)
        # A node that does not know its own address leaves the host out.
        server = self._server_at((last_reply.host or self.primary_of(key).endpoint[0], last_reply.port))
        if isinstance(last_reply, MovedError):
            self._slots[last_reply.slot_id] = server
            self.refresh_soon()
        return server

    async def _send_share(
        self,
        server: Server,
        indexes: list[int],
        commands: Sequence[Command],
        replies: list[Any],
        replicated: bool,
        deadline: float,
    ) -> None:
        """Puts the outcome of each of these commands in `replies`."""
        share: list[Command] = []
        places = []
        for index in indexes:
            if type(replies[index]) is AskError:
                share.append(("ASKING",))
            places.append(len(share))
            share.append(commands[index])
        try:
            if server in self._silent:
                raise ConnectionError(f"{server} does not answer")
            async with asyncio.timeout_at(deadline):
                answers = await self._exchange(server, share, replicated)
        except FAILURES as error:
            answers = [error] * len(share)
            self.refresh_soon()
            if isinstance(error, TimeoutError) and server not in self._silent:
                self._silent[server] = asyncio.create_task(self._wait_for_answer(server))
        if isinstance(answers[-1], ClusterDownError):
            self.disturbed()
        for index, place in zip(indexes, places, strict=True):
            replies[index] = answers[place]

    async def _wait_for_answer(self, server: Server) -> None:
        while self._servers.get(server.endpoint) is server:
            with contextlib.suppress(StoreError):
                await guarded(server.exchange([("PING",)]))
                break
            await asyncio.sleep(_PING_SILENT_EVERY_S)
        del self._silent[server]

    async def _discover(self) -> None:
        now = asyncio.get_running_loop().time
        await asyncio.sleep(self._refreshed_at + _REFRESH_GAP_S - now())  # A map costs milliseconds of CPU.
        nodes = self._client.nodes_manager
        try:
            await nodes.initialize(last_failed_node_name=next(map(str, self._silent), None))
        except (*FAILURES, IndexError) as error:  # The last, if no node has a slot.
            raise (
                StoreError(_UNASSIGNED) if isinstance(error, IndexError) else store_error(error)
            ) from error
        finally:
            self._refreshed_at = now()
        if len(nodes.slots_cache) < REDIS_CLUSTER_HASH_SLOTS:
            raise StoreError(_UNASSIGNED)
        owners = [nodes.slots_cache[slot][0] for slot in range(REDIS_CLUSTER_HASH_SLOTS)]
        servers = {
            it.name: self._server_at((it.host, int(it.port))) for it in {id(it): it for it in owners}.values()
        }
        self._slots = [servers[owner.name] for owner in owners]
        known, self._primaries = self._primaries, list(servers.values())
        if known and set(known) != set(self._primaries):
            log.warning(
                "The Cluster's primaries were %s, and now are %s.", _list(known), _list(self._primaries)
            )
        for replaced in self._drop_all_but(self._primaries):
            await replaced.retire()  # It redirects the calls that are under way.


def _list(servers: list[Server]) -> str:
    return ", ".join(sorted(map(str, servers)))
