"""The results of series, kept beyond their rooms."""

from collections.abc import Callable

from msgspec import DecodeError, Struct, msgpack

from minerace.rooms.event.series import SeriesResults, brought_up_to_date
from minerace.rooms.people.moderation import UNTITLED
from minerace.rooms.room import Room
from minerace.rules.game import Game
from minerace.store.collection import Collection
from minerace.store.contract import Store


class _Checkpoint(Struct):
    series_id: str | None = None


class SeriesArchive:
    def __init__(self, store: Store, lifetime_ms: int) -> None:
        self._collection = Collection(store.documents, "series", SeriesResults)
        self._logs = store.logs
        self._lifetime_ms = lifetime_ms

    async def find(self, series_id: str) -> SeriesResults | None:
        found = await self._collection.get(series_id)
        return None if found is None or found.closed else found

    async def is_cut_short(self, results: SeriesResults) -> bool:
        """Asked of the room, since one that expires tells nobody."""
        if results.over:
            return False
        checkpoint = await self._logs.checkpoint(results.room)
        try:
            goes_on = checkpoint and msgpack.decode(checkpoint, type=_Checkpoint).series_id == results.id
        except DecodeError:
            return False
        if goes_on:
            return False
        latest = await self.find(results.id)  # Its last round may have ended since it was read.
        return not (latest and latest.over)

    async def note(self, room: Room, game: Game | None, date: int) -> None:
        """The room's series as it stands, with the `game` that has just finished there. It can be repeated."""
        assert room.state.series_id is not None
        await self._collection.update(
            room.state.series_id,
            lambda kept: brought_up_to_date(kept, room, game, date + self._lifetime_ms),
            lambda results: max(1, results.kept_until - date),
        )

    async def close(self, series_id: str, date: int) -> bool:
        """False if there is no such series."""
        if (found := await self.find(series_id)) is None:
            return False
        marker = SeriesResults(found.id, found.room, found.kept_until, closed=True)
        await self._collection.put(found.id, marker, max(1, found.kept_until - date))
        return True

    async def remove_titles(self, player: str, date: int) -> None:
        def remove(results: SeriesResults) -> None:
            if results.titled_by == player:
                results.title, results.titled_by = UNTITLED, None

        await self._edit_all(remove, date)

    async def erase(self, player: str, date: int) -> None:
        """Their place in the standings stays, without them."""

        def remove(results: SeriesResults) -> None:
            for entrant in results.entrants.values():
                if entrant.player == player:
                    entrant.player = None

        await self._edit_all(remove, date)

    async def _edit_all(self, edit: Callable[[SeriesResults], None], date: int) -> None:
        def change(results: SeriesResults | None) -> SeriesResults | None:
            if results:
                edit(results)
            return results

        async for found in self._collection.scan():
            before = msgpack.encode(found)
            edit(found)
            if msgpack.encode(found) != before:
                await self._collection.update(found.id, change, lambda it: max(1, it.kept_until - date))
