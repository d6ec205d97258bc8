"""Typed documents of one kind.

A document keeps the fields that this release does not know. One that cannot be read is never written over:
a call for it alone raises `Unreadable`, and a call for several leaves it out.
"""

import logging
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

import msgspec

from minerace.protocol.unknown import Unknown
from minerace.store.contract import Documents, Swap, Unreadable
from minerace.store.updates import Update, make_updates

log = logging.getLogger(__name__)

T = TypeVar("T")
_encode = msgspec.msgpack.Encoder().encode


class Collection(Generic[T]):
    def __init__(self, documents: Documents, prefix: str, kind: type[T]) -> None:
        self._documents = documents
        self._prefix = f"{prefix}:"
        self._decode = msgspec.msgpack.Decoder(kind).decode

    async def get(self, key: str) -> T | None:
        return self._read(key, await self.get_raw(key))

    async def get_raw(self, key: str) -> bytes | None:
        """The value as msgpack, for a caller that decodes it elsewhere."""
        return (await self._stored([key]))[0]

    async def get_many(self, keys: Sequence[str]) -> list[T | None]:
        return list(map(self._read_or_skip, keys, await self._stored(keys)))

    async def exists(self, keys: Sequence[str]) -> list[bool]:
        return await self._documents.exist([self._prefix + key for key in keys])

    async def put(self, key: str, value: T, ttl_ms: int | None) -> None:
        await self._documents.put(self._prefix + key, _encode(value), ttl_ms)

    async def add(self, key: str, value: T, ttl_ms: int | None) -> bool:
        """False, and no change, if the key is taken."""
        return all(await self._documents.swap([Swap(self._prefix + key, None, _encode(value), ttl_ms)]))

    def adding(self, key: str, value: T, ttl_ms: int | None) -> Update:
        """`add`, to be made with other updates."""
        swap = Swap(self._prefix + key, None, _encode(value), ttl_ms)
        return Update(swap.key, lambda old: swap if old is None else None)

    async def take(self, key: str) -> T | None:
        """Remove and return. Of several callers at once, one gets it."""
        value = self._read(key, data := await self.get_raw(key))
        taken = data is not None and all(await self._documents.swap([Swap(self._prefix + key, data, None)]))
        return value if taken else None

    async def update(
        self,
        key: str,
        change: Callable[[T | None], T | None],
        ttl_ms: Callable[[T], int | None] = lambda _: None,
    ) -> T | None:
        """Store what `change` makes of the value, calling it again if another writer came between."""
        values = await self.update_many({key: change}, ttl_ms)
        if key not in values:
            raise self._unreadable(key)
        return values[key]

    async def update_many(
        self,
        changes: Mapping[str, Callable[[T | None], T | None]],
        ttl_ms: Callable[[T], int | None] = lambda _: None,
        along_with: Sequence[Update] = (),
    ) -> dict[str, T | None]:
        """Each update by itself, but all in two calls to the store."""
        values: dict[str, T | None] = {}
        await make_updates(self._documents, [*along_with, *self._updates(changes, ttl_ms, values)])
        return values

    def updating(
        self,
        changes: Mapping[str, Callable[[T | None], T | None]],
        ttl_ms: Callable[[T], int | None] = lambda _: None,
    ) -> list[Update]:
        """`update_many`, to be made with other updates."""
        return self._updates(changes, ttl_ms, {})

    async def rewrite(self, key: str, value: T) -> None:
        """Replace a value if it exists, and leave its lifetime."""
        if (old := await self.get_raw(key)) is not None:
            unknown = Unknown.between(old, _encode(self._read(key, old)))
            await self._documents.rewrite(self._prefix + key, _write(value, unknown))

    async def keep(self, key: str, ttl_ms: int | None) -> None:
        await self._documents.keep(self._prefix + key, ttl_ms)

    async def delete(self, key: str) -> None:
        await self._documents.delete(self._prefix + key)

    async def scan(self) -> AsyncIterator[T]:
        async for key, data, _ in self._documents.scan(self._prefix):
            if (value := self._read_or_skip(key.removeprefix(self._prefix), data)) is not None:
                yield value

    def _updates(
        self,
        changes: Mapping[str, Callable[[T | None], T | None]],
        ttl_ms: Callable[[T], int | None],
        values: dict[str, T | None],
    ) -> list[Update]:
        """Each puts its outcome in `values`."""

        def swap_for(key: str, old: bytes | None) -> Swap | None:
            if (value := self._read_or_skip(key, old)) is None and old is not None:
                return None
            unknown = None if old is None else Unknown.between(old, _encode(value))
            value = values[key] = changes[key](value)
            if (new := None if value is None else _write(value, unknown)) == old:
                return None
            return Swap(self._prefix + key, old, new, None if value is None else ttl_ms(value))

        return [Update(self._prefix + key, partial(swap_for, key)) for key in changes]

    async def _stored(self, keys: Sequence[str]) -> list[bytes | None]:
        return await self._documents.get([self._prefix + key for key in keys])

    def _read(self, key: str, data: bytes | None) -> T | None:
        try:
            return None if data is None else self._decode(data)
        except ValueError:
            raise self._unreadable(key) from None

    def _read_or_skip(self, key: str, data: bytes | None) -> T | None:
        try:
            return self._read(key, data)
        except Unreadable as error:
            log.warning("Skipped: %s.", error)
            return None

    def _unreadable(self, key: str) -> Unreadable:
        return Unreadable(f"the stored {self._prefix}{key} is damaged, or from a later release")


def _write(value: object, unknown: Unknown | None) -> bytes:
    return unknown.added_to(_encode(value)) if unknown else _encode(value)
