"""Who is in which team, from the next round on. Co-op has one team."""

import hashlib
from collections import Counter

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Team
from minerace.protocol.wire import OK, Reply
from minerace.rooms.modes import mode_of
from minerace.rooms.play import standings
from minerace.rooms.room import Room
from minerace.rooms.state import Seat, State

_NO_TEAMS = Refusal("not_allowed", "This room has no teams to choose from.")
_ROUND_RUNS = Refusal("wrong_phase", "Teams can only change between rounds.")


def place(state: State, seat: Seat) -> None:
    """A newcomer goes to the smallest team. Someone who returns stays in theirs."""
    count = mode_of(state).teams(state.settings)
    if count and seat.team is None:
        sizes = Counter(other.team for other in state.seats.values() if not (other.left or other.sitting_out))
        seat.team = min(range(count), key=sizes.__getitem__)
    standings.take_team_score(state, seat)


def deal(state: State, order: list[Seat] | None = None) -> None:
    """Make the teams afresh, in turn."""
    for seat in state.seats.values():
        seat.team = None
    for seat in order or state.seats.values():
        if not seat.left:
            place(state, seat)


def choose(room: Room, asker: Seat, request: Team) -> Reply:
    state, count = room.state, room.state.settings.teams
    if not count:
        return _NO_TEAMS
    seat = asker if request.seat is None else state.seats.get(request.seat)
    if seat is not asker and asker.number != state.host:
        return Refusal("not_allowed", "Only the host can change someone else's team.")
    if seat is None or seat.left:
        return Refusal("bad_request", f"`seat`: nobody sits in seat {request.seat}.")
    if request.team >= count:
        return Refusal("bad_request", f"`team` must be from 0 to {count - 1}, not {request.team}.")
    if room.racing:
        return _ROUND_RUNS
    seat.team = request.team
    standings.take_team_score(state, seat)
    room.changed()
    return OK


def shuffle(room: Room, now: int) -> Reply:
    """Those who would play now are dealt first, so that absentees leave no team short."""
    if not room.state.settings.teams:
        return _NO_TEAMS
    if room.racing:
        return _ROUND_RUNS
    secret, racing = room.secret(), {seat.number for seat in room.racers(now)}

    def draw(seat: Seat) -> tuple[bool, bytes]:
        return seat.number not in racing, hashlib.sha256(f"{secret}/{seat.number}".encode()).digest()

    standings.reset_series(room)
    deal(room.state, sorted(room.present_seats(), key=draw))
    room.changed()
    return OK
