"""Changing a room's settings."""

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Configure
from minerace.protocol.wire import OK, Reply
from minerace.rooms import settings
from minerace.rooms.event import delays
from minerace.rooms.people import seating, teams
from minerace.rooms.play import breaks, standings
from minerace.rooms.room import Room, most_boards
from minerace.rooms.state import Placement, Settings
from minerace.rules.modes import SETTINGS

RACE_ONLY = Refusal("not_allowed", "That is for races only.")
_BETWEEN_ROUNDS = [name for name in SETTINGS if name not in ("listed", "locked")]


def check_fits(room: Room, rules: Settings) -> Refusal | None:
    seats, most, boards = room.present_seats(), room.capacity(rules), most_boards(rules)
    computers = sum(seat.level is not None for seat in seats)
    if len(seats) > most:
        without = " without `teams`" if room.state.settings.teams else ""
        problem = f"{most} racers{without}, and {len(seats)} are here"
    elif rules.teams > boards:
        problem = f"{boards} `teams`, not {rules.teams}"
    elif computers > boards:
        problem = f"{boards} computer racers, and {computers} are here"
    else:
        return None
    return Refusal("bad_request", f"`board`: one of this size has room for {problem}.")


def configure(room: Room, request: Configure, now: int) -> Reply:
    state = room.state
    facts = room.facts
    if request.instant is not None and "instant" not in facts.settings:
        return Refusal("bad_request", "`instant` is for solo games only.")
    if not facts.has_lobby and not settings.first_given(request, facts.settings):
        return RACE_ONLY
    if room.racing and (name := settings.first_given(request, _BETWEEN_ROUNDS)):
        return Refusal("wrong_phase", f"`{name}` can only change between rounds.")
    if name := settings.first_not_taken(request, facts) or settings.first_given(request, facts.fixed):
        return Refusal("not_allowed", f"`{name}` cannot change in a {facts.name.replace('_', ' ')}.")
    result = room.mode.refuse_values(request) or settings.read(request, state.settings)
    if isinstance(result, Refusal):
        return result
    new, layout = result
    if refusal := seating.check_title(state, new) or delays.check(room, new) or check_fits(room, new):
        return refusal
    old, state.settings = state.settings, new
    if layout or request.seed is not None:
        state.next_seed = request.seed or None
        state.next_placement = Placement.of(layout) if layout else None
    elif new.board != old.board:
        state.next_placement = None
    if (new.series, new.teams) != (old.series, old.teams):
        standings.reset_series(room)
        seating.forget_leavers(room)
    if new.auto_start_ms != old.auto_start_ms:
        breaks.begin(state, now)
    if new.handicaps != old.handicaps:
        delays.forget(room)
    if new.title != old.title:
        seating.note_title(state)
    seating.name_organiser(state)
    if facts.has_lobby and _rules_of_play(new) != _rules_of_play(old):
        seating.clear_round(room)
    if new.teams != old.teams:
        teams.deal(state)
    room.mode.apply_settings(state)
    room.changed()
    return OK


def _rules_of_play(rules: Settings) -> tuple[object, ...]:
    """A finished round on show would be misdescribed if one of these changed under it."""
    return rules.board, rules.no_guess, rules.on_mine, rules.spectators, rules.teams
