"""Documents as strings, and rankings as sorted sets."""

from collections.abc import AsyncIterator, Sequence

from minerace.store.contract import Document, Ranking, Swap
from minerace.store.redis.connection import Connection, Script, lifetime
from minerace.store.redis.deployment import PREFIX
from minerace.store.redis.server import Argument, checked

_DOCUMENT = f"{PREFIX}doc:"
_TABLE = f"{PREFIX}rank:"

# ARGV: (old, new, ttl_ms) per key. An empty argument stands for "absent" or "for ever"; no document is empty.
_SWAP = Script("""
local made = {}
for index, key in ipairs(KEYS) do
  local old, new, ttl = unpack(ARGV, index * 3 - 2, index * 3)
  made[index] = 0
  if (redis.call('GET', key) or '') == old then
    if new == '' then redis.call('DEL', key)
    elseif ttl == '' then redis.call('SET', key, new)
    else redis.call('SET', key, new, 'PX', ttl) end
    made[index] = 1
  end
end
return made
""")

# ARGV: ttl_ms, then the arguments of ZADD.
_RANK = Script("""
redis.call('ZADD', KEYS[1], unpack(ARGV, 2))
redis.call('PEXPIRE', KEYS[1], ARGV[1])
""")


class RedisDocuments:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    async def get(self, keys: Sequence[str]) -> list[bytes | None]:
        if self._redis.sharded:
            return await self._redis.pipeline([("GET", _DOCUMENT + key) for key in keys])
        return list(await self._redis.call("MGET", *(_DOCUMENT + key for key in keys))) if keys else []

    async def exist(self, keys: Sequence[str]) -> list[bool]:
        found = await self._redis.pipeline([("EXISTS", _DOCUMENT + key) for key in keys]) if keys else []
        return [count == 1 for count in found]

    async def put(self, key: str, value: bytes, ttl_ms: int | None) -> None:
        expiry: tuple[Argument, ...] = () if ttl_ms is None else ("PX", ttl_ms)
        await self._redis.write("SET", _DOCUMENT + key, value, *expiry)

    async def swap(self, swaps: Sequence[Swap]) -> list[bool]:
        parts = [([_DOCUMENT + it.key], (it.old or b"", it.new or b"", it.ttl_ms or b"")) for it in swaps]
        return [made == 1 for made in checked(await self._redis.run_batch(_SWAP, (), parts))]

    async def confirm(self) -> None:
        await self._redis.deployment.confirm()

    async def rewrite(self, key: str, value: bytes) -> None:
        await self._redis.write("SET", _DOCUMENT + key, value, "XX", "KEEPTTL")

    async def keep(self, key: str, ttl_ms: int | None) -> None:
        if ttl_ms is None:
            await self._redis.write("PERSIST", _DOCUMENT + key)
        else:
            await self._redis.write("PEXPIRE", _DOCUMENT + key, ttl_ms)

    async def delete(self, key: str) -> None:
        await self._redis.write("DEL", _DOCUMENT + key)

    async def scan(self, prefix: str) -> AsyncIterator[Document]:
        found = self._redis.scan(f"{_DOCUMENT}{prefix}*", lambda key: [("GET", key), ("PTTL", key)])
        async for key, (value, pttl) in found:
            if value is not None:
                yield Document(key.removeprefix(_DOCUMENT), value, lifetime(pttl))


class RedisRankings:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    async def set(
        self, table: str, member: str, score: int, *, only_lower: bool = False, ttl_ms: int | None = None
    ) -> None:
        add: list[Argument] = [*(["LT"] if only_lower else []), score, member]
        if ttl_ms is None:
            await self._redis.write("ZADD", _TABLE + table, *add)
        else:
            await self._redis.run(_RANK, [_TABLE + table], [ttl_ms, *add])

    async def remove(self, table: str, member: str) -> None:
        await self._redis.write("ZREM", _TABLE + table, member)

    async def top(self, table: str, count: int) -> list[tuple[str, int]]:
        return _rows(await self._redis.call("ZRANGE", _TABLE + table, 0, count - 1, "WITHSCORES"))

    async def place(self, table: str, member: str) -> int | None:
        ahead: int | None = await self._redis.call("ZRANK", _TABLE + table, member)
        return None if ahead is None else ahead + 1

    async def count_below(self, table: str, score: int) -> int:
        return int(await self._redis.call("ZCOUNT", _TABLE + table, "-inf", f"({score}"))

    async def scan(self) -> AsyncIterator[Ranking]:
        async for key, (pttl,) in self._redis.scan(f"{_TABLE}*", lambda key: [("PTTL", key)]):
            # Not in the batch, since a table can have a row for every player.
            rows = await self._redis.call("ZRANGE", key, 0, -1, "WITHSCORES")
            yield Ranking(key.removeprefix(_TABLE), _rows(rows), lifetime(pttl))


def _rows(flat: list[bytes]) -> list[tuple[str, int]]:
    return [(member.decode(), int(float(score))) for member, score in zip(flat[::2], flat[1::2], strict=True)]
