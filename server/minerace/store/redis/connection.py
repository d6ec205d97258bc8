"""Calls to Redis, each with a time limit and one kind of error."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, TypeVar
from urllib.parse import urlsplit

import hiredis
from redis.asyncio.connection import AbstractConnection, ConnectionPool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from minerace.store.contract import FORMAT, TIMEOUT_S, StoreError

PREFIX = "minerace:"
_FORMAT_KEY = f"{PREFIX}format"
_MOST_LINKS = 32
_SCAN_BATCH = 100
"""Few enough that the largest rooms and games still arrive within the time limit of one call."""

T = TypeVar("T")
Argument = str | bytes | int
_pack: Callable[[Any], bytes] = hiredis.pack_command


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
    """Uses redis-py's connections without its client, whose pool and retries cost more than the call itself.

    So replies come as Redis sends them, and no command is ever run twice.
    """

    def __init__(self, url: str) -> None:
        # With redis-py's own timeout, a call could swallow a cancellation.
        self._factory = ConnectionPool.from_url(
            url, socket_timeout=None, retry=Retry(NoBackoff(), 0), protocol=2
        )
        self._idle = [self.new_link()]  # Making one finds a misspelt option in the URL.
        self._turns = asyncio.Semaphore(_MOST_LINKS)

    def new_link(self) -> AbstractConnection:
        """It connects when first used."""
        return self._factory.connection_class(**self._factory.connection_kwargs)

    async def call(self, *command: Argument) -> Any:
        return (await guarded(self._exchange([command])))[0]

    async def pipeline(self, commands: Sequence[Sequence[Argument]], *, atomic: bool = False) -> list[Any]:
        if not atomic:
            return await guarded(self._exchange(commands))
        replies: list[Any] = (await guarded(self._exchange([("MULTI",), *commands, ("EXEC",)])))[-1]
        if errors := [reply for reply in replies if isinstance(reply, RedisError)]:
            raise StoreError(str(errors[0]))
        return replies

    async def _exchange(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        async with self._turns:
            link = self._idle.pop() if self._idle else self.new_link()
            try:
                if link.is_connected and await _has_ended(link):
                    await link.disconnect(nowait=True)
                packed = b"".join([_pack(tuple(command)) for command in commands])
                await link.send_packed_command(packed, check_health=False)
                return [await link.read_response() for _ in commands]
            except BaseException:
                await link.disconnect(nowait=True)  # Replies may still be on their way.
                raise
            finally:
                self._idle.append(link)

    async def run(self, script: Script, keys: Sequence[str], args: Sequence[Argument]) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *args)
        except StoreError as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return await self.call("EVAL", script.source, len(keys), *keys, *args)

    async def scan(
        self, pattern: str, reads: Callable[[str], Sequence[Sequence[Argument]]]
    ) -> AsyncIterator[tuple[str, list[Any]]]:
        """Each matching key once, with the replies to its `reads`. One round trip reads many keys."""
        async for keys in self._batches(pattern):
            commands = [reads(key) for key in keys]
            replies = iter(await self.pipeline([command for each in commands for command in each]))
            for key, each in zip(keys, commands, strict=True):
                yield key, [next(replies) for _ in each]

    async def _batches(self, pattern: str) -> AsyncIterator[list[str]]:
        cursor, seen = b"0", set()
        while True:
            cursor, found = await self.call("SCAN", cursor, "MATCH", pattern, "COUNT", 1000)
            keys = [key.decode() for key in dict.fromkeys(found) if key not in seen]
            seen.update(found)
            for start in range(0, len(keys), _SCAN_BATCH):
                yield keys[start : start + _SCAN_BATCH]
            if cursor == b"0":
                return

    async def now_ms(self) -> int:
        seconds, microseconds = await self.call("TIME")
        return int(seconds) * 1000 + int(microseconds) // 1000

    async def format(self) -> int:
        found = await self.call("GET", _FORMAT_KEY)
        if found is None:  # An empty store begins at the newest.
            _, found = await self.pipeline([("SET", _FORMAT_KEY, FORMAT, "NX"), ("GET", _FORMAT_KEY)])
        return int(found)

    async def set_format(self, version: int) -> None:
        await self.call("SET", _FORMAT_KEY, version)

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
        for link in self._idle:
            await link.disconnect(nowait=True)


async def _has_ended(link: AbstractConnection) -> bool:
    """Whether Redis closed this connection while it was idle."""
    try:
        return bool(await link.can_read())
    except (RedisError, OSError):
        return True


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
