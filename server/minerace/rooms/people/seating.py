"""Who sits where, who is here, and who is host."""

from collections.abc import Iterable

from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import OK, Reply
from minerace.rooms.people import names, regulars, teams
from minerace.rooms.play import pauses, race_clock, runs, sharing
from minerace.rooms.room import Room, most_boards
from minerace.rooms.state import Person, Seat, Settings, State, Stopped
from minerace.solver.racer import LEVEL_NAMES

REMOVED = Refusal("not_allowed", "The host has removed you from this room.", "removed")
_REMOVED_KEPT = 200
_SCORES_KEPT = 32


def seat_person(state: State, person: Person) -> Seat:
    seat = state.add_seat(person.name, person.player)
    seat.bot, seat.rating = person.bot, person.rating
    teams.place(state, seat)
    if state.host is None and state.facts.has_host:
        state.host = seat.number
    return seat


def join(room: Room, person: Person, invited: bool, now: int) -> Seat | Refusal:
    seat = room.seat_of(person.player)
    if seat is None:
        if refusal := _why_no_seat(room, person, invited) or _make_room(room, now):
            return refusal
        seat = _take_seat(room, person)
    if room.state.away_when_unloaded:
        room.state.away_when_unloaded = {}
        room.changed()
    sharing.join_running(room, seat)
    if person.player == room.state.organiser and room.state.host != seat.number:
        room.state.host = seat.number
        room.changed()
    names.rename(room, seat, person.name)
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


def leave(room: Room, seat: Seat, now: int, why: Stopped = "left") -> None:
    outcome = room.mode.on_leave(room.state)
    if outcome == "close":
        room.closed = "closed"
        return
    if outcome == "give_up":
        room.away_since[seat.number] = now
    else:
        _vacate(room, seat, now)
    forfeit(room, [seat.number], why, now)


def forfeit(room: Room, seats: Iterable[int], why: Stopped, now: int) -> None:
    """A shared board plays on while anyone else is on it."""
    for number in seats:
        if member := room.member(number):
            member.plan = []
        if (run := room.run_of(number)) is None or not _is_last_on_board(room, number):
            continue
        if run.can_move:
            run.walked_at = now
            runs.stop(room, run, why, now)
        elif why == "removed" and room.racing and run.status == "lost":
            run.stopped = why
        elif why == "withdrawn":
            run.stopped, run.walked_at = why, now
    race_clock.finish_if_over(room, now)
    room.changed()


def name_organiser(state: State) -> None:
    """Whoever titles a room is its host again when they come back, though a guest may have come first."""
    if state.settings.title is None:
        state.organiser = None
    elif state.organiser is None and state.host is not None:
        state.organiser = state.seats[state.host].player


def check_title(state: State, new: Settings) -> Refusal | None:
    """Or a guest who came first could take the room from its organiser, or let its invite lapse."""
    stands_in = state.host is not None and state.organiser not in (None, state.seats[state.host].player)
    if stands_in and new.title is None:
        return Refusal("not_allowed", "Only the room's organiser can remove its `title`.")
    return None


def note_title(state: State) -> None:
    """The host has just typed or removed it."""
    host = None if state.host is None else state.seats[state.host].player
    state.titled_by = host if state.settings.title else None


def next_host(room: Room, candidates: list[Seat]) -> int | None:
    """The first player after the host, going round the table."""
    host = room.state.host or 0
    players = [seat.number for seat in candidates if seat.player]
    return min(players, key=lambda number: (number <= host, number), default=None)


def clear_round(room: Room) -> None:
    """Put the last round's boards and standings away."""
    room.state.round = None
    if room.unknown:  # What a later release noted about that round is not true of the next.
        room.unknown.stored.pop("round", None)
    room.state.phase = "waiting"
    room.state.chat = [line for line in room.state.chat if line.team is None]
    forget_leavers(room)
    room.lay_out()


def forget_leavers(room: Room) -> None:
    """A seat that was given up stays listed while it is in the round's standings or the series'.

    A team keeps its score without it.
    """
    gone = [seat for seat in room.state.seats.values() if seat.left and not room.run_of(seat.number)]
    for place, seat in enumerate(sorted(gone, key=lambda seat: -seat.score)):
        if not seat.score or seat.team is not None or place >= _SCORES_KEPT:
            del room.state.seats[seat.number]
            room.away_since.pop(seat.number, None)


def add_computer(room: Room, level: int, now: int) -> Reply:
    if sum(seat.level is not None for seat in room.present_seats()) >= (
        most := most_boards(room.state.settings)
    ):
        return Refusal("room_full", f"A board of this size has room for {most} computer racers.")
    if refusal := _make_room(room, now):
        return refusal
    taken = {seat.name for seat in room.state.seats.values()}
    name = f"{LEVEL_NAMES[level]} bot"
    choices = (name, *(f"{name} {count}" for count in range(2, len(taken) + 2)))
    seat = room.state.add_seat(next(name for name in choices if name not in taken))
    seat.level = level
    teams.place(room.state, seat)
    room.changed()
    return {"seat": seat.number}


def kick(room: Room, number: int, now: int) -> Reply:
    """Also someone who has left and is still listed: leaving first is no way to escape it."""
    seat = _other_seat(room, number, or_left=True)
    if isinstance(seat, Refusal):
        return seat
    if seat.player and seat.player == room.state.organiser:
        return Refusal("not_allowed", "The room's organiser cannot be removed.")
    if seat.player and seat.player not in room.state.removed:
        room.state.removed = [*room.state.removed, seat.player][-_REMOVED_KEPT:]
    leave(room, seat, now, "removed")
    return OK


def hand_over(room: Room, number: int) -> Reply:
    seat = _other_seat(room, number)
    if isinstance(seat, Refusal):
        return seat
    if seat.player is None:
        return Refusal("bad_request", "`seat`: a computer racer cannot be host.")
    state = room.state
    if state.organiser and state.host is not None and state.seats[state.host].player == state.organiser:
        state.organiser = seat.player
    state.host = number
    room.changed()
    return OK


def _take_seat(room: Room, person: Person) -> Seat:
    """Someone who left and is still listed gets that seat again, with its score."""
    state = room.state
    seat = next((seat for seat in reversed(state.seats.values()) if seat.player == person.player), None)
    if seat is None:
        seat = seat_person(state, person)
        if room.racing:
            seat.name = names.NEWCOMER
    seat.left = False
    regulars.give_delay_back(room, seat)
    teams.place(state, seat)
    if state.host is None:
        state.host = seat.number
    room.changed()
    return seat


def _vacate(room: Room, seat: Seat, now: int) -> None:
    seat.left, seat.ready = True, False
    regulars.set_delay_aside(room, seat)
    room.away_since[seat.number] = now
    if room.state.host == seat.number:
        room.state.host = next_host(room, room.online_players() or room.present_seats())
    forget_leavers(room)
    room.changed()


def _is_last_on_board(room: Room, number: int) -> bool:
    mates = room.round.seats_on(room.round.run_number(number))
    return all(mate == number or room.state.seats[mate].left for mate in mates)


def _other_seat(room: Room, number: int, *, or_left: bool = False) -> Seat | Refusal:
    seat = room.state.seats.get(number)
    if seat is None or (seat.left and not or_left) or seat.ghost or number == room.state.host:
        return Refusal("bad_request", f"`seat`: no other racer sits in seat {number}.")
    return seat


def _why_no_seat(room: Room, person: Person, invited: bool) -> Refusal | None:
    state = room.state
    if person.player in state.removed:
        return REMOVED
    if not invited:
        return Refusal("not_allowed", "You need the invite to take a seat in this room.", "no_invite")
    if state.settings.locked and person.player != state.organiser:
        return Refusal("not_allowed", "The host has locked this room.", "locked")
    return None


def _make_room(room: Room, now: int) -> Refusal | None:
    """If all seats are taken, one that has long been away gives way. Its run ranks as it stands."""
    most, seats = room.capacity(), room.present_seats()
    # Otherwise the seats were given out when the room was made, and none is given again.
    if room.facts.has_host and room.facts.has_lobby:
        if len(seats) < most:
            return None
        guests = [seat for seat in seats if seat.player != room.state.organiser]
        if absent := [seat for seat in guests if room.long_away(seat, now)]:
            seat = min(
                absent, key=lambda it: (room.can_move(it.number), it.score, room.away_since[it.number])
            )
            _vacate(room, seat, now)
            if (run := room.run_of(seat.number)) and run.can_move and _is_last_on_board(room, seat.number):
                runs.stop(room, run, "away", now)
                race_clock.finish_if_over(room, now)
            return None
    return Refusal("room_full", f"This room is full: it has {most} seat{'s' * (most != 1)}.")
