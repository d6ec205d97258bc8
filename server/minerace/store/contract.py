"""What the server needs from a store. A call is atomic for each key or room, and raises only `StoreError`.

A call that raised may still have taken effect.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from msgspec import Struct, msgpack

FORMAT = 2
"""The newest format of what is stored. Raise it when a release writes what an older one would misread."""

TIMEOUT_S = 2.0


class StoreError(Exception):
    """The store is away, slow or full."""


class Unreadable(StoreError):
    """One stored item is damaged, or from a later release. The message names it."""


class CannotOpen(Exception):
    """The store cannot be used. The message is one line that says what to do."""


def check_format(found: int, where: str) -> None:
    if found > FORMAT:
        raise CannotOpen(
            f"{where} holds data in format {found}, and this release reads up to format {FORMAT}. "
            "Upgrade Minerace; the data was not touched."
        )


class Document(NamedTuple):
    key: str
    value: bytes
    ttl_ms: int | None


class Swap(NamedTuple):
    """Write `new` if the key holds `old`. None stands for absent."""

    key: str
    old: bytes | None
    new: bytes | None
    ttl_ms: int | None = None


class Documents(Protocol):
    """Bytes by key. A `ttl_ms` of None means for ever."""

    async def get(self, keys: Sequence[str]) -> list[bytes | None]: ...

    async def exist(self, keys: Sequence[str]) -> list[bool]: ...

    async def put(self, key: str, value: bytes, ttl_ms: int | None) -> None: ...

    async def swap(self, swaps: Sequence[Swap]) -> list[bool]:
        """For each, whether it was made. One that is not made does not stop the others."""

    async def confirm(self) -> None:
        """For a caller that finds its change made already. Raises while a failover could take it back."""

    async def rewrite(self, key: str, value: bytes) -> None:
        """Replace a value if it exists, and leave its lifetime."""

    async def keep(self, key: str, ttl_ms: int | None) -> None: ...

    async def delete(self, key: str) -> None: ...

    def scan(self, prefix: str) -> AsyncIterator[Document]: ...


class Ranking(NamedTuple):
    table: str
    rows: list[tuple[str, int]]
    ttl_ms: int | None


class Rankings(Protocol):
    """Tables of members sorted by score, lowest first, then by member."""

    async def set(
        self, table: str, member: str, score: int, *, only_lower: bool = False, ttl_ms: int | None = None
    ) -> None:
        """`ttl_ms` is the whole table's lifetime from now."""

    async def remove(self, table: str, member: str) -> None: ...

    async def top(self, table: str, count: int) -> list[tuple[str, int]]: ...

    async def place(self, table: str, member: str) -> int | None:
        """Counted from 1."""

    async def count_below(self, table: str, score: int) -> int: ...

    def scan(self) -> AsyncIterator[Ranking]: ...


class Lease(NamedTuple):
    """The right to write a room's log. It lapses unless renewed, and its token is never used again."""

    room: str
    node: str
    token: str


class Claimed(NamedTuple):
    entries: list[bytes]
    seq: int
    """The number of the last entry."""
    alive_at: int
    """When an owner last wrote, renewed or let go."""


class Held(NamedTuple):
    node: str
    remaining_ms: int


class Append(Struct, gc=False):
    lease: Lease
    seq: int
    entry: bytes
    checkpoint: bool
    """The entry replaces all before it."""


class StoredRoom(NamedTuple):
    room: str
    entries: list[bytes]
    alive_at: int
    ttl_ms: int | None


class _Tagged(Struct):
    type: str


def kind_of_log(entries: list[bytes]) -> str:
    """A log begins with a checkpoint, whose tag says what the log is of."""
    return msgpack.decode(entries[0], type=_Tagged).type


class Logs(Protocol):
    """One log per room, written only by the holder of its lease. Times are the store's own."""

    append_cost: int
    """What a call to `append` costs whatever its size, in calls to one Redis."""

    async def claim(
        self, lease: Lease, lease_ms: int, *, create: bool = False, gone: Collection[str] = ()
    ) -> Claimed | Held | None:
        """Take a room that no other node holds, or one that is `gone`. None if it does not exist, unless `create`."""

    async def append(self, batch: Sequence[Append], lease_ms: int) -> list[bool]:
        """Store each entry whose lease holds and whose `seq` is the next, and renew that lease.

        False means that the writer must claim the room again. If its shard alone failed, the entry may be stored.
        """

    async def renew(self, leases: Sequence[tuple[Lease, int]], lease_ms: int) -> list[bool]:
        """Extend each lease that holds and whose log still reaches the given `seq`."""

    async def release(self, lease: Lease, ttl_ms: int | None) -> None:
        """Let go. The room is deleted after `ttl_ms` unless claimed; with None it is an orphan at once."""

    async def orphans(self, owned: set[str], gone: Collection[str] = ()) -> list[str]:
        """Some rooms, outside `owned`, that have no lifetime and that could be claimed."""

    async def checkpoint(self, room: str) -> bytes | None:
        """A log's first entry, for a look that needs no lease."""

    def scan(self) -> AsyncIterator[StoredRoom]: ...


class Bus(Protocol):
    """Messages between nodes. They arrive in order, or are lost without notice."""

    async def send(self, messages: Sequence[tuple[str, bytes]]) -> None: ...

    def listen(self, node: str) -> AsyncIterator[bytes | None]:
        """Yields None once subscribed. Raises `StoreError` when the subscription breaks."""

    async def absent(self, nodes: Collection[str]) -> set[str] | None:
        """Those for which nobody listens. None after trouble that may have ended anyone's subscription."""


class Backend(Protocol):
    async def now_ms(self) -> int: ...

    async def format(self) -> int:
        """The store's own, which may be older than `FORMAT`."""

    async def set_format(self, version: int) -> None: ...

    async def warnings(self) -> list[str]:
        """Settings under which the store can lose data."""

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Store:
    name: str
    """For people; holds no password."""
    backend: Backend
    documents: Documents
    rankings: Rankings
    logs: Logs
    bus: Bus | None
    """None for a store that serves a single process."""
    check_can_serve: Callable[[], Awaitable[None]] | None = None
    """Raises `CannotOpen` if the store opens, but would refuse something that a server needs."""
