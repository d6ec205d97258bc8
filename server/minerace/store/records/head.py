"""The part of a player's record that changes with every game, and the rules by which a game is counted once.

These structures are a stored format: add fields with defaults only.
"""

from bisect import insort
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from minerace.store.records.rows import Row
from minerace.store.records.tallies import Tally, add_rows

PAGE_ROWS = 50
PAGES_KEPT = 200
RIVALS_KEPT = 20
_ROWS_HELD_BACK = 10
"""So that a game which another node settles a moment late still finds its place in the order."""
_MOST_WAITING = 100


class Page(Struct):
    """Rows that have left the head. It is written once."""

    rows: list[Row]
    earlier_until: int
    """The time of the latest row in any page before this."""


class Head(Struct, omit_defaults=True):
    rows: list[Row] = []
    """Those in no page yet, oldest first."""
    waiting: list[Row] = []
    """Unfinished boards in idle rooms. Each becomes a row at its `ended_at`, when its room expires."""
    pages: int = 0
    paged_until: int = -1
    tallies: list[Tally] = []
    """Of the pages only, dropped ones included."""
    rivals: dict[str, int] = {}
    """Whom the player met most often in the pages, and how often."""

    @property
    def is_full(self) -> bool:
        return len(self.rows) >= PAGE_ROWS + _ROWS_HELD_BACK

    @property
    def kept_pages(self) -> range:
        return range(max(0, self.pages - PAGES_KEPT), self.pages)

    @property
    def length(self) -> int:
        return self.pages * PAGE_ROWS + len(self.rows)

    def add(self, rows: Sequence[Row], paged: Sequence[Row], now: int) -> None:
        """`paged` must hold every row of the pages that is not older than the `began_at` of any of `rows`.

        A board counts by how it first ended. A later game on it, after an undo, is only listed.
        """
        earlier = [*paged, *self.rows]
        games = {row.game for row in earlier}
        ended = {row.attempt for row in earlier if row.attempt}
        for row in rows:
            again = row.attempt in ended
            if (row.game in games) if row.game else again:
                continue
            games.add(row.game)
            self.waiting = [it for it in self.waiting if it.attempt != row.attempt]
            if row.game is None and row.ended_at > now:
                insort(self.waiting, row, key=_time)
                continue
            insort(self.rows, replace(row, counted=False) if again else row, key=_time)
            if row.attempt:
                ended.add(row.attempt)
        self.expire(now)

    def expire(self, now: int) -> None:
        while self.waiting and (self.waiting[0].ended_at <= now or len(self.waiting) > _MOST_WAITING):
            row = self.waiting.pop(0)
            early_ms = max(0, row.ended_at - now)
            insort(self.rows, replace(row, at=row.at - early_ms, ended_at=row.ended_at - early_ms), key=_time)

    def next_page(self) -> Page:
        return Page(self.rows[:PAGE_ROWS], self.paged_until)

    def turn(self, page: Page, rounds: Mapping[str, int]) -> None:
        """Let go of the rows that are stored as the next page. `rounds` is the new total for each rival in it."""
        self.rows = self.rows_outside([page])
        self.pages += 1
        self.paged_until = max(self.paged_until, *map(_time, page.rows))
        self.tallies = add_rows(self.tallies, page.rows)
        self.rivals = dict(Counter({**self.rivals, **rounds}).most_common(RIVALS_KEPT))

    def rows_outside(self, pages: Sequence[Page]) -> list[Row]:
        paged = {row.identity for page in pages for row in page.rows}
        return [row for row in self.rows if row.identity not in paged]


def _time(row: Row) -> int:
    return row.ended_at
