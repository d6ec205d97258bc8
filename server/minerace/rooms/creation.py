"""New rooms: those that a player creates, and those that the server makes for its players."""

from collections.abc import Callable
from dataclasses import dataclass

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Create, Start
from minerace.rooms import modes, rounds, seating
from minerace.rooms.room import Room
from minerace.rooms.state import Person, State
from minerace.rules.game import Game


@dataclass(frozen=True)
class Origin:
    """What a new room takes from the world outside."""

    id: str
    now: int
    secret: Callable[[], str]


def create(origin: Origin, request: Create, host: Person, game: Game | None = None) -> Room | Refusal:
    """`game` is the one that the request names, if it exists, as `challenge.recorded` gives it."""
    mode = modes.requested(request)
    # The invite is the id, which seats nobody, until the store issues one.
    state = State(origin.id, origin.id, request.mode, mode.default_settings(request), origin.now)
    seating.seat_person(state, host)
    if refusal := mode.set_up(state, request, game):
        return refusal
    room = Room(state, origin.now, origin.secret, None)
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
