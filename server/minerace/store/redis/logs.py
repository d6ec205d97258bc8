"""A room's log as a stream, and its lease as a hash beside it. Both keys share the room's hash tag.

A lease lapses by its `until` field, not by expiry of the key, so that the next owner learns when the
last one was alive. One that was renewed in the future has lapsed too: the clock was set back, and a dead
node's rooms must not wait for it to catch up.
"""

from collections.abc import AsyncIterator, Sequence

from minerace.store.contract import Append, Claimed, Held, Lease, StoredRoom
from minerace.store.redis.connection import PREFIX, Argument, Connection, Script, lifetime

_ACTIVE = f"{PREFIX}active"
"""Rooms without a lifetime: someone must release them in the end. It may hold too many, never too few."""

_ORPHAN_SAMPLE = 200

_NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local now_text = string.format('%d', now)
"""

# KEYS: lease, log. ARGV: node, token, lease_ms, create.
_CLAIM = Script(f"""{_NOW}
local node, lapses, seq, alive = unpack(redis.call('HMGET', KEYS[1], 'node', 'until', 'seq', 'alive'))
if node and node ~= ARGV[1] and tonumber(lapses) > now and tonumber(alive) <= now then
  return {{node, lapses - now}}
end
local entries = redis.call('XRANGE', KEYS[2], '-', '+')
if #entries == 0 then
  if ARGV[4] ~= '1' then redis.call('DEL', KEYS[1]) return nil end
  seq, alive = '0', now_text
end
redis.call('HSET', KEYS[1], 'node', ARGV[1], 'token', ARGV[2], 'until', string.format('%d', now + ARGV[3]),
  'seq', seq, 'alive', alive)
redis.call('PERSIST', KEYS[1])
redis.call('PERSIST', KEYS[2])
return {{entries, seq, alive}}
""")

# KEYS: (lease, log) per room. ARGV: lease_ms, then (token, seq, entry, checkpoint) per room.
# When Redis is full it refuses a script's first write and no later one, so a batch is never half stored.
_APPEND = Script(f"""{_NOW}
local lapses = string.format('%d', now + ARGV[1])
local stored = {{}}
for room = 1, #KEYS / 2 do
  local lease, log, arg = KEYS[room * 2 - 1], KEYS[room * 2], room * 4 - 2
  local held = redis.call('HMGET', lease, 'token', 'until', 'seq')
  local seq = ARGV[arg + 1]
  stored[room] = 0
  if held[1] == ARGV[arg] and tonumber(held[2]) > now and held[3] + 1 == tonumber(seq) then
    if ARGV[arg + 3] == '1' then redis.call('XADD', log, 'MAXLEN', '1', seq .. '-0', 'e', ARGV[arg + 2])
    else redis.call('XADD', log, seq .. '-0', 'e', ARGV[arg + 2]) end
    redis.call('HSET', lease, 'seq', seq, 'until', lapses, 'alive', now_text)
    stored[room] = 1
  end
end
return stored
""")

# KEYS: a lease per room. ARGV: lease_ms, then (token, seq) per room.
_RENEW = Script(f"""{_NOW}
local lapses = string.format('%d', now + ARGV[1])
local renewed = {{}}
for room, lease in ipairs(KEYS) do
  local held = redis.call('HMGET', lease, 'token', 'until', 'seq')
  renewed[room] = 0
  if held[1] == ARGV[room * 2] and tonumber(held[2]) > now and tonumber(held[3]) >= tonumber(ARGV[room * 2 + 1]) then
    redis.call('HSET', lease, 'until', lapses, 'alive', now_text)
    renewed[room] = 1
  end
end
return renewed
""")

# KEYS: lease, log. ARGV: token, ttl_ms or ''. Expiry comes first: a full Redis still allows it.
_RELEASE = Script(f"""{_NOW}
local token, lapses = unpack(redis.call('HMGET', KEYS[1], 'token', 'until'))
if token ~= ARGV[1] or tonumber(lapses) <= now then return 0 end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1], KEYS[2]) return 1 end
if ARGV[2] ~= '' then
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
  redis.call('PEXPIRE', KEYS[2], ARGV[2])
end
redis.call('HSET', KEYS[1], 'token', '', 'until', '0', 'alive', now_text)
return 1
""")


def _keys(room: str) -> tuple[str, str]:
    return f"{PREFIX}room:{{{room}}}:lease", f"{PREFIX}room:{{{room}}}:log"


def _room_of(key: str) -> str:
    return key.partition("{")[2].partition("}")[0]


class RedisLogs:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    async def claim(self, lease: Lease, lease_ms: int, *, create: bool = False) -> Claimed | Held | None:
        reply = await self._redis.run(
            _CLAIM, _keys(lease.room), [lease.node, lease.token, lease_ms, int(create)]
        )
        if reply is None:
            await self._strike_off(lease.room)
            return None
        if len(reply) == 2:
            return Held(reply[0].decode(), reply[1])
        await self._redis.call("SADD", _ACTIVE, lease.room)
        return Claimed(_entries(reply[0]), int(reply[1]), int(reply[2]))

    async def append(self, batch: Sequence[Append], lease_ms: int) -> list[bool]:
        keys: list[str] = []
        args: list[Argument] = [lease_ms]
        for item in batch:
            room, _, token = item.lease
            keys += _keys(room)
            args += token, item.seq, item.entry, b"1" if item.checkpoint else b"0"
        return [stored == 1 for stored in await self._redis.run(_APPEND, keys, args)]

    async def renew(self, leases: Sequence[tuple[Lease, int]], lease_ms: int) -> list[bool]:
        args: list[Argument] = [lease_ms]
        for lease, seq in leases:
            args += lease.token, seq
        keys = [_keys(lease.room)[0] for lease, _ in leases]
        return [renewed == 1 for renewed in await self._redis.run(_RENEW, keys, args)]

    async def release(self, lease: Lease, ttl_ms: int | None) -> None:
        released = await self._redis.run(
            _RELEASE, _keys(lease.room), [lease.token, "" if ttl_ms is None else ttl_ms]
        )
        if released and ttl_ms is not None:
            await self._strike_off(lease.room)

    async def orphans(self, owned: set[str]) -> list[str]:
        sample = await self._redis.call("SRANDMEMBER", _ACTIVE, _ORPHAN_SAMPLE)
        rooms = [room for member in sample if (room := member.decode()) not in owned]
        if not rooms:
            return []
        leases = await self._redis.pipeline([("HMGET", _keys(room)[0], "alive", "until") for room in rooms])
        now = await self._redis.now_ms()
        return [
            room
            for room, (alive_at, until) in zip(rooms, leases, strict=True)
            if not int(alive_at or 0) <= now < int(until or 0)
        ]

    async def checkpoint(self, room: str) -> bytes | None:
        stream = await self._redis.call("XRANGE", _keys(room)[1], "-", "+", "COUNT", 1)
        return _entries(stream)[0] if stream else None

    async def scan(self) -> AsyncIterator[StoredRoom]:
        def reads(log: str) -> list[Sequence[Argument]]:
            return [("XRANGE", log, "-", "+"), ("HGET", _keys(_room_of(log))[0], "alive"), ("PTTL", log)]

        async for log, (entries, alive_at, pttl) in self._redis.scan(_keys("*")[1], reads):
            if entries and alive_at:
                yield StoredRoom(_room_of(log), _entries(entries), int(alive_at), lifetime(pttl))

    async def _strike_off(self, room: str) -> None:
        """The set lives in another slot, so no script can change it with the lease. Undo a lost race."""
        _, pttl = await self._redis.pipeline([("SREM", _ACTIVE, room), ("PTTL", _keys(room)[0])])
        if pttl == -1:
            await self._redis.call("SADD", _ACTIVE, room)


def _entries(stream: list[tuple[bytes, list[bytes]]]) -> list[bytes]:
    return [fields[1] for _, fields in stream]
