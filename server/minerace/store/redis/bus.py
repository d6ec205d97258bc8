"""Messages between nodes, over one pub/sub channel per node. On a Cluster the channels are sharded."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import MovedError

from minerace.store.contract import TIMEOUT_S, StoreError
from minerace.store.redis.connection import Connection
from minerace.store.redis.deployment import PREFIX
from minerace.store.redis.publisher import Publisher
from minerace.store.redis.server import FAILURES, Server, guarded, store_error
from minerace.store.redis.settings import count_subscribers

CHANNEL = f"{PREFIX}node:"
_MOST_MOVES = 10
_MOVE_PAUSE_S = 0.02


class RedisBus:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._deployment = redis.deployment
        self._publish, self._subscribe = pubsub_commands(redis.sharded)
        self._publisher = Publisher(self._deployment.primaries()[0])
        self._absent: set[str] = set()
        self._disturbances = self._deployment.disturbances

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None:
        commands = [(self._publish, CHANNEL + node, data) for node, data in messages]
        if self._redis.sharded:  # A reply may be a redirection.
            await self._redis.pipeline(commands)
            return
        if self._publisher.server is not (primary := self._deployment.primary_of(CHANNEL)):
            self._publisher = Publisher(primary)
        await self._publisher.publish(commands)

    async def listen(self, node: str) -> AsyncIterator[bytes | None]:
        channel, moves = CHANNEL + node, 0
        try:
            while moves < _MOST_MOVES:
                server = await self._holder_of(channel)
                link = server.new_link()
                try:
                    async with asyncio.timeout(TIMEOUT_S):
                        await link.send_command(self._subscribe, channel)
                        await link.read_response(push_request=True)
                    moves = 0
                    yield None
                    while (data := await self._next(link, server, channel)) is not None:
                        yield data
                except MovedError:
                    await asyncio.sleep(_MOVE_PAUSE_S)
                finally:
                    await link.disconnect(nowait=True)
                moves += 1
            raise StoreError("the shards disagree on who has this node's channel")
        except FAILURES as error:
            raise store_error(error) from error
        finally:
            self._deployment.disturbed()

    async def absent(self, nodes: Collection[str]) -> set[str] | None:
        absent = await self._unsubscribed(nodes)
        if absent - self._absent:  # They may have followed a failover or a slot that this node has not seen.
            await self._deployment.refresh()
            absent = await self._unsubscribed(absent)
        self._absent = absent
        before, self._disturbances = self._disturbances, self._deployment.disturbances
        return absent if before == self._disturbances else None

    async def _unsubscribed(self, nodes: Collection[str]) -> set[str]:
        shares: dict[Server, list[str]] = {}
        for node in nodes:
            shares.setdefault(self._deployment.primary_of(CHANNEL + node), []).append(node)
        absent: set[str] = set()
        for server, share in shares.items():
            command = "PUBSUB", count_subscribers(self._redis.sharded), *(CHANNEL + node for node in share)
            try:
                (reply,) = await guarded(server.exchange([command]))
            except StoreError:
                self._deployment.disturbed()
                self._deployment.refresh_soon()
                raise
            if isinstance(reply, list):  # Else PUBSUB is forbidden, and leases must lapse.
                absent.update(node for node, count in zip(share, reply[1::2], strict=True) if not count)
        return absent

    async def _holder_of(self, channel: str) -> Server:
        if self._redis.sharded:
            await self._redis.call("EXISTS", channel)  # A redirection corrects the map.
        return self._deployment.primary_of(channel)

    async def _next(self, link: AbstractConnection, server: Server, channel: str) -> bytes | None:
        """The next message, or None once the channel's slot has left this server."""
        pinged = False
        while True:
            reply = await link.read_response(timeout=TIMEOUT_S, push_request=True)
            if reply is None:
                # A link that died without a word would otherwise look like a quiet channel for ever.
                if pinged:
                    raise StoreError("the subscription went silent")
                await guarded(link.send_command("PING"))
                if await self._holder_of(channel) is not server:
                    return None
            elif reply[0] in (b"message", b"smessage"):
                data: bytes = reply[2]
                return data
            elif reply[0] in (b"unsubscribe", b"sunsubscribe"):
                return None
            pinged = reply is None


def pubsub_commands(sharded: bool) -> tuple[str, str]:
    return ("SPUBLISH", "SSUBSCRIBE") if sharded else ("PUBLISH", "SUBSCRIBE")
