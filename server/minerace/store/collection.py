"""Typed documents of one kind."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Generic, TypeVar

import msgspec

from minerace.store.contract import Documents, Swap

T = TypeVar("T")


class Collection(Generic[T]):
    def __init__(self, documents: Documents, prefix: str, kind: type[T]) -> None:
        self._documents = documents
        self._prefix = f"{prefix}:"
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._encode = msgspec.msgpack.Encoder().encode

    async def get(self, key: str) -> T | None:
        return (await self.get_many([key]))[0]

    async def get_raw(self, key: str) -> bytes | None:
        """The value as msgpack, for a caller that decodes it elsewhere."""
        return (await self._stored([key]))[0]

    async def get_many(self, keys: Sequence[str]) -> list[T | None]:
        return [None if data is None else self._decode(data) for data in await self._stored(keys)]

    async def exists(self, keys: Sequence[str]) -> list[bool]:
        return await self._documents.exist([self._prefix + key for key in keys])

    async def put(self, key: str, value: T, ttl_ms: int | None) -> None:
        await self._documents.put(self._prefix + key, self._encode(value), ttl_ms)

    async def add(self, key: str, value: T, ttl_ms: int | None) -> bool:
        """False, and no change, if the key is taken."""
        return all(await self._documents.swap([Swap(self._prefix + key, None, self._encode(value), ttl_ms)]))

    async def take(self, key: str) -> T | None:
        """Remove and return. Of several callers at once, one gets it."""
        data = await self.get_raw(key)
        taken = data is not None and all(await self._documents.swap([Swap(self._prefix + key, data, None)]))
        return self._decode(data) if data and taken else None

    async def update(
        self,
        key: str,
        change: Callable[[T | None], T | None],
        ttl_ms: Callable[[T], int | None] = lambda _: None,
    ) -> T | None:
        """Store what `change` makes of the value, calling it again if another writer came between."""
        return (await self.update_many({key: change}, ttl_ms))[key]

    async def update_many(
        self,
        changes: Mapping[str, Callable[[T | None], T | None]],
        ttl_ms: Callable[[T], int | None] = lambda _: None,
    ) -> dict[str, T | None]:
        """Each update by itself, but all in two calls to the store."""
        values: dict[str, T | None] = {}
        keys = list(changes)
        while keys:
            swaps = {}
            for key, old in zip(keys, await self._stored(keys), strict=True):
                value = values[key] = changes[key](None if old is None else self._decode(old))
                new = None if value is None else self._encode(value)
                if new != old:
                    swaps[key] = Swap(self._prefix + key, old, new, None if value is None else ttl_ms(value))
            made = await self._documents.swap(list(swaps.values())) if swaps else []
            keys = [key for key, was_made in zip(swaps, made, strict=True) if not was_made]
        return values

    async def rewrite(self, key: str, value: T) -> None:
        await self._documents.rewrite(self._prefix + key, self._encode(value))

    async def keep(self, key: str, ttl_ms: int | None) -> None:
        await self._documents.keep(self._prefix + key, ttl_ms)

    async def delete(self, key: str) -> None:
        await self._documents.delete(self._prefix + key)

    async def scan(self) -> AsyncIterator[T]:
        async for document in self._documents.scan(self._prefix):
            yield self._decode(document.value)

    async def _stored(self, keys: Sequence[str]) -> list[bytes | None]:
        return await self._documents.get([self._prefix + key for key in keys])
