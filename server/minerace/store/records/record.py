"""One player's record as it stands at one moment. Only the whole history costs more as it grows."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from minerace.store.records.documents import RecordDocuments, key
from minerace.store.records.head import PAGE_ROWS, RIVALS_KEPT, Head
from minerace.store.records.rows import Row
from minerace.store.records.tallies import Tally, Versus, add_rows


class Record:
    def __init__(self, documents: RecordDocuments, player: str, head: Head) -> None:
        self._documents = documents
        self._player = player
        self._head = head
        self.kept = range(head.kept_pages.start * PAGE_ROWS, head.length)
        """Rows are numbered from the player's first. These are still stored."""

    @cached_property
    def tallies(self) -> list[Tally]:
        return add_rows(self._head.tallies, self._head.rows)

    async def rows(self, before: int, count: int) -> list[Row]:
        """The rows just below that number, newest first."""
        head, first = self._head, max(self.kept.start, before - count)
        numbers = range(first // PAGE_ROWS, min(head.pages, -(-before // PAGE_ROWS)))
        pages = await self._documents.pages_of(self._player, numbers)
        parts = [(number, page.rows) for number, page in zip(numbers, pages, strict=True) if page]
        return [
            row
            for number, rows in [*parts, (head.pages, head.rows)]
            for place, row in enumerate(rows, number * PAGE_ROWS)
            if first <= place < before
        ][::-1]

    async def versus(self, rivals: Sequence[str]) -> dict[str, Versus]:
        head = self._head
        stored = await self._documents.versus.get_many([key(self._player, rival) for rival in rivals])
        counts = {rival: versus or Versus() for rival, versus in zip(rivals, stored, strict=True)}
        for rival, versus in counts.items():
            # A count is ahead of the head while a page is being turned.
            ahead = await self._documents.pages_of(self._player, range(head.pages, versus.pages))
            versus.add(rival, head.rows_outside(list(filter(None, ahead))) if ahead else head.rows)
        return counts

    async def rivals(self) -> dict[str, Versus]:
        """Those whom the player has met most often, in that order."""
        met = Counter(rival for row in reversed(self._head.rows) for rival in row.rivals)
        met.update(self._head.rivals)
        counts = await self.versus([rival for rival, _ in met.most_common(RIVALS_KEPT)])
        return dict(sorted(counts.items(), key=lambda item: -item[1].rounds))
