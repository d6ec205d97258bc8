"""The connections to one Redis process."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar
from weakref import WeakSet

import hiredis
from redis.asyncio.connection import AbstractConnection, ConnectionPool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError, ResponseError

from minerace.store.contract import TIMEOUT_S, StoreError
from minerace.store.redis.address import Endpoint, show

_MOST_LINKS = 32
FAILURES = (RedisError, RedisClusterException, OSError)
"""What redis-py raises, and a time limit."""

T = TypeVar("T")
Argument = str | bytes | int
Command = Sequence[Argument]
pack: Callable[[Any], bytes] = hiredis.pack_command


class Server:
    """Uses redis-py's connections without its client, whose pool and retries cost more than the call itself.

    So replies come as Redis sends them, and no command is ever run twice.
    """

    def __init__(self, endpoint: Endpoint, options: dict[str, Any], on_break: Callable[[], None]) -> None:
        """`on_break` is called when a connection has failed, or was found closed."""
        self.endpoint = host, port = endpoint
        where: dict[str, Any] = {"host": host, "port": port} if port else {}
        # With redis-py's own timeout, a call could swallow a cancellation.
        fixed: dict[str, Any] = {"socket_timeout": None, "retry": Retry(NoBackoff(), 0), "protocol": 2}
        fixed["decode_responses"] = False  # A URL that another program uses may ask for text.
        self._factory = ConnectionPool(**{**options, **where, **fixed})
        self._on_break = on_break
        self._links: WeakSet[AbstractConnection] = WeakSet()
        self._idle = [self.new_link()]  # Making one finds a misspelt option in the URL.
        self._turns = asyncio.Semaphore(_MOST_LINKS)
        self._retired = self._closed = False

    def __str__(self) -> str:
        return show(self.endpoint)

    def new_link(self) -> AbstractConnection:
        """It connects when first used."""
        link: AbstractConnection = self._factory.connection_class(**self._factory.connection_kwargs)
        self._links.add(link)
        return link

    async def call(self, *command: Argument) -> Any:
        return checked(await guarded(self.exchange([command])))[0]

    async def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """A command that Redis refused has its error in place of a reply. The caller limits the time."""
        async with self._turns:
            link = self._idle.pop() if self._idle else self.new_link()
            try:
                return await self.exchange_on(link, commands)
            finally:
                if self._retired:
                    await link.disconnect(nowait=True)
                else:
                    self._idle.append(link)

    async def exchange_on(self, link: AbstractConnection, commands: Sequence[Command]) -> list[Any]:
        if self._closed:
            raise ConnectionError(f"{self} is no longer a primary")
        try:
            if link.is_connected and await _has_ended(link):
                self._on_break()
                await link.disconnect(nowait=True)
            packed = b"".join([pack(tuple(command)) for command in commands])
            await link.send_packed_command(packed, check_health=False)
            replies = []
            for _ in commands:
                try:
                    replies.append(await link.read_response())
                except ResponseError as error:
                    replies.append(error.with_traceback(None))
            return replies
        except BaseException as error:
            if not isinstance(error, asyncio.CancelledError):
                self._on_break()
            await link.disconnect(nowait=True)  # Replies may still be on their way.
            raise

    async def retire(self) -> None:
        """Keep no connection beyond the calls that are under way."""
        self._retired = True
        while self._idle:
            await self._idle.pop().disconnect(nowait=True)

    async def close(self) -> None:
        """Also ends the calls and subscriptions that are under way."""
        self._retired = self._closed = True
        for link in list(self._links):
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
    except FAILURES as error:
        raise store_error(error) from error


def checked(replies: list[Any]) -> list[Any]:
    for reply in replies:
        if isinstance(reply, Exception):
            raise store_error(reply) from reply
    return replies


def store_error(error: Exception) -> StoreError:
    if isinstance(error, TimeoutError):
        return StoreError(f"no answer within {TIMEOUT_S:g} s")
    return StoreError(" ".join(str(error).split()).rstrip("."))
