"""An operator's orders, as they affect one room."""

from typing import Literal

from msgspec import Struct

from minerace.rooms import seating
from minerace.rooms.room import Room

DELETED_NAME = "Deleted player"


class Order(Struct, frozen=True):
    action: Literal["close", "rename", "ban", "delete"]
    target: str
    """A room's id for `close`, else a player's."""
    name: str = DELETED_NAME


def concerns(room: Room, order: Order) -> bool:
    """Whether carrying out the order would change this room."""
    state = room.state
    if order.action == "close":
        return state.id == order.target
    seats = [seat for seat in state.seats.values() if seat.player == order.target]
    lines = [line for line in state.chat if line.player == order.target]
    if order.action == "rename":
        return any(name != order.name for name in [*(s.name for s in seats), *(line.name for line in lines)])
    if order.action == "ban":
        # A solo board is left alone, since a ban can be lifted.
        return bool(lines) or (not room.solo and not all(seat.left for seat in seats))
    return bool(seats or lines)


def carry_out(room: Room, order: Order, now: int) -> None:
    state = room.state
    if not concerns(room, order):
        return
    if order.action == "close":
        room.closed = "closed"
        return
    for seat in [seat for seat in state.seats.values() if seat.player == order.target]:
        if order.action != "ban":
            seat.name, seat.next_name = order.name, None
        if order.action != "rename" and not seat.left and not (room.solo and order.action == "ban"):
            seating.leave(room, seat, now)
        if order.action == "delete":
            seat.player = None
    for line in [line for line in state.chat if line.player == order.target]:
        if order.action == "rename":
            line.name = order.name
        else:
            state.chat.remove(line)
    room.redactions += 1
    room.changed()
