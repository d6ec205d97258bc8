"""Sitting rounds out, and holding the next one."""

from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import OK, Reply
from minerace.rooms.play import breaks, sharing
from minerace.rooms.room import Room
from minerace.rooms.state import Seat

_NO_EVENT = Refusal("not_allowed", "That is for races that a host runs.")


def sit_out(room: Room, seat: Seat, on: bool) -> Reply:
    """A round that the seat is already in goes on, so this is no way out of a loss."""
    if not room.facts.hosts_events:
        return _NO_EVENT
    seat.sitting_out = on
    seat.ready &= not on
    sharing.join_running(room, seat)
    room.changed()
    return OK


def hold(room: Room, on: bool, now: int) -> Reply:
    state = room.state
    if not room.facts.hosts_events:
        return _NO_EVENT
    if on:
        breaks.hold(state)
    elif state.held:
        state.held = False
        if not room.racing:
            breaks.begin(state, now)
    room.changed()
    return OK
