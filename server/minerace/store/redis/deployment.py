"""Which Redis process gets a command. This is one Redis; Sentinel and Cluster override what differs."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from typing import Any

from minerace.store.contract import StoreError
from minerace.store.redis.address import Address, Endpoint
from minerace.store.redis.server import Command, Server, guarded

log = logging.getLogger(__name__)

PREFIX = "minerace:"
_REPLICA_WAIT_MS = 1000
WAIT_FOR_ONE: Command = "WAIT", 1, _REPLICA_WAIT_MS
"""It covers all that the primary had stored when this connection last wrote."""


class Deployment:
    sharded = False
    """One command may touch only keys with the same hash tag."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.name = f"Redis at {address}"
        self.disturbances = 0
        """How often a connection has broken, or a primary changed."""
        self._servers: dict[Endpoint, Server] = {}
        self._refreshing: asyncio.Task[None] | None = None
        self._without_replica: dict[Server, asyncio.Lock] = {}
        """Primaries that hold a write which no replica has confirmed. They get no other until one has."""

    async def start(self) -> None:
        """Raises `StoreError`, or `CannotOpen` where it knows what to advise."""
        self._primary = self._server_at(self.address.endpoints[0])

    def primaries(self) -> list[Server]:
        return [self._primary]

    def primary_of(self, key: str) -> Server:
        return self._primary

    def key_on(self, server: Server, stem: str) -> str:
        """A key that this primary holds, whose hash tag other keys can share."""
        for number in range(200_000):  # Enough to hit any one slot.
            if self.primary_of(key := f"{stem}:{{{number}}}") is server:
                return key
        raise StoreError(f"{server} is no longer a primary")

    def token_write(self, server: Server) -> Command:
        """A replica that has this has all that the primary stored before."""
        return "SET", self.key_on(server, f"{PREFIX}replicated"), 1, "PX", 1000

    async def send(self, commands: Sequence[Command], replicated: bool) -> list[Any]:
        """The replies, with an error in place of each that failed alone. It keeps the time limit.

        With `replicated`, a reply means that a replica has the command's effect.
        """
        return await guarded(self._exchange(self._primary, commands, replicated))

    async def confirm(self) -> None:
        """Raises while a primary holds a write that no replica has confirmed."""
        for server in list(self._without_replica):
            if failure := await guarded(self._still_without_replica(server)):
                raise failure

    def doubts_about_replicas(self) -> list[str]:
        """Why a failover could lose a write that a replica has confirmed."""
        return []

    async def refresh(self) -> None:
        """Ask who the primaries are. If nobody can say, the last answer stands."""
        await asyncio.shield(self.refresh_soon())

    def refresh_soon(self) -> asyncio.Task[None]:
        async def refresh() -> None:
            with contextlib.suppress(StoreError):
                await self._discover()

        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(refresh())
        return self._refreshing

    def disturbed(self) -> None:
        self.disturbances += 1

    async def close(self) -> None:
        if self._refreshing:
            await end(self._refreshing)
        for server in list(self._servers.values()):
            await server.close()

    async def _discover(self) -> None:
        """One Redis stays where it is."""

    async def _exchange(self, server: Server, commands: Sequence[Command], replicated: bool) -> list[Any]:
        if not replicated:
            return await server.exchange(commands)
        if failure := await self._still_without_replica(server):
            return [failure] * len(commands)
        *replies, copies = await self._replicate(server, commands)
        if copies == 0:
            copies = _no_replica(server)
            if server not in self._without_replica and server in self.primaries():
                # After a failover, the outage has been logged under its first cause, which is gone by now.
                log.warning("Redis at %s has no replica that confirms writes. Play waits for one.", server)
                self._without_replica[server] = asyncio.Lock()
        if isinstance(copies, Exception):
            return [reply if isinstance(reply, Exception) else copies for reply in replies]
        return replies

    async def _still_without_replica(self, server: Server) -> StoreError | None:
        """One caller at a time finds out. If all waited, they would leave no connection for reads."""
        if (asking := self._without_replica.get(server)) is None:
            return None
        if not asking.locked():
            async with asking:
                *_, copies = await self._replicate(server, [self.token_write(server)])
            if isinstance(copies, int) and copies:
                self._without_replica.pop(server, None)
                return None
        return _no_replica(server)

    async def _replicate(self, server: Server, commands: Sequence[Command]) -> list[Any]:
        """The replies, and after them the number of replicas that have the effect."""
        return await server.exchange([*commands, WAIT_FOR_ONE])

    def _server_at(self, endpoint: Endpoint) -> Server:
        if endpoint not in self._servers:
            self._servers[endpoint] = Server(endpoint, self.address.options, self.disturbed)
        return self._servers[endpoint]

    def _drop_all_but(self, primaries: list[Server]) -> list[Server]:
        dropped = [server for server in self._servers.values() if server not in primaries]
        for server in dropped:
            del self._servers[server.endpoint]
            self._without_replica.pop(server, None)
            self.disturbed()
        return dropped


def _no_replica(server: Server) -> StoreError:
    return StoreError(f"no replica of {server} confirms writes, and --wait-for-replica is set")


async def end(*tasks: asyncio.Task[Any]) -> None:
    """Cancels until it works: redis-py's clients can swallow a cancellation."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.05)
