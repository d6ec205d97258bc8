"""What an operator can do to rooms and players. It works whether or not a server is running."""

import asyncio
import logging
import time

from minerace.rooms import moderation
from minerace.rooms.moderation import DELETED_NAME, Order
from minerace.store.archive import Archive
from minerace.store.contract import Store, StoredRoom, StoreError, Unreadable
from minerace.store.leaderboards import Table, rows_of
from minerace.store.lifetimes import Lifetimes
from minerace.store.offline import delete_log, read_room, rewrite_room
from minerace.store.orders import Orders
from minerace.store.players import Player
from minerace.store.rooms import Rooms

log = logging.getLogger(__name__)

_PATIENCE_S = 15
_LOOK_AGAIN_S = 0.3


class Moderator:
    def __init__(self, store: Store, lifetimes: Lifetimes) -> None:
        self._store = store
        self.archive = Archive(store, lifetimes)
        self.rooms = Rooms(store, lifetimes)
        self.now_ms = store.backend.now_ms
        self._orders = Orders(store.documents)
        self._unreadable: set[str] = set()

    async def close_room(self, room_id: str) -> bool:
        """False if there is no such room."""
        found = await self._carry_out(Order("close", room_id))
        if room_id in self._unreadable and not await delete_log(self._store, room_id):
            raise StoreError(f"a server holds room {room_id}")
        return found or room_id in self._unreadable

    async def rename(self, player: Player, name: str) -> None:
        await self.archive.players.change(player.id, lambda player: setattr(player, "name", name))
        await self._carry_out(Order("rename", player.id, name))
        await self._rewrite_games(player, name, forget=False)

    async def ban(self, player: Player, banned: bool) -> None:
        """A ban hides the player's rows and keeps their times, so that lifting it brings them back."""
        archive = self.archive
        player = await archive.players.change(player.id, lambda it: setattr(it, "banned", banned)) or player
        await archive.leaderboards.show(player, not banned)
        await archive.careers.show(player, not banned)
        if banned:
            await self._carry_out(Order("ban", player.id))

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

    async def delete(self, player: Player) -> None:
        """The player's own document goes last, so that this can be run again if it is cut short."""
        archive = self.archive
        await self.ban(player, True)
        await self._carry_out(Order("delete", player.id))
        await self._rewrite_games(player, DELETED_NAME, forget=True)
        for game_id in {best.game for best in player.bests.values()}:
            await archive.let_expire(game_id)
        await archive.careers.collection.delete(player.id)
        await archive.players.collection.delete(player.id)

    async def _rewrite_games(self, player: Player, name: str, forget: bool) -> None:
        games = self.archive.games
        async for game in games.scan():
            own = [seat for seat in game.seats if player.id in (seat.player, seat.ghost_of)]
            for seat in own:
                seat.name = name
                if forget:
                    seat.player = seat.ghost_of = None
            if own and forget and not any(seat.player for seat in game.seats):
                await games.delete(game.id)
            elif own:
                await games.rewrite(game.id, game)

    async def _carry_out(self, order: Order) -> bool:
        """Running servers apply the order to the rooms that they hold, and we to the rest."""
        found = await self._concerned(order)
        await self._orders.post(order)
        deadline = time.monotonic() + _PATIENCE_S
        while remaining := await self._concerned(order):
            if time.monotonic() > deadline:
                raise StoreError(f"the server that holds room {remaining[0].room} has not answered")
            for stored in remaining:
                room = await rewrite_room(
                    self._store, stored, lambda it, now: moderation.carry_out(it, order, now)
                )
                if room and room.closed:
                    await self.rooms.drop_invite(room.state)
            await asyncio.sleep(_LOOK_AGAIN_S)
            await self._orders.post(order)  # For a server that has restored one of them since.
        return bool(found)

    async def _concerned(self, order: Order) -> list[StoredRoom]:
        target, found = order.target.encode(), []
        async for stored in self._store.logs.scan():
            named = stored.room == order.target or any(target in entry for entry in stored.entries)
            try:
                if (
                    named
                    and stored.room not in self._unreadable
                    and moderation.concerns(read_room(stored), order)
                ):
                    found.append(stored)
            except Unreadable as error:
                self._unreadable.add(stored.room)
                if stored.room != order.target:
                    log.warning("Skipped: %s.", error)
        return found
