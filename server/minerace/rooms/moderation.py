"""An operator's orders, as they affect one room."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct

from minerace.rooms import seating
from minerace.rooms.room import Room
from minerace.rooms.state import Line, Seat

DELETED_NAME = "Deleted player"


class Order(Struct, frozen=True):
    action: Literal["close", "rename", "ban", "delete"]
    target: str
    """A room's id for `close`, else a player's."""
    name: str = DELETED_NAME


def concerns(room: Room, order: Order) -> bool:
    """Whether carrying out the order would change this room."""
    if order.action == "close":
        return room.state.id == order.target
    seats, lines = _traces(room, order)
    if order.action == "rename":
        return any(
            name != order.name for name in [*(seat.name for seat in seats), *(it.name for it in lines)]
        )
    return bool(seats or lines)


def names_any(room: Room, players: Container[str | None]) -> bool:
    state = room.state
    return any((seat.player or seat.ghost_of) in players for seat in state.seats.values()) or any(
        line.player in players for line in state.chat
    )


def carry_out(room: Room, order: Order, now: int) -> None:
    if not concerns(room, order):
        return
    if order.action == "close":
        room.closed = "closed"
        return
    seats, lines = _traces(room, order)
    for seat in seats:
        if order.action != "ban":
            seat.name, seat.next_name = order.name, None
        if order.action != "rename" and seat.player and not seat.left:
            seating.leave(room, seat, now)
        if order.action == "delete":
            seat.player = seat.ghost_of = None
    for line in lines:
        if order.action == "rename":
            line.name = order.name
        else:
            room.state.chat.remove(line)
    room.redactions += 1
    room.changed()


def _traces(room: Room, order: Order) -> tuple[list[Seat], list[Line]]:
    seats = [seat for seat in room.state.seats.values() if order.target in (seat.player, seat.ghost_of)]
    if order.action == "ban":
        # A room that would close with the player's leaving is left alone, since a ban can be lifted.
        closes = room.mode.on_leave(room.state) == "close"
        seats = [seat for seat in seats if seat.player and not seat.left and not closes]
    return seats, [line for line in room.state.chat if line.player == order.target]
