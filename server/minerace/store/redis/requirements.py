"""Trying, at start-up, all that a server will ask of Redis."""

import re
import secrets

from redis.exceptions import AskError, ResponseError, TryAgainError

from minerace.store.contract import CannotOpen, StoreError
from minerace.store.redis.bus import CHANNEL, pubsub_commands
from minerace.store.redis.connection import Connection, Script
from minerace.store.redis.deployment import PREFIX, WAIT_FOR_ONE
from minerace.store.redis.server import Command, Server, checked, guarded

_OLDEST = 6, 2  # For ZADD's LT.
_NOTHING = Script("return 1")
# Redis checks permission first, so a command that gets as far as these is allowed.
_HARMLESS = re.compile("WRONGTYPE|MISCONF|maxmemory|No matching script", re.IGNORECASE)
_REPLICA_TRIES = 3
IS_REPLICA = "is a read-only replica. Give --redis the address of the primary."


async def check_requirements(redis: Connection) -> None:
    for server in redis.deployment.primaries():
        name = f"Redis at {server}"
        if (version := await _version(server)) and version < _OLDEST:
            raise CannotOpen(
                f"{name} has version {version[0]}.{version[1]}, "
                f"and Minerace needs {_OLDEST[0]}.{_OLDEST[1]} or newer."
            )
        probe = f"probe-{secrets.token_hex(6)}"
        key = redis.deployment.key_on(server, PREFIX + probe)
        for command in _commands(redis, key, redis.deployment.key_on(server, CHANNEL + probe)):
            try:
                await _try(server, command)
            except StoreError as error:
                if not isinstance(error.__cause__, ResponseError):
                    raise
                if not (
                    isinstance(error.__cause__, AskError | TryAgainError) or _HARMLESS.search(str(error))
                ):
                    raise CannotOpen(f"{name} {_explain(str(command[0]), str(error))}") from None
        if redis.waits_for_replica and not await _has_replica(server, key):
            raise CannotOpen(
                f"{name} has no replica that confirms writes. Start one, or leave out --wait-for-replica."
            )


def _commands(redis: Connection, key: str, channel: str) -> list[Command]:
    """The key is a string with a lifetime, so the commands of other types change nothing."""
    publish, subscribe = pubsub_commands(redis.sharded)
    return [
        ("SET", key, 1, "PX", 60_000),
        ("ASKING",) if redis.sharded else ("MGET", key, f"{key}-other"),
        *((name, key) for name in ("GET", "EXISTS", "PTTL", "SRANDMEMBER")),
        *((name, key, "a") for name in ("HGET", "HMGET", "SADD", "SREM", "ZREM", "ZRANK")),
        ("HSET", key, "a", 1),
        ("ZADD", key, 1, "a"),
        *((name, key, 0, 0) for name in ("ZRANGE", "ZCOUNT")),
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
        *([("WAIT", 0, 1)] if redis.waits_for_replica else []),
        (publish, channel, ""),
        (subscribe, channel),
    ]


async def _try(server: Server, command: Command) -> None:
    if not str(command[0]).endswith("SUBSCRIBE"):
        await server.call(*command)
        return
    link = server.new_link()  # A subscribed connection is good for nothing else.
    try:
        await guarded(link.send_command(*command))
        await guarded(link.read_response())
    finally:
        await link.disconnect(nowait=True)


async def _has_replica(server: Server, key: str) -> bool:
    """One that started at the same time as this node gets a moment to catch up."""
    for _ in range(_REPLICA_TRIES):
        if checked((await guarded(server.exchange([("SET", key, 1, "PX", 1), WAIT_FOR_ONE])))[1:])[0]:
            return True
    return False


async def _version(server: Server) -> tuple[int, int] | None:
    try:
        found = re.search(rb"redis_version:(\d+)\.(\d+)", await server.call("INFO", "server"))
    except StoreError:
        return None  # INFO may be forbidden, and nothing else needs it.
    return (int(found[1]), int(found[2])) if found else None


def _explain(command: str, error: str) -> str:
    if "read only" in error:
        return IS_REPLICA
    if "channel" in error:
        return f"gives this user no permission for the channels {CHANNEL}*. Add `&{PREFIX}*` to its ACL."
    if "key" in error and "permission" in error:
        return f"gives this user no permission for the keys {PREFIX}*. Add `~{PREFIX}*` to its ACL."
    if "permission" in error:
        return f"gives this user no permission for {command}. Add `+{command.lower()}` to its ACL."
    return f"refuses {command}, which Minerace needs ({error})."
