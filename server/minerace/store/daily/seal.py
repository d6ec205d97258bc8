"""The games of a day that has not opened.

They are not in the archive's collection of games, and nothing here gives one out. So no route, download, review or
challenge can read one, whether or not it knows of the seal. Opening the day moves them there.
"""

from collections.abc import Sequence
from datetime import date

from minerace.rules.game import Game
from minerace.store.collection import Collection
from minerace.store.contract import Store

_MOVED_AT_ONCE = 100


class SealedGames:
    def __init__(self, store: Store, public: Collection[Game], replay_ms: int) -> None:
        self._games = Collection(store.documents, "daily:sealed", Game)
        self._rankings = store.rankings
        self._public = public
        self._replay_ms = replay_ms

    async def holds(self, games: Sequence[str]) -> list[bool]:
        return await self._games.exists(games)

    async def add(self, day: date, game: Game) -> None:
        await self._games.add(game.id, game, None)
        await self._rankings.set(_table(day), game.id, game.finished_at)

    async def publish(self, day: date, game_id: str) -> None:
        """A replay's lifetime counts from here."""
        if game := await self._games.get(game_id):
            await self._public.add(game_id, game, self._replay_ms)
        await self.erase(day, game_id)

    async def publish_all(self, day: date) -> None:
        while rows := await self._rankings.top(_table(day), _MOVED_AT_ONCE):
            for game_id, _ in rows:
                await self.publish(day, game_id)

    async def erase(self, day: date, game_id: str) -> None:
        await self._games.delete(game_id)
        await self._rankings.remove(_table(day), game_id)


def _table(day: date) -> str:
    return f"daily:sealed:{day}"
