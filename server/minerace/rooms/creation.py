"""New rooms: those that a player creates, and those that the server makes for its players."""

from collections.abc import Callable
from dataclasses import dataclass

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Create, Start
from minerace.rooms import configuring, modes, rounds
from minerace.rooms.event import delays
from minerace.rooms.people import seating, teams
from minerace.rooms.play import standings
from minerace.rooms.room import Room
from minerace.rooms.state import Person, Position, State
from minerace.rules.game import Game


@dataclass(frozen=True)
class Origin:
    """What a new room takes from the world outside."""

    id: str
    now: int
    secret: Callable[[], str]


def create(
    origin: Origin, request: Create, host: Person, game: Game | None = None, position: Position | None = None
) -> Room | Refusal:
    """`game` is the one that the request names, if it exists, as `ghosts.recorded` gives it.

    `position` is the one that it names, as `positions.find` gives it.
    """
    mode = modes.requested(request)
    if request.position and not mode.facts.may_play_on:
        return Refusal("bad_request", f"`from` cannot go with a {mode.facts.name}.")
    # The invite is the id, which seats nobody, until the store issues one.
    state = State(origin.id, origin.id, request.mode, mode.default_settings(request), origin.now)
    state.next_position = position
    seating.seat_person(state, host)
    if refusal := mode.set_up(state, request, game):
        return refusal
    teams.deal(state)
    seating.note_title(state)
    seating.name_organiser(state)
    standings.name_series(state, 1)
    room = Room(state, origin.now, origin.secret, None)
    if refusal := delays.check(room, state.settings) or configuring.check_fits(room, state.settings):
        return refusal
    room.changed()
    if not mode.facts.counts_down:
        rounds.start(room, Start(request.id), origin.now)
    return room


def arrange(origin: Origin, state: State, people: list[Person]) -> Room:
    """A room whose seats are kept for these people."""
    for person in people:
        seating.seat_person(state, person)
    room = Room(state, origin.now, origin.secret, None)
    room.changed()
    return room
