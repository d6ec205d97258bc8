"""Carrying an operator's order to every log: running servers apply it to those that they hold, and we to the rest."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator

from minerace.rooms.people import moderation
from minerace.rooms.people.moderation import Order
from minerace.rooms.room import Room
from minerace.rooms.state import State
from minerace.store.contract import Held, Store, StoredRoom, StoreError, Unreadable
from minerace.store.operator.offline import delete_log, read_room, rewrite_room, rewrite_tournament, skim_room
from minerace.store.operator.orders import Orders
from minerace.store.rooms import Rooms
from minerace.store.tournaments import Tournaments, is_tournament, read_tournament
from minerace.tournaments import moderation as tournament_moderation
from minerace.tournaments.state import Tournament

log = logging.getLogger(__name__)

_PATIENCE_S = 15
_SERVERS_FOLLOW_S = 0.7
"""They look for orders twice a second. Waiting for that first makes one scan enough."""
_CHANGED_AT_ONCE = 32

_Concerned = tuple[StoredRoom, Room | State | Tournament]
"""A room that is only to be deleted comes as its state, since playing its moves is the slow part."""


class RoomOrders:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store = store
        self._rooms = rooms
        self._tournaments = Tournaments(store, rooms)
        self._orders = Orders(store.documents)
        self._unreadable: set[str] = set()

    async def close(self, room_id: str) -> bool:
        """False if there is no such room or tournament."""
        found = await delete_log(self._store, room_id)
        existed, deadline = found is not None, time.monotonic() + _PATIENCE_S
        while isinstance(found, Held):
            _check_patience(deadline, room_id)
            await self._post(Order("close", room_id))
            found = await delete_log(self._store, room_id)
        if found:
            with contextlib.suppress(Unreadable):
                await self._clear_up(found)
        return existed

    async def carry_out(self, order: Order) -> None:
        """An order about a player."""
        held = await self._try(order)
        deadline = time.monotonic() + _PATIENCE_S
        while held:  # A server has restored one since the order, or is slow, or has just died.
            _check_patience(deadline, held[0])
            held = await self._try(order)

    async def _clear_up(self, deleted: StoredRoom) -> None:
        if is_tournament(deleted.entries):
            await self._rooms.drop_invite(read_tournament(deleted.room, deleted.entries[0]))
        else:
            state = skim_room(deleted)
            await self._tournaments.report(state, closed=True)
            await self._rooms.drop_invite(state)

    async def _post(self, order: Order) -> None:
        await self._orders.post(order)
        await asyncio.sleep(_SERVERS_FOLLOW_S)

    async def _try(self, order: Order) -> list[str]:
        """Returns the rooms that still need the order, and that a server holds."""
        await self._post(order)
        held, batch = [], []
        async for found in self._concerned(order):
            batch.append(found)
            if len(batch) == _CHANGED_AT_ONCE:
                held += await self._apply(batch, order)
                batch = []
        return held + await self._apply(batch, order)

    async def _apply(self, batch: list[_Concerned], order: Order) -> list[str]:
        async def is_done(stored: StoredRoom, read: Room | State | Tournament) -> bool:
            if isinstance(read, Tournament):
                return await rewrite_tournament(
                    self._store, stored.room, lambda it, now: tournament_moderation.carry_out(it, order, now)
                )
            if isinstance(read, State):
                if isinstance(await delete_log(self._store, stored.room), Held):
                    return False
                await self._rooms.drop_invite(read)
                return True
            room = await rewrite_room(
                self._store, stored, read, lambda it, now: moderation.carry_out(it, order, now)
            )
            if room and room.closed:
                await self._rooms.drop_invite(room.state)
            return room is not None

        done = await asyncio.gather(*(is_done(*each) for each in batch))
        return [stored.room for (stored, _), finished in zip(batch, done, strict=True) if not finished]

    async def _concerned(self, order: Order) -> AsyncIterator[_Concerned]:
        target = order.target.encode()
        async for stored in self._store.logs.scan():
            if stored.room in self._unreadable or not any(target in entry for entry in stored.entries):
                continue
            try:
                if read := _read_if_concerned(stored, order):
                    yield stored, read
            except Unreadable as error:
                self._unreadable.add(stored.room)
                log.warning("Skipped: %s.", error)


def _read_if_concerned(stored: StoredRoom, order: Order) -> Room | State | Tournament | None:
    if is_tournament(stored.entries):
        tournament = read_tournament(stored.room, stored.entries[0])
        return tournament if tournament_moderation.concerns(tournament, order) else None
    state = skim_room(stored)
    if moderation.ends(state, order):
        return state
    if moderation.may_concern(state, order) and moderation.concerns(room := read_room(stored), order):
        return room
    return None


def _check_patience(deadline: float, room: str) -> None:
    if time.monotonic() > deadline:
        raise StoreError(f"the server that holds room {room} has not answered")
