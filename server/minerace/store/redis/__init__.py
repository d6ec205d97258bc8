"""The store for real deployments: Redis or Valkey."""

from functools import partial

from minerace.store.contract import CannotOpen, Store, StoreError, check_format
from minerace.store.redis.bus import RedisBus
from minerace.store.redis.connection import Connection, describe
from minerace.store.redis.documents import RedisDocuments, RedisRankings
from minerace.store.redis.logs import RedisLogs
from minerace.store.redis.requirements import check_requirements


async def open_redis(url: str) -> Store:
    try:
        name = f"Redis at {describe(url)}"
        redis = Connection(url)
    except (ValueError, TypeError):
        raise CannotOpen(
            "--redis takes a URL such as redis://localhost:6379/0 or rediss://:PASSWORD@HOST. "
            "Percent-encode the password, and check the spelling of any options."
        ) from None
    try:
        await _check_format(redis, name)
    except CannotOpen:
        await redis.close()
        raise
    parts = RedisDocuments(redis), RedisRankings(redis), RedisLogs(redis), RedisBus(redis)
    return Store(name, redis, *parts, partial(check_requirements, redis, name))


async def _check_format(redis: Connection, name: str) -> None:
    try:
        check_format(await redis.format(), name)
    except StoreError as error:
        raise CannotOpen(
            f"Cannot use {name} ({error}). Start it or correct the URL, or leave out --redis to use SQLite."
        ) from None
