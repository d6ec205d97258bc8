"""The settings under which a Redis can lose data, or a failover is slow."""

from redis.exceptions import ResponseError

from minerace.store.contract import StoreError
from minerace.store.redis.server import Server, guarded


async def doubtful_settings(server: Server, *, sharded: bool) -> list[str]:
    # INFO, because hosted services often forbid CONFIG.
    questions = [("INFO", "persistence"), ("INFO", "memory"), ("PUBSUB", count_subscribers(sharded))]
    try:
        *sections, subscribers = await guarded(server.exchange(questions))
    except StoreError:
        return []
    info = b"".join(section for section in sections if isinstance(section, bytes))
    found = []
    if b"aof_enabled:0" in info:
        found.append("has `appendonly no`, so its crash would lose games. Set `appendonly yes`.")
    if b"maxmemory_policy:" in info and b"maxmemory_policy:noeviction" not in info:
        found.append("may evict keys, and with them live rooms. Set `maxmemory-policy noeviction`.")
    if isinstance(subscribers, ResponseError):
        found.append(
            "refuses PUBSUB, so a dead node's rooms wait for their leases. Add `+pubsub` to the ACL."
        )
    return [f"Redis at {server} {line}" for line in found]


def count_subscribers(sharded: bool) -> str:
    """The subcommand of PUBSUB."""
    return "SHARDNUMSUB" if sharded else "NUMSUB"
