"""A room's log as a stream, and its lease as a hash beside it. Both keys share the room's hash tag."""

from collections.abc import AsyncIterator, Collection, Sequence
from functools import lru_cache

from minerace.store.contract import Append, Claimed, Held, Lease, StoredRoom
from minerace.store.redis.connection import Connection, lifetime
from minerace.store.redis.deployment import PREFIX
from minerace.store.redis.log_scripts import APPEND, CLAIM, HOLDERS, RELEASE, RENEW
from minerace.store.redis.server import Command

_ACTIVE = f"{PREFIX}active"
"""Rooms without a lifetime: someone must release them in the end. It may hold too many, never too few."""

_ORPHAN_SAMPLE = 200


@lru_cache(8192)
def _keys(room: str) -> tuple[str, str]:
    return f"{PREFIX}room:{{{room}}}:lease", f"{PREFIX}room:{{{room}}}:log"


def _room_of(key: str) -> str:
    return key.partition("{")[2].partition("}")[0]


class RedisLogs:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        # It wakes every shard, which costs each as much as twenty moves. More than 3 would be felt in a move.
        self.append_cost = 3 if redis.sharded else 1

    async def claim(
        self, lease: Lease, lease_ms: int, *, create: bool = False, gone: Collection[str] = ()
    ) -> Claimed | Held | None:
        redis = self._redis
        args = [redis.script_time(), lease.node, lease.token, lease_ms, int(create), *gone]
        reply = await redis.run(CLAIM, _keys(lease.room), args)
        if reply is None:
            await self._strike_off(lease.room)
            return None
        if len(reply) == 2:
            return Held(reply[0].decode(), reply[1])
        await redis.write("SADD", _ACTIVE, lease.room)
        if reply[0] and redis.sharded and redis.waits_for_replica:
            # The last owner may have settled a game on other shards, and failed before replicas confirmed it.
            # The new one will find that done, and write nothing there.
            await redis.wait_for_all_shards()
        return Claimed(_entries(reply[0]), int(reply[1]), int(reply[2]))

    async def append(self, batch: Sequence[Append], lease_ms: int) -> list[bool]:
        parts = [
            (_keys(it.lease.room), (it.lease.token, it.seq, it.entry, b"1" if it.checkpoint else b"0"))
            for it in batch
        ]
        common = self._redis.script_time(), lease_ms
        return [stored == 1 for stored in await self._redis.run_batch(APPEND, common, parts)]

    async def renew(self, leases: Sequence[tuple[Lease, int]], lease_ms: int) -> list[bool]:
        parts = [(_keys(lease.room)[:1], (lease.token, seq)) for lease, seq in leases]
        common = self._redis.script_time(), lease_ms
        return [renewed == 1 for renewed in await self._redis.run_batch(RENEW, common, parts, writes=False)]

    async def release(self, lease: Lease, ttl_ms: int | None) -> None:
        args = [self._redis.script_time(), lease.token, "" if ttl_ms is None else ttl_ms]
        if await self._redis.run(RELEASE, _keys(lease.room), args) and ttl_ms is not None:
            await self._strike_off(lease.room)

    async def orphans(self, owned: set[str], gone: Collection[str] = ()) -> list[str]:
        sample = await self._redis.call("SRANDMEMBER", _ACTIVE, _ORPHAN_SAMPLE)
        rooms = [room for member in sample if (room := member.decode()) not in owned]
        if not rooms:
            return []
        parts = [(_keys(room)[:1], ()) for room in rooms]
        holders = await self._redis.run_batch(HOLDERS, [self._redis.script_time()], parts, writes=False)
        nobody = {node.encode() for node in ("", *gone)}
        return [room for room, holder in zip(rooms, holders, strict=True) if holder in nobody]

    async def checkpoint(self, room: str) -> bytes | None:
        stream = await self._redis.call("XRANGE", _keys(room)[1], "-", "+", "COUNT", 1)
        return _entries(stream)[0] if stream else None

    async def scan(self) -> AsyncIterator[StoredRoom]:
        def reads(log: str) -> list[Command]:
            return [("XRANGE", log, "-", "+"), ("HGET", _keys(_room_of(log))[0], "alive"), ("PTTL", log)]

        async for log, (entries, alive_at, pttl) in self._redis.scan(_keys("*")[1], reads):
            if entries and alive_at:
                yield StoredRoom(_room_of(log), _entries(entries), int(alive_at), lifetime(pttl))

    async def _strike_off(self, room: str) -> None:
        """The set lives in another slot, so no script can change it with the lease. Undo a lost race."""
        await self._redis.call("SREM", _ACTIVE, room)
        if await self._redis.call("PTTL", _keys(room)[0]) == -1:
            await self._redis.write("SADD", _ACTIVE, room)


def _entries(stream: list[tuple[bytes, list[bytes]]]) -> list[bytes]:
    return [fields[1] for _, fields in stream]
