"""Carrying an operator's order to every room: running servers apply it to those that they hold, and we to the rest."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator

from minerace.rooms import moderation
from minerace.rooms.moderation import Order
from minerace.rooms.room import Room
from minerace.store.contract import Held, Store, StoredRoom, StoreError, Unreadable
from minerace.store.offline import delete_log, read_room, rewrite_room, skim_room
from minerace.store.orders import Orders
from minerace.store.rooms import Rooms

log = logging.getLogger(__name__)

_PATIENCE_S = 15
_SERVERS_FOLLOW_S = 0.7
"""They look for orders twice a second. Waiting for that first makes one scan enough."""
_REWRITTEN_AT_ONCE = 32


class RoomOrders:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store = store
        self._rooms = rooms
        self._orders = Orders(store.documents)
        self._unreadable: set[str] = set()

    async def close(self, room_id: str) -> bool:
        """False if there is no such room."""
        found = await delete_log(self._store, room_id)
        existed, deadline = found is not None, time.monotonic() + _PATIENCE_S
        while isinstance(found, Held):
            _check_patience(deadline, room_id)
            await self._post(Order("close", room_id))
            found = await delete_log(self._store, room_id)
        if found:
            with contextlib.suppress(Unreadable):
                await self._rooms.drop_invite(skim_room(found))
        return existed

    async def carry_out(self, order: Order) -> None:
        """An order about a player."""
        held = await self._try(order)
        deadline = time.monotonic() + _PATIENCE_S
        while held:  # A server has restored one since the order, or is slow, or has just died.
            _check_patience(deadline, held[0])
            held = await self._try(order)

    async def _post(self, order: Order) -> None:
        await self._orders.post(order)
        await asyncio.sleep(_SERVERS_FOLLOW_S)

    async def _try(self, order: Order) -> list[str]:
        """Returns the rooms that still need the order, and that a server holds."""
        await self._post(order)
        held, batch = [], []
        async for found in self._concerned(order):
            batch.append(found)
            if len(batch) == _REWRITTEN_AT_ONCE:
                held += await self._rewrite(batch, order)
                batch = []
        return held + await self._rewrite(batch, order)

    async def _rewrite(self, batch: list[tuple[StoredRoom, Room]], order: Order) -> list[str]:
        async def rewrite(stored: StoredRoom, read: Room) -> str | None:
            room = await rewrite_room(
                self._store, stored, read, lambda it, now: moderation.carry_out(it, order, now)
            )
            if room and room.closed:
                await self._rooms.drop_invite(room.state)
            return None if room else stored.room

        return list(filter(None, await asyncio.gather(*(rewrite(*each) for each in batch))))

    async def _concerned(self, order: Order) -> AsyncIterator[tuple[StoredRoom, Room]]:
        target = order.target.encode()
        async for stored in self._store.logs.scan():
            if stored.room in self._unreadable or not any(target in entry for entry in stored.entries):
                continue
            try:
                room = read_room(stored) if moderation.may_concern(skim_room(stored), order) else None
            except Unreadable as error:
                self._unreadable.add(stored.room)
                log.warning("Skipped: %s.", error)
                continue
            if room and moderation.concerns(room, order):
                yield stored, room


def _check_patience(deadline: float, room: str) -> None:
    if time.monotonic() > deadline:
        raise StoreError(f"the server that holds room {room} has not answered")
