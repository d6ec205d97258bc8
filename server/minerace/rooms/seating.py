"""Who sits where, who is here, and who is host."""

from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import OK, Reply
from minerace.rooms.play import pauses, runs
from minerace.rooms.room import Room
from minerace.rooms.state import Person, Seat, State
from minerace.solver.racer import LEVEL_NAMES

_REMOVED_KEPT = 200


def seat_person(state: State, person: Person) -> Seat:
    seat = state.add_seat(person.name, person.player)
    seat.bot, seat.rating = person.bot, person.rating
    if state.host is None and state.facts.has_host:
        state.host = seat.number
    return seat


def join(room: Room, person: Person, invited: bool, now: int) -> Seat | Refusal:
    seat = room.seat_of(person.player)
    if seat is None:
        if refusal := _why_no_seat(room, person, invited):
            return refusal
        earlier = [seat.name for seat in room.state.seats.values() if seat.player == person.player]
        seat = seat_person(room.state, person)
        room.changed()
        # Leaving and coming back is no way round the hold on new names.
        seat.name = earlier[0] if earlier else seat.name
    if room.state.away_when_unloaded:
        room.state.away_when_unloaded = {}
        room.changed()
    rename(room, seat, person.name)
    if person.bot and not seat.bot:
        seat.bot = True
        room.changed()
    room.away_since.pop(seat.number, None)
    room.view_dirty = True
    return seat


def disconnect(room: Room, number: int, now: int) -> None:
    if number in room.state.seats:
        room.away_since[number] = now
        pauses.interrupt(room, now)
        room.view_dirty = True


def rename(room: Room, seat: Seat, name: str) -> None:
    if name == (seat.next_name or seat.name):
        return
    if room.racing and not room.can_move(seat.number):
        seat.next_name = name
    else:
        seat.name = name
    room.changed()


def leave(room: Room, seat: Seat, now: int) -> None:
    state = room.state
    if room.mode.on_leave(state) == "close":
        room.closed = "closed"
        return
    seat.left, seat.ready = True, False
    room.away_since[seat.number] = now
    if not room.run_of(seat.number):
        _forget(room, seat)
    forfeit(room, seat.number, now)
    if state.host == seat.number:
        state.host = next_host(room, room.online_players() or room.present_seats())
    room.changed()


def forfeit(room: Room, number: int, now: int) -> None:
    """A shared board plays on while anyone else is on it."""
    run = room.run_of(number)
    if run is None or not run.can_move:
        return
    mates = room.round.seats_on(room.round.run_number(number))
    if all(mate == number or room.state.seats[mate].left for mate in mates):
        run.walked_at = now
        runs.stop(room, run, "lost", now)
        runs.finish_if_over(room, now)
        room.changed()


def next_host(room: Room, candidates: list[Seat]) -> int | None:
    """The first player after the host, going round the table."""
    host = room.state.host or 0
    players = [seat.number for seat in candidates if seat.player]
    return min(players, key=lambda number: (number <= host, number), default=None)


def clear_round(room: Room) -> None:
    """Put the last round's boards and standings away, and with them the seats that were given up."""
    room.state.round = None
    if room.unknown:  # What a later release noted about that round is not true of the next.
        room.unknown.stored.pop("round", None)
    room.state.phase = "waiting"
    for seat in [seat for seat in room.state.seats.values() if seat.left]:
        _forget(room, seat)
    room.lay_out()


def add_computer(room: Room, level: int) -> Reply:
    if refusal := _why_full(room):
        return refusal
    taken = {seat.name for seat in room.state.seats.values()}
    name = f"{LEVEL_NAMES[level]} bot"
    names = (name, *(f"{name} {count}" for count in range(2, len(taken) + 2)))
    seat = room.state.add_seat(next(name for name in names if name not in taken))
    seat.level = level
    room.changed()
    return {"seat": seat.number}


def kick(room: Room, number: int, now: int) -> Reply:
    seat = _other_seat(room, number)
    if isinstance(seat, Refusal):
        return seat
    if seat.player:
        room.state.removed = [*room.state.removed, seat.player][-_REMOVED_KEPT:]
    leave(room, seat, now)
    return OK


def hand_over(room: Room, number: int) -> Reply:
    seat = _other_seat(room, number)
    if isinstance(seat, Refusal):
        return seat
    if seat.player is None:
        return Refusal("bad_request", "`seat`: a computer racer cannot be host.")
    room.state.host = number
    room.changed()
    return OK


def _forget(room: Room, seat: Seat) -> None:
    del room.state.seats[seat.number]
    room.away_since.pop(seat.number, None)


def _other_seat(room: Room, number: int) -> Seat | Refusal:
    seat = room.state.seats.get(number)
    if seat is None or seat.left or seat.ghost or number == room.state.host:
        return Refusal("bad_request", f"`seat`: no other racer sits in seat {number}.")
    return seat


def _why_no_seat(room: Room, person: Person, invited: bool) -> Refusal | None:
    state = room.state
    if person.player in state.removed:
        return Refusal("not_allowed", "The host has removed you from this room.", "removed")
    if not invited:
        return Refusal("not_allowed", "You need the invite to take a seat in this room.", "no_invite")
    if state.settings.locked:
        return Refusal("not_allowed", "The host has locked this room.", "locked")
    return _why_full(room)


def _why_full(room: Room) -> Refusal | None:
    most = room.capacity()
    # Without a host, the seats were given out when the room was made, and none is given again.
    if (len(room.present_seats()) if room.facts.has_host else room.state.next_seat) >= most:
        return Refusal("room_full", f"This room is full: it has {most} seat{'s' * (most != 1)}.")
    return None
