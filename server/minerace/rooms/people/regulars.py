"""What a room remembers of a racer beyond their seat, so that leaving and joining again wipes nothing."""

from minerace.rooms.room import Room
from minerace.rooms.state import Form, Seat, State

_RACERS_KEPT = 64


def key(seat: Seat) -> str:
    return seat.player or str(seat.number)


def entry(state: State, seat: Seat) -> Form:
    """To write in. The one that was written longest ago makes way for a new one."""
    form = state.form[key(seat)] = state.form.pop(key(seat), Form())
    if len(state.form) > _RACERS_KEPT:
        del state.form[next(iter(state.form))]
    return form


def set_delay_aside(room: Room, seat: Seat) -> None:
    """The seat is given up. Its delay no longer limits the settings, but leaving is no way to shed it."""
    if seat.player and seat.delay_ms is not None:
        entry(room.state, seat).delay_ms = seat.delay_ms
    seat.delay_ms = None


def give_delay_back(room: Room, seat: Seat) -> None:
    """Unless the settings have come to rule it out."""
    rules, kept = room.state.settings, room.state.form.get(key(seat))
    if kept is None or kept.delay_ms is None:
        return
    if not room.mode.teams(rules) and kept.delay_ms < rules.time_limit_ms:
        seat.delay_ms = kept.delay_ms
    kept.delay_ms = None
