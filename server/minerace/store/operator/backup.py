"""A whole store as lines of JSON, and back: a header, then one line per item, then a count.

Lifetimes are written as what remains of them, so that an old backup still opens whole.
"""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from minerace.store.contract import CannotOpen, Store, StoredRoom, Unreadable, check_format
from minerace.store.operator.offline import copy_log, read_room, rewrite_room
from minerace.store.tournaments import is_tournament, read_tournament
from minerace.store.upgrade import Upgrade

_PASSING = "live:"
"""Keys about running nodes, which mean nothing to another day's."""
_MADE_UNASKED = ("secret:", "daily:day:")
"""Keys that a server writes before anyone has played."""


class _Header(Struct):
    minerace_export: Annotated[int, Meta(ge=1)]


class _Room(Struct, tag="room"):
    id: str
    entries: list[bytes]
    alive_at: int
    ttl_ms: int | None

    def stored(self) -> StoredRoom:
        return StoredRoom(self.id, self.entries, self.alive_at, self.ttl_ms)


class _Document(Struct, tag="document"):
    key: str
    value: bytes
    ttl_ms: int | None


class _Ranking(Struct, tag="ranking"):
    table: str
    rows: list[tuple[str, int]]
    ttl_ms: int | None


class _End(Struct, tag="end"):
    items: int


_Item = _Room | _Document | _Ranking


async def export_lines(store: Store) -> AsyncIterator[bytes]:
    yield msgspec.json.encode(_Header(await store.backend.format())) + b"\n"
    count = 0
    async for item in _items_of(store):
        count += 1
        yield msgspec.json.encode(item) + b"\n"
    yield msgspec.json.encode(_End(count)) + b"\n"


def check(lines: Iterable[bytes]) -> int:
    """Read a whole export without storing it. Returns how many items it has, or raises `CannotOpen`."""
    return sum(1 for _ in _read(lines)[1])


async def is_empty(store: Store) -> bool:
    async for item in _items_of(store):
        if not isinstance(item, _Document) or not item.key.startswith(_MADE_UNASKED):
            return False
    return True


async def load(store: Store, lines: Iterable[bytes]) -> list[Unreadable]:
    """Returns the rooms and tournaments that could not be read. They are stored as they were."""
    version, items = _read(lines)
    formats = {version, version if await is_empty(store) else await store.backend.format()}
    await store.backend.set_format(max(formats))
    unreadable = []
    for item in items:
        if isinstance(item, _Document):
            await store.documents.put(item.key, item.value, item.ttl_ms)
        elif isinstance(item, _Ranking):
            for member, score in item.rows:
                await store.rankings.set(item.table, member, score, ttl_ms=item.ttl_ms)
        else:
            try:
                written = await _load_log(store, item.stored())
            except Unreadable as error:
                unreadable.append(error)
                written = await copy_log(store, item.stored())
            if not written:
                raise CannotOpen(
                    f"A running server holds room {item.id}. Stop it, and import again with --overwrite."
                )
    if len(formats) > 1:
        await Upgrade(store).begin()  # Some of the data has not been migrated.
    return unreadable


async def _load_log(store: Store, stored: StoredRoom) -> bool:
    if is_tournament(stored.entries):
        read_tournament(stored.room, stored.entries[0])
        return await copy_log(store, stored)
    return await rewrite_room(store, stored, read_room(stored), replace=True) is not None


async def _items_of(store: Store) -> AsyncIterator[_Item]:
    # Rooms before documents before rankings: on a running server, each then finds what it refers to
    # or is put right when the room is next restored.
    async for room in store.logs.scan():
        yield _Room(*room)
    async for document in store.documents.scan(""):
        if not document.key.startswith(_PASSING):
            yield _Document(*document)
    async for ranking in store.rankings.scan():
        if not ranking.table.startswith(_PASSING):
            yield _Ranking(*ranking)


def _read(lines: Iterable[bytes]) -> tuple[int, Iterator[_Item]]:
    """The format, and the items."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    try:
        header = msgspec.json.decode(next(numbered, (0, b""))[1].removeprefix(b"\xef\xbb\xbf"), type=_Header)
    except ValueError:
        raise CannotOpen("This is not a file that `minerace export` wrote. Nothing was imported.") from None
    check_format(header.minerace_export, "The export")
    return header.minerace_export, _read_items(numbered)


def _read_items(numbered: Iterator[tuple[int, bytes]]) -> Iterator[_Item]:
    decode = msgspec.json.Decoder(_Item | _End).decode
    for count, (number, line) in enumerate(numbered):
        try:
            item: _Item | _End = decode(line)
        except ValueError:
            raise CannotOpen(f"Line {number} of the export is damaged. Nothing was imported.") from None
        if isinstance(item, _End):
            if item.items == count and next(numbered, None) is None:
                return
            break
        yield item
    raise CannotOpen("The export is cut short, or lines were added or removed. Nothing was imported.")
