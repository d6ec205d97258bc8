"""What an operator can do to rooms and players. It works whether or not a server is running."""

from typing import Literal, NamedTuple

from minerace.protocol.text import INVITE_LENGTH
from minerace.rooms.people import names
from minerace.rooms.people.moderation import DELETED_NAME, Order
from minerace.store.archive import Archive
from minerace.store.clock_mark import shared_now
from minerace.store.contract import FORMAT, Store
from minerace.store.identity.changes import Changes
from minerace.store.identity.recovery import RecoveryKeys
from minerace.store.identity.transfers import Transfers
from minerace.store.leaderboards import Table, rows_of
from minerace.store.lifetimes import Lifetimes
from minerace.store.operator.room_orders import RoomOrders
from minerace.store.players import Player
from minerace.store.rooms import Rooms
from minerace.store.tournaments import is_tournament


class Closed(NamedTuple):
    kind: Literal["room", "tournament", "series"]
    id: str


class Moderator:
    def __init__(self, store: Store, lifetimes: Lifetimes) -> None:
        self._store = store
        self.archive = Archive(store, lifetimes)
        self.rooms = Rooms(store, lifetimes)
        self.now_ms = store.backend.now_ms
        self._orders = RoomOrders(store, self.rooms)
        self._changes = Changes(store.rankings)
        self._keys = RecoveryKeys(store.documents, self.archive.players)
        self._transfers = Transfers(store.documents, self.archive.players)

    async def close(self, code: str) -> Closed | None:
        """Whatever this id or invite leads to. None if there is nothing.

        A series' room goes on without a results page. A tournament's running matches close with it.
        """
        if await self.archive.series.close(code, await self.now_ms()):
            return Closed("series", code)
        if not (log := await self.rooms.invited_to(code) if len(code) == INVITE_LENGTH else code):
            return None
        checkpoint = await self._store.logs.checkpoint(log)
        closed = Closed("tournament" if checkpoint and is_tournament([checkpoint]) else "room", log)
        return closed if await self._orders.close(log) else None

    async def rename(self, player: Player, name: str) -> None:
        player = await self.archive.players.change(player.id, lambda it: setattr(it, "name", name)) or player
        await self._orders.carry_out(Order("rename", player.id, player.public_name))
        if await self._store.backend.format() < FORMAT:  # An older release serves a game's stored names.
            await self._rewrite_games(player, name, forget=False)

    async def ban(self, player: Player, banned: bool) -> None:
        """A ban hides the player's name and rows and keeps their times, so that lifting it brings them back."""
        await self._hide(player, banned)
        if banned:
            await self._orders.carry_out(Order("ban", player.id))
            await self.archive.series.remove_titles(player.id, await self.now_ms())

    async def issue_key(self, player: Player) -> str:
        """Earlier keys end, since one of them may be a thief's, and would outrank this one."""
        return await self._keys.reset(player.id, await shared_now(self._store))

    async def remove_entry(self, player: Player, table: Table) -> bool:
        """Strike the row, and the week's if that is the same game. False if there is none."""
        best = player.bests.get(str(table))
        if best is None:
            return False
        for held, other in rows_of(player).items():
            if other == best:
                await self.archive.leaderboards.remove(player.id, held)
        await self.archive.let_expire(best.game)
        return True

    async def delete_import(self, game_id: str) -> bool:
        """False if there is no such imported game. Rows and histories lead to the others, so those stay."""
        game = await self.archive.games.get(game_id)
        if game is None or not game.facts.imported:
            return False
        await self.archive.games.delete(game_id)
        return True

    async def delete(self, player: Player) -> None:
        """The player's own document goes last, so that this can be run again if it is cut short."""
        archive = self.archive
        await self._hide(player, True)
        await self._orders.carry_out(Order("delete", player.id))
        await archive.daily.erase(player.id)
        await self._rewrite_games(player, DELETED_NAME, forget=True)
        for game_id in {best.game for best in player.bests.values()}:
            await archive.let_expire(game_id)
        await self._keys.forget(player.id)
        await self._transfers.forget(player.id)
        await archive.challenges.forget(player.id, await self.now_ms())
        await archive.series.remove_titles(player.id, await self.now_ms())
        await archive.series.erase(player.id, await self.now_ms())
        await archive.careers.collection.delete(player.id)
        await archive.records.forget(player.id)
        await archive.players.collection.delete(player.id)

    async def _hide(self, player: Player, hidden: bool) -> None:
        archive = self.archive
        player = await archive.players.change(player.id, lambda it: setattr(it, "banned", hidden)) or player
        await archive.leaderboards.show(player, not hidden)
        await archive.careers.show(player, not hidden)
        await archive.daily.show(player.id, not hidden)
        await self._changes.post(player.id, await shared_now(self._store))

    async def _rewrite_games(self, player: Player, name: str, forget: bool) -> None:
        games = self.archive.games
        async for game in games.scan():
            own = [seat for seat in game.seats if names.owner(seat) == player.id]
            for seat in own:
                seat.name = name
                if forget:
                    seat.player = seat.ghost_of = None
            if own and forget and not any(seat.player for seat in game.seats):
                await games.delete(game.id)
            elif own:
                await games.rewrite(game.id, game)
