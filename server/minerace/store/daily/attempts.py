"""Each player's one attempt a day, and the days that they have played."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from minerace.rules.daily.streaks import PlayedDays, Status
from minerace.store.collection import Collection
from minerace.store.contract import Documents


class Attempt(Struct, omit_defaults=True):
    """A stored format: add fields with defaults only. It holds nothing that tells of the board."""

    status: Status = "playing"
    room: str = ""
    time_ms: int | None = None
    game: str | None = None
    """None while it runs, and if its room was closed."""
    bots: bool = False
    """Which of the day's two tables it is in."""


class Attempts:
    def __init__(self, documents: Documents) -> None:
        self._attempts = Collection(documents, "daily:attempt", Attempt)
        self._played = Collection(documents, "daily:played", PlayedDays)

    async def get(self, day: date, player: str) -> Attempt | None:
        return await self._attempts.get(_key(day, player))

    async def get_many(self, wanted: Sequence[tuple[date, str]]) -> list[Attempt | None]:
        return await self._attempts.get_many([_key(day, player) for day, player in wanted])

    async def played_by(self, player: str) -> PlayedDays | None:
        return await self._played.get(player)

    async def begin(self, day: date, player: str, room: str) -> None:
        await self._note(day, player, "playing")
        await self._attempts.add(_key(day, player), Attempt(room=room), None)

    async def end(self, day: date, player: str, result: Attempt) -> Attempt:
        """Returns what stands. A game replaces a result without one, and nothing replaces a game."""

        def end(stored: Attempt | None) -> Attempt:
            if stored and stored.game:
                return stored
            result.room = stored.room if stored else ""
            return result

        await self._note(day, player, result.status)
        return await self._attempts.update(_key(day, player), end) or result

    async def erase(self, player: str, days: list[date]) -> None:
        await self._attempts.update_many({_key(day, player): lambda _: None for day in days})
        await self._played.delete(player)

    async def _note(self, day: date, player: str, status: Status) -> None:
        """This comes first, since it is how a player's attempts are found to be erased."""

        def note(played: PlayedDays | None) -> PlayedDays:
            played = played or PlayedDays(day)
            played.note(day, status)
            return played

        await self._played.update(player, note)


def _key(day: date, player: str) -> str:
    return f"{day}:{player}"
