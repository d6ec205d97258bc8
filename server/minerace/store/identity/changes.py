"""Which players have lately been renamed, hidden or signed out, so that every node reads them again.

Players cause these, so they are kept apart from the operator's orders, which a flood could push out.
"""

import secrets

from minerace.store.contract import TIMEOUT_S, Rankings

_SLOT_MS = 10_000
_KEPT_MS = 600_000
_LATEST_WRITE_MS = int(2 * TIMEOUT_S * 1000)
_MOST_PER_SLOT = 100_000


def _table(slot: int) -> str:
    """A table for every few seconds, so that the old ones expire by themselves."""
    return f"live:changed:{slot}"


class Changes:
    def __init__(self, rankings: Rankings) -> None:
        self._rankings = rankings
        self._read_at: int | None = None
        self._seen: set[tuple[str, int]] = set()

    async def post(self, player: str, now: int) -> None:
        # The score only tells one change from the player's last.
        await self._rankings.set(_table(now // _SLOT_MS), player, secrets.randbits(32), ttl_ms=_KEPT_MS)

    async def news(self, now: int) -> set[str]:
        """Who has changed since the last call."""
        since = max(min(self._read_at or now, now) - _LATEST_WRITE_MS, now - _KEPT_MS)
        rows: set[tuple[str, int]] = set()
        for slot in range(since // _SLOT_MS, now // _SLOT_MS + 1):
            rows.update(await self._rankings.top(_table(slot), _MOST_PER_SLOT))
        fresh, self._seen, self._read_at = rows - self._seen, rows, now
        return {player for player, _ in fresh}
