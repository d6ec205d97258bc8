"""Publishing without a reply, which would wake the node once more for every post."""

import asyncio
import time
from collections.abc import Sequence

from minerace.store.redis.server import FAILURES, Command, Server, checked, guarded, pack, store_error

_ASK_EVERY_S = 0.25
_ASK_EVERY_BYTES = 32_000
"""Less than a connection buffers, so a write without a reply never waits, and needs no time limit."""
_SKIP_REPLY = pack(("CLIENT", "REPLY", "SKIP"))
_MAY_SKIP: Command = "CLIENT", "REPLY", "ON"


class Publisher:
    """It has a connection of its own, so messages keep their order. Now and then it asks for the replies,
    and so learns of a refusal or a dead connection. Where CLIENT REPLY is forbidden, it always asks.
    """

    def __init__(self, server: Server) -> None:
        self.server = server
        self._link = server.new_link()
        self._lock = asyncio.Lock()
        self._may_skip = True
        self._ask_at = 0.0
        self._unanswered_bytes = 0

    async def publish(self, commands: Sequence[Command]) -> None:
        packed = b"".join([_SKIP_REPLY + pack(tuple(command)) for command in commands])
        async with self._lock:
            self._unanswered_bytes += len(packed)
            due = time.monotonic() >= self._ask_at or self._unanswered_bytes > _ASK_EVERY_BYTES
            if due or not self._link.is_connected:
                await self._ask(commands)
                return
            try:
                await self._link.send_packed_command(packed, check_health=False)
            except FAILURES as error:
                raise store_error(error) from error

    async def _ask(self, commands: Sequence[Command]) -> None:
        self._ask_at = self._unanswered_bytes = 0
        probe = [_MAY_SKIP] if self._may_skip else []
        replies = await guarded(self.server.exchange_on(self._link, [*commands, *probe]))
        checked(replies[: len(commands)])
        self._may_skip = replies[len(commands) :] == [b"OK"]
        if self._may_skip:
            self._ask_at = time.monotonic() + _ASK_EVERY_S
