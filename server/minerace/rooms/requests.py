"""Who may ask a room for what, and which rule answers."""

from minerace.protocol import requests as asks
from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import OK, Reply
from minerace.rooms import configuring, rounds
from minerace.rooms.event import controls, delays
from minerace.rooms.people import chat, names, pointing, seating, teams
from minerace.rooms.play import hints, moves, pauses
from minerace.rooms.room import Room, Work
from minerace.rooms.state import Person, Seat

_NO_SEAT = Refusal("not_allowed", "You are watching. Join with the invite to play.")
_HOST_ONLY = Refusal("not_allowed", "Only the host can do that.")
_NO_HOST = Refusal("not_allowed", "This room has no host: it runs by itself.")


def move(room: Room, number: int | None, request: asks.Move, now: int) -> Reply | Work:
    seat = room.state.seats.get(number) if number is not None else None
    return _NO_SEAT if seat is None or seat.left else moves.make(room, seat, request, now)


def handle(
    room: Room, person: Person, number: int | None, request: asks.RoomRequest, now: int
) -> Reply | Work:
    """`number` is the seat that this connection has joined; a watching connection has none."""
    if isinstance(request, asks.MoveRequest):
        return move(room, number, request, now)
    seat = room.state.seats.get(number) if number is not None else None
    if seat is not None and seat.left:
        seat = None
    own = seat or room.seat_of(person.player)
    match request:
        case asks.Chat():
            return _chat(room, person, own, request, now)
        case asks.Rename():
            if own:
                names.rename(room, own, request.name)
            return {"name": request.name}
        case asks.Leave():
            if seat:
                seating.leave(room, seat, now)
            return OK
    return _handle_seated(room, seat, request, now) if seat else _NO_SEAT


def _handle_seated(
    room: Room, seat: Seat, request: asks.SeatRequest | asks.HostRequest, now: int
) -> Reply | Work:
    match request:
        case asks.Pause():
            return pauses.pause(room, request.on, now)
        case asks.Hint():
            return hints.hint(room, seat.number)
        case asks.Ready():
            return _ready(room, seat, request.on)
        case asks.Team():
            return teams.choose(room, seat, request)
        case asks.Point():
            return pointing.point(room, seat, request)
        case asks.SitOut():
            return controls.sit_out(room, seat, request.on)
    if seat.number != room.state.host:
        return _HOST_ONLY if room.facts.has_host else _NO_HOST
    return _handle_host(room, request, now)


def _handle_host(room: Room, request: asks.HostRequest, now: int) -> Reply | Work:
    if not room.facts.has_lobby and not isinstance(request, asks.Start | asks.Configure):
        return configuring.RACE_ONLY
    match request:
        case asks.Start() | asks.End() if request.round not in (None, room.state.round_number):
            return moves.WRONG_ROUND
        case asks.Start():
            return rounds.start(room, request, now)
        case asks.End():
            return rounds.end(room, now)
        case asks.Configure():
            return configuring.configure(room, request, now)
        case asks.AddBot():
            return seating.add_computer(room, request.level, now)
        case asks.Kick():
            return seating.kick(room, request.seat, now)
        case asks.ShuffleTeams():
            return teams.shuffle(room, now)
        case asks.Hold():
            return controls.hold(room, request.on, now)
        case asks.Handicap():
            return delays.set_by_host(room, request)
        case asks.HandOver():
            return seating.hand_over(room, request.seat)


def _chat(room: Room, person: Person, own: Seat | None, request: asks.Chat, now: int) -> Reply:
    if person.player in room.state.removed:
        return seating.REMOVED
    if request.team and (refusal := pointing.why_not_to_team(room, own)):
        return refusal
    chat.say(room, person, own.number if own else None, request.text, now, to_team=bool(request.team))
    return OK


def _ready(room: Room, seat: Seat, on: bool) -> Reply:
    if not room.facts.has_lobby:
        return configuring.RACE_ONLY
    if room.racing:
        return Refusal("wrong_phase", "Ready marks are for between rounds.")
    seat.ready = on
    room.changed()
    return OK
