"""What the rest of the server asks of records."""

from collections.abc import Container, Sequence

from minerace.rooms.play.unfinished import Unfinished
from minerace.rooms.results import Result
from minerace.store.contract import Store
from minerace.store.lifetimes import Lifetimes
from minerace.store.players import Player, Players
from minerace.store.records.documents import RecordDocuments
from minerace.store.records.head import Head
from minerace.store.records.record import Record
from minerace.store.records.rows import row_of_abandoned, rows_of_game
from minerace.store.records.writer import Writer
from minerace.store.updates import Update, make_updates

_SINCE_FORMAT = 2


class Records:
    def __init__(self, store: Store, lifetimes: Lifetimes, players: Players) -> None:
        self._store = store
        self._players = players
        self._documents = RecordDocuments(store.documents)
        self._kept = False
        self.writer = Writer(self._documents, lifetimes.visitor_ms)
        self.forget = self._documents.forget

    async def of(self, player: str, now: int) -> Record:
        head = await self._documents.heads.get(player) or Head()
        head.expire(now)
        return Record(self._documents, player, head)

    async def add_game(self, result: Result, players: Container[str], along_with: Sequence[Update]) -> None:
        """`along_with` stores the game and the careers. It is made in any format."""
        if not self._kept:  # Before the format is read, so that a later move to format 2 finds the game.
            await make_updates(self._store.documents, along_with)
            along_with = ()
        if await self._are_kept():
            rows = {player: [row] for player, row in rows_of_game(result).items() if player in players}
            await self.writer.add(rows, result.ended_at or result.game.finished_at, along_with)

    async def abandon(self, board: Unfinished, now: int, date: int, after_ms: int = 0) -> None:
        """`after_ms` is for a room that will expire then, unseen by any node, unless its player returns."""
        if not await self._are_kept():
            return

        def keep(player: Player) -> None:
            player.has_played |= not after_ms

        if await self._players.change(board.player, keep):
            row = row_of_abandoned(board, now + after_ms, date + after_ms)
            await self.writer.add({board.player: [row]}, now)

    async def _are_kept(self) -> bool:
        self._kept = self._kept or await self._store.backend.format() >= _SINCE_FORMAT
        return self._kept
