"""Adding rows to records. Every step can be repeated, cut short, and run on several nodes at once.

A game costs one read and one swap for all its players. Once in `PAGE_ROWS` games a player's oldest rows move on:
to a page, then into the counts against rivals, and last out of the head.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from minerace.store.records.documents import RecordDocuments, key
from minerace.store.records.head import PAGES_KEPT, Head, Page
from minerace.store.records.rows import Row
from minerace.store.records.tallies import Versus
from minerace.store.updates import Update

T = TypeVar("T")


class _Lookup(NamedTuple):
    """What was found in a player's pages, while there were so many."""

    pages: int
    rows: list[Row]
    dropped_until: int
    """A row that is no later than this may have been in a page that is gone."""


class Writer:
    def __init__(self, documents: RecordDocuments, visitor_ms: int) -> None:
        self._documents = documents
        self._visitor_ms = visitor_ms

    async def add(
        self, rows: Mapping[str, Sequence[Row]], now: int, along_with: Sequence[Update] = ()
    ) -> None:
        lookups: dict[str, _Lookup] = {}
        unsure: set[str] = set()

        def add_to(player: str, head: Head | None) -> Head:
            head = head or Head()
            lookup = lookups.get(player, _Lookup(0, [], -1))
            if lookup.pages != head.pages and _began_at(rows[player]) <= head.paged_until:
                unsure.add(player)  # Rare: a repeat after many other games, or a board resumed after them.
            else:
                head.add(
                    [row for row in rows[player] if row.ended_at > lookup.dropped_until], lookup.rows, now
                )
            return head

        heads: dict[str, Head] = {}
        players, lifetime = list(rows), partial(self._lifetime, now)
        while players or along_with:
            changes = {player: partial(add_to, player) for player in players}
            heads |= _found(await self._documents.heads.update_many(changes, lifetime, along_with))
            players, along_with = [player for player in unsure if player in heads], ()
            unsure.clear()
            for player in players:
                lookups[player] = await self._look_back(player, heads[player], _began_at(rows[player]))
        while heads := {player: head for player, head in heads.items() if head.is_full}:
            heads = await self._turn_pages(heads)

    def _lifetime(self, now: int, head: Head) -> int | None:
        """Someone with nothing but an unfinished board is still a visitor, whom the store forgets in time."""
        return (
            head.waiting[-1].ended_at - now + self._visitor_ms if head.waiting and not head.length else None
        )

    async def _look_back(self, player: str, head: Head, since: int) -> _Lookup:
        rows: list[Row] = []
        until = head.paged_until
        for number in reversed(head.kept_pages):
            (page,) = await self._documents.pages_of(player, [number])
            if page:
                rows += page.rows
                until = page.earlier_until
            if until < since:
                break
        return _Lookup(head.pages, rows, until)

    async def _turn_pages(self, heads: dict[str, Head]) -> dict[str, Head]:
        documents = self._documents
        keys = {player: key(player, head.pages) for player, head in heads.items()}
        # Whoever stores a page first decides what is in it.
        stored = await documents.pages.update_many(
            {keys[player]: partial(_first, head.next_page()) for player, head in heads.items()}
        )
        pages = _found({player: stored.get(keys[player]) for player in heads})
        turns = {}
        for player, page in pages.items():
            number = heads[player].pages
            turns[player] = partial(_turn, number, page, await self._count_rivals(player, number, page))
            if number > PAGES_KEPT:
                await documents.pages.delete(key(player, number - PAGES_KEPT - 1))
        return _found(await documents.heads.update_many(turns))

    async def _count_rivals(self, player: str, number: int, page: Page) -> dict[str, int]:
        def count(rival: str, versus: Versus | None) -> Versus:
            versus = versus or Versus()
            if versus.pages <= number:
                versus.add(rival, page.rows)
                versus.pages = number + 1
            return versus

        rivals = {key(player, rival): rival for row in page.rows for rival in row.rivals}
        counts = await self._documents.versus.update_many({it: partial(count, rivals[it]) for it in rivals})
        return {rivals[it]: versus.rounds for it, versus in _found(counts).items()}


def _began_at(rows: Sequence[Row]) -> int:
    return min(row.began_at for row in rows)


def _first(new: Page, stored: Page | None) -> Page:
    return stored or new


def _turn(number: int, page: Page, rounds: dict[str, int], head: Head | None) -> Head | None:
    if head and head.pages == number:
        head.turn(page, rounds)
    return head


def _found(values: Mapping[str, T | None]) -> dict[str, T]:
    return {name: value for name, value in values.items() if value is not None}
