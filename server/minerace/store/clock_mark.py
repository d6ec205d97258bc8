"""The stored mark that turns the store's own clock into the time that all nodes share."""

from msgspec import Struct, msgpack

from minerace.store.contract import Documents, Store, Swap

JUMP_MS = 100
"""A smaller change of the store's clock is taken for drift."""
_CLOCK_MARK = "live:clock"
_EXPORTED_CLOCK_MARK = "clock"
"""A copy once the clock has jumped: an export leaves out what is live, but its rooms go by this."""


class ClockMark(Struct, frozen=True):
    """How the time that rooms go by stands to the store's own clock. They are equal until that clock jumps."""

    at: int = 0
    """The shared time when this was written."""
    skew_ms: float = 0
    """The shared time less the store's."""
    jumped_at: int = 0
    """The last instant known to be before the latest jump."""
    earlier_skew_ms: float = 0

    @staticmethod
    async def read(documents: Documents) -> tuple["ClockMark", bytes | None]:
        """The mark, and what `write` is to replace."""
        stored = await documents.get([_CLOCK_MARK, _EXPORTED_CLOCK_MARK])
        marks = [msgpack.decode(data, type=ClockMark) for data in stored if data]
        return max(marks, key=lambda mark: mark.jumped_at, default=ClockMark()), stored[0]

    async def write(self, documents: Documents, replacing: bytes | None) -> None:
        data = msgpack.encode(self)
        if all(await documents.swap([Swap(_CLOCK_MARK, replacing, data)])) and self.jumped_at:
            await documents.put(_EXPORTED_CLOCK_MARK, data, None)

    def shared(self, store_ms: int, now: int) -> int:
        """A past reading of the store's clock as shared time. It may be from before the latest jump."""
        at = round(store_ms + self.skew_ms)
        if not self.jumped_at - JUMP_MS <= at <= now + JUMP_MS:
            at = round(store_ms + self.earlier_skew_ms)
        return min(at, now)


async def shared_now(store: Store) -> int:
    """The time that nodes and rooms go by, for a process that has no `Clock`."""
    mark, _ = await ClockMark.read(store.documents)
    return max(mark.at, round(await store.backend.now_ms() + mark.skew_ms))
