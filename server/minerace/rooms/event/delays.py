"""Head starts: how much later than the start each seat's board opens."""

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Handicap
from minerace.protocol.wire import OK, Reply
from minerace.rooms.event import form
from minerace.rooms.room import Room
from minerace.rooms.state import Round, Seat, Settings


def set_by_host(room: Room, request: Handicap) -> Reply:
    state = room.state
    seat = state.seats.get(request.seat)
    if "handicaps" not in room.facts.settings:
        return Refusal("bad_request", f"`handicap` cannot go with a {room.facts.name.replace('_', ' ')}.")
    if room.mode.teams(state.settings):
        return _shared("`handicap`", state.settings)
    if seat is None or seat.left:
        return Refusal("bad_request", f"`seat`: nobody sits in seat {request.seat}.")
    if request.delay_ms >= state.settings.time_limit_ms:
        return _too_long(request.delay_ms, state.settings)
    if room.racing:
        return Refusal("wrong_phase", "A delay can only change between rounds.")
    seat.delay_ms = request.delay_ms
    room.changed()
    return OK


def check(room: Room, new: Settings) -> Refusal | None:
    """Why the room cannot have these settings beside its delays."""
    kept = room.present_seats() if new.handicaps == room.state.settings.handicaps else []
    longest_ms = max((seat.delay_ms or 0 for seat in kept), default=0)
    if room.mode.teams(new) and (longest_ms or new.handicaps == "auto"):
        return _shared("A `handicap` of `delay_ms`" if longest_ms else "`handicaps`", new)
    return _too_long(longest_ms, new) if longest_ms >= new.time_limit_ms else None


def forget(room: Room) -> None:
    for seat in room.state.seats.values():
        seat.delay_ms = None
    for kept in room.state.form.values():
        kept.delay_ms = None


def of(room: Room, rules: Settings, racers: list[Seat]) -> dict[int, int]:
    """By seat, for those of the racers who would wait."""
    found = form.delays(room, rules, racers) if rules.handicaps == "auto" else {}
    found |= {seat.number: seat.delay_ms for seat in racers if seat.delay_ms is not None}
    return {number: delay_ms for number, delay_ms in found.items() if delay_ms}


def shown(room: Room) -> dict[int, int]:
    """Those of the round that runs, or else of the next as far as its racers are known."""
    rules, seats = room.state.settings, room.state.seats.values()
    by_host = {seat.number: seat.delay_ms for seat in seats if seat.delay_ms}
    if room.racing:
        return by_host | room.round.delays
    if rules.handicaps == "off":
        return by_host
    return by_host | of(room, rules, room.racers(room.state.at))


def impose(room: Room, rules: Settings, racers: list[Seat], new: Round) -> None:
    new.delays = of(room, rules, racers)
    if rules.handicaps == "auto":
        forget(room)
    for number, delay_ms in new.delays.items():
        run = new.runs[number]
        run.status = "delayed"
        run.plan = [move._replace(ms=move.ms + delay_ms) for move in run.plan]


def _shared(what: str, rules: Settings) -> Refusal:
    other = "`teams`" if rules.teams else "`coop`"
    return Refusal("bad_request", f"{what} cannot go with {other}: a shared board opens for all at once.")


def _too_long(delay_ms: int, rules: Settings) -> Refusal:
    return Refusal(
        "bad_request",
        f"A `delay_ms` of {delay_ms} cannot go with a `time_limit_ms` of {rules.time_limit_ms}.",
    )
