"""An operator's orders, and a player's own change of name, as they affect one room."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from minerace.rooms.modes import mode_of
from minerace.rooms.people import names, seating
from minerace.rooms.room import Room
from minerace.rooms.state import Line, Seat, State

DELETED_NAME = "Deleted player"
UNTITLED = "Untitled"
"""In place of what a banned or deleted player typed. With no title at all, a group's room would soon expire."""


class Order(Struct, frozen=True):
    action: Literal["close", "rename", "ban", "delete", "withdraw"]
    """Only a tournament gives the last, to the room of a match."""
    target: str
    """A room's id for `close`, else a player's."""
    name: str = DELETED_NAME
    by_player: bool = False
    """The player chose this name, so it may hold a hint. Never stored: an older node would overlook it."""


def players_named(state: State) -> set[str]:
    seated = {player for seat in state.seats.values() if (player := names.owner(seat))}
    return seated | {line.player for line in state.chat}


def names_any(room: Room, players: Container[str | None]) -> bool:
    return any(player in players for player in players_named(room.state))


def may_concern(state: State, order: Order) -> bool:
    """A quick look, which needs no boards."""
    if order.action == "close":
        return state.id == order.target
    remembered = order.target in state.form or order.target == state.organiser
    titled = order.action in ("ban", "delete") and order.target == state.titled_by
    return (order.action == "delete" and remembered) or titled or any(_traces(state, order))


def ends(state: State, order: Order) -> bool:
    """Whether the room goes with a deleted player, as a solo room does."""
    seated = any(seat.player == order.target and not seat.left for seat in state.seats.values())
    return order.action == "delete" and seated and mode_of(state).on_leave(state) == "close"


def concerns(room: Room, order: Order) -> bool:
    """Whether the room is not yet as the order wants it."""
    if order.action != "rename":
        return may_concern(room.state, order)
    if order.by_player and order.target in room.state.removed:
        return False  # One name after another would be chat.
    seats, lines = _traces(room.state, order)
    if any((seat.next_name or seat.name) != order.name for seat in seats):
        return True
    if not order.by_player and any(seat.name != order.name for seat in seats):
        return True
    return any(line.name not in (order.name, _signature(room, line, order)) for line in lines)


def carry_out(room: Room, order: Order, now: int) -> None:
    if order.action == "withdraw":
        if room.mode.withdraw(room.state, order.target):
            room.changed()
    elif not concerns(room, order):
        return
    elif order.action == "close":
        room.closed = "closed"
    elif order.action == "rename":
        _rename(room, order)
    else:
        _remove(room, order, now)


def _rename(room: Room, order: Order) -> None:
    seats, lines = _traces(room.state, order)
    for seat in seats:
        if order.by_player:
            names.rename(room, seat, order.name)
        else:
            seat.name, seat.next_name = order.name, None
            room.changed()
    if (
        order.by_player
        and room.racing
        and not any(seat.player and room.can_move(seat.number) for seat in seats)
    ):
        return  # Racers still read the lines from before the round. The order comes again after it.
    for line in lines:
        if line.name != (name := _signature(room, line, order)):
            line.name = name
            room.redactions += 1
            room.changed()


def _signature(room: Room, line: Line, order: Order) -> str:
    return order.name if line.seat is None else names.shown(room, to_racers=True).get(line.seat, order.name)


def _remove(room: Room, order: Order, now: int) -> None:
    seats, lines = _traces(room.state, order)
    for seat in seats:
        if seat.player and not seat.left:
            seating.leave(room, seat, now)
        if order.action == "delete":
            seat.name, seat.next_name = DELETED_NAME, None
            seat.player = seat.ghost_of = None
    if order.action == "delete":
        room.state.form.pop(order.target, None)
        if room.state.organiser == order.target:
            room.state.organiser = None
    if room.state.titled_by == order.target:
        _remove_title(room.state)
    for line in lines:
        room.state.chat.remove(line)
    room.redactions += 1
    room.changed()


def _remove_title(state: State) -> None:
    state.titled_by = None
    if state.fixture:
        state.fixture.title = UNTITLED
    else:
        state.settings = replace(state.settings, title=UNTITLED)


def _traces(state: State, order: Order) -> tuple[list[Seat], list[Line]]:
    seats = [seat for seat in state.seats.values() if names.owner(seat) == order.target]
    if order.action == "ban":
        # A room that is the player's alone is left as it is, since a ban can be lifted.
        own = mode_of(state).on_leave(state) != "forfeit"
        seats = [seat for seat in seats if seat.player and not seat.left and not own]
    return seats, [line for line in state.chat if line.player == order.target]
