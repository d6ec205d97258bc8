"""Logs that are out of memory, and when a node must restore each though nobody asks for it."""

from minerace.store.contract import Rankings

_TABLE = "wakeups"
_MOST_AT_ONCE = 100


class Wakeups:
    def __init__(self, rankings: Rankings) -> None:
        self._rankings = rankings

    async def add(self, log: str, at: int) -> None:
        # With the time in its name, clearing one wake-up cannot clear the same log's next.
        await self._rankings.set(_TABLE, f"{log}:{at}", at)

    async def due(self, now: int) -> list[tuple[str, int]]:
        soonest = await self._rankings.top(_TABLE, _MOST_AT_ONCE)
        return [(member.rpartition(":")[0], at) for member, at in soonest if at <= now]

    async def clear(self, log: str, at: int) -> None:
        await self._rankings.remove(_TABLE, f"{log}:{at}")
