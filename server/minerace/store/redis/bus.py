"""Messages between nodes, over one pub/sub channel per node."""

from collections.abc import AsyncIterator, Sequence

from redis.exceptions import RedisError

from minerace.store.contract import TIMEOUT_S, StoreError
from minerace.store.redis.connection import PREFIX, Connection, guarded

CHANNEL = f"{PREFIX}node:"


class RedisBus:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None:
        await self._redis.pipeline([("PUBLISH", CHANNEL + node, data) for node, data in messages])

    async def listen(self, node: str) -> AsyncIterator[bytes | None]:
        connection = self._redis.new_link()
        try:
            await guarded(connection.send_command("SUBSCRIBE", CHANNEL + node))
            pinged = False
            while True:
                # A link that died without a word would otherwise look like a quiet channel for ever.
                reply = await connection.read_response(timeout=TIMEOUT_S, push_request=True)
                if reply is None and pinged:
                    raise StoreError("the subscription went silent")
                pinged = reply is None
                if reply is None:
                    await guarded(connection.send_command("PING"))
                elif reply[0] == b"message":
                    yield reply[2]
                elif reply[0] == b"subscribe":
                    yield None
        except (RedisError, OSError) as error:
            raise StoreError(str(error)) from error
        finally:
            await connection.disconnect(nowait=True)
