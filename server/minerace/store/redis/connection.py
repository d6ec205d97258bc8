"""Calls to Redis, each with a time limit and one kind of error."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Sequence
from typing import Any, TypeVar
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from minerace.store.contract import TIMEOUT_S, StoreError

PREFIX = "minerace:"

T = TypeVar("T")
Argument = str | bytes | int


def describe(url: str) -> str:
    """Where a URL points, without its password."""
    parts = urlsplit(url)
    if "@" in parts.path + parts.query + parts.fragment and parts.scheme != "unix":
        raise ValueError("part of the password would be taken for the host")
    return parts.path if parts.scheme == "unix" else f"{parts.hostname or 'localhost'}:{parts.port or 6379}"


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Connection:
    def __init__(self, url: str) -> None:
        # With redis-py's own timeout a call can swallow a cancellation, and with its retries run twice.
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=32,
            timeout=None,
            socket_timeout=None,
            socket_connect_timeout=TIMEOUT_S,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )
        pool.make_connection()  # type: ignore[no-untyped-call]  # Only this finds a misspelt option in the URL.
        self.client = Redis.from_pool(pool)
        # Replies come as Redis sends them, whatever shape redis-py would give them by default.
        self.client.response_callbacks.clear()

    async def call(self, *command: Argument) -> Any:
        return await guarded(self.client.execute_command(*command))  # type: ignore[no-untyped-call]

    async def pipeline(self, commands: Sequence[Sequence[Argument]], *, atomic: bool = False) -> list[Any]:
        pipeline = self.client.pipeline(transaction=atomic)
        for command in commands:
            pipeline.execute_command(*command)
        return await guarded(pipeline.execute())

    async def run(self, script: Script, keys: Sequence[str], args: Sequence[Argument]) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *args)
        except StoreError as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return await self.call("EVAL", script.source, len(keys), *keys, *args)

    async def scan(self, pattern: str) -> AsyncIterator[str]:
        """Each matching key once."""
        cursor, seen = b"0", set()
        while True:
            cursor, keys = await self.call("SCAN", cursor, "MATCH", pattern, "COUNT", 1000)
            for key in keys:
                if key not in seen:
                    seen.add(key)
                    yield key.decode()
            if cursor == b"0":
                return

    async def now_ms(self) -> int:
        seconds, microseconds = await self.call("TIME")
        return int(seconds) * 1000 + int(microseconds) // 1000

    async def warnings(self) -> list[str]:
        try:
            # INFO, because hosted services often forbid CONFIG.
            info = b"".join(await self.pipeline([("INFO", "persistence"), ("INFO", "memory")]))
        except StoreError:
            return []
        found = []
        if b"aof_enabled:0" in info:
            found.append("Redis has `appendonly no`, so its crash would lose games. Set `appendonly yes`.")
        if b"maxmemory_policy:" in info and b"maxmemory_policy:noeviction" not in info:
            found.append("Redis may evict keys, and with them live rooms. Set `maxmemory-policy noeviction`.")
        return found

    async def close(self) -> None:
        await self.client.aclose()


async def guarded(call: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(TIMEOUT_S):
            return await call
    except TimeoutError:
        raise StoreError(f"no answer within {TIMEOUT_S:g} s") from None
    except (RedisError, OSError) as error:
        raise StoreError(" ".join(str(error).split()).rstrip(".")) from error


def lifetime(pttl: int) -> int | None:
    """From a reply to PTTL."""
    return None if pttl == -1 else max(pttl, 1)
