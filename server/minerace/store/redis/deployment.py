"""Which Redis process gets a command. This is one Redis; Sentinel and Cluster override what differs."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import Any

from minerace.store.contract import StoreError
from minerace.store.redis.address import Address, Endpoint
from minerace.store.redis.server import Command, Server, guarded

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

    async def start(self) -> None:
        """Raises `StoreError`, or `CannotOpen` where it knows what to advise."""
        self._primary = self._server_at(self.address.endpoints[0])

    def primaries(self) -> list[Server]:
        return [self._primary]

    def primary_of(self, key: str) -> Server:
        return self._primary

    async def send(self, commands: Sequence[Command], replicated: bool) -> list[Any]:
        """The replies, with an error in place of each that failed alone. It keeps the time limit.

        With `replicated`, a reply means that a replica has the command's effect.
        """
        return await guarded(self._exchange(self._primary, commands, replicated))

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
        *replies, copies = await server.exchange([*commands, WAIT_FOR_ONE])
        return confirmed(server, replies, copies)

    def _server_at(self, endpoint: Endpoint) -> Server:
        if endpoint not in self._servers:
            self._servers[endpoint] = Server(endpoint, self.address.options, self.disturbed)
        return self._servers[endpoint]

    def _drop_all_but(self, primaries: list[Server]) -> list[Server]:
        dropped = [server for server in self._servers.values() if server not in primaries]
        for server in dropped:
            del self._servers[server.endpoint]
            self.disturbed()
        return dropped


def confirmed(server: Server, replies: list[Any], copies: int | Exception) -> list[Any]:
    """The replies if WAIT, which answered `copies`, found a replica; else errors."""
    if isinstance(copies, int) and copies:
        return replies
    failure = copies or StoreError(f"no replica of {server} confirms writes, and --wait-for-replica is set")
    return [reply if isinstance(reply, Exception) else failure for reply in replies]


async def end(*tasks: asyncio.Task[Any]) -> None:
    """Cancels until it works: redis-py's clients can swallow a cancellation."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.05)
