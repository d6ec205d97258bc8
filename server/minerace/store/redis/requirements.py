"""Trying, at start-up, all that a server will ask of Redis."""

import re
import secrets

from redis.exceptions import ResponseError

from minerace.store.contract import CannotOpen, StoreError
from minerace.store.redis.bus import CHANNEL
from minerace.store.redis.connection import PREFIX, Argument, Connection, Script, guarded

_OLDEST = 6, 2  # For ZADD's LT.
_NOTHING = Script("return 1")
# Redis checks permission first, so a command that gets as far as these is allowed.
_HARMLESS = re.compile("WRONGTYPE|MISCONF|maxmemory|No matching script", re.IGNORECASE)


async def check_requirements(redis: Connection, name: str) -> None:
    if (version := await _version(redis)) and version < _OLDEST:
        raise CannotOpen(
            f"{name} has version {version[0]}.{version[1]}, and Minerace needs {_OLDEST[0]}.{_OLDEST[1]} or newer."
        )
    probe = f"probe-{secrets.token_hex(6)}"
    for command in _commands(PREFIX + probe, CHANNEL + probe):
        try:
            await _try(redis, command)
        except StoreError as error:
            if not isinstance(error.__cause__, ResponseError):
                raise
            if not _HARMLESS.search(str(error)):
                raise CannotOpen(f"{name} {_explain(str(command[0]), str(error))}") from None


def _commands(key: str, channel: str) -> list[tuple[Argument, ...]]:
    """The key is a string with a lifetime, so the commands of other types change nothing."""
    return [
        ("SET", key, 1, "PX", 60_000),
        ("MGET", key, f"{key}-other"),
        *((name, key) for name in ("GET", "EXISTS", "PTTL", "SRANDMEMBER")),
        *((name, key, "a") for name in ("HGET", "HMGET", "SADD", "SREM", "ZREM")),
        ("HSET", key, "a", 1),
        ("ZADD", key, 1, "a"),
        ("ZRANGE", key, 0, 0),
        ("XADD", key, "*", "a", 1),
        ("XRANGE", key, "-", "+"),
        ("DEL", key),
        ("PERSIST", key),
        ("PEXPIRE", key, 1),
        ("TIME",),
        ("SCAN", 0, "COUNT", 1),
        ("EVAL", _NOTHING.source, 0),
        ("EVALSHA", _NOTHING.sha, 0),
        ("PING",),
        ("MULTI",),
        ("PUBLISH", channel, ""),
        ("SUBSCRIBE", channel),
    ]


async def _try(redis: Connection, command: tuple[Argument, ...]) -> None:
    if command[0] == "MULTI":
        await redis.pipeline([("PING",)], atomic=True)
    elif command[0] == "SUBSCRIBE":
        link = redis.new_link()  # A subscribed connection is good for nothing else.
        try:
            await guarded(link.send_command(*command))
            await guarded(link.read_response())
        finally:
            await link.disconnect(nowait=True)
    else:
        await redis.call(*command)


async def _version(redis: Connection) -> tuple[int, int] | None:
    try:
        found = re.search(rb"redis_version:(\d+)\.(\d+)", await redis.call("INFO", "server"))
    except StoreError:
        return None  # INFO may be forbidden, and nothing else needs it.
    return (int(found[1]), int(found[2])) if found else None


def _explain(command: str, error: str) -> str:
    if "read only" in error:
        return "is a read-only replica. Give --redis the address of the primary."
    if "channel" in error:
        return f"gives this user no permission for the channels {CHANNEL}*. Add `&{PREFIX}*` to its ACL."
    if "key" in error and "permission" in error:
        return f"gives this user no permission for the keys {PREFIX}*. Add `~{PREFIX}*` to its ACL."
    if "permission" in error:
        return f"gives this user no permission for {command}. Add `+{command.lower()}` to its ACL."
    return f"refuses {command}, which Minerace needs ({error})."
