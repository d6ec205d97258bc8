"""New rooms: those that a player creates, challenges, and rated duels."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import MAX_TIME_LIMIT_MS, Create, Start
from minerace.rooms import rounds, seating, settings
from minerace.rooms.room import Room
from minerace.rooms.state import Challenge, Person, Placement, Settings, State
from minerace.rules.board import PRESETS, Board
from minerace.rules.game import Game, GameSeat, Mode, play_back
from minerace.rules.minefield import COVERED, Minefield, Move

_DUEL_COUNTDOWN_MS = 5000


@dataclass(frozen=True)
class Origin:
    """What a new room takes from the world outside."""

    id: str
    now: int
    secret: Callable[[], str]

    def room(self, mode: Mode, rules: Settings) -> Room:
        """Its invite is its id, which seats nobody, until the store issues it one."""
        return Room(State(self.id, self.id, mode, rules, self.now), self.now, self.secret, None)


def create(origin: Origin, request: Create, host: Person, challenged: Game | None = None) -> Room | Refusal:
    """`challenged` is the game that `request.challenge` names, if it exists."""
    if request.challenge:
        return _challenge(origin, request, host, challenged, request.challenge.seat)
    if request.board is None and request.layout is None:
        return Refusal("bad_request", "Give a `board` or a `layout`.")
    if request.mode == "solo" and (name := settings.first_given(request, settings.RACE_ONLY)):
        return Refusal("bad_request", f"`{name}` is for races only.")
    result = settings.read(
        request, Settings(PRESETS["large"], request.mode == "race" and request.layout is None)
    )
    if isinstance(result, Refusal):
        return result
    rules, layout = result
    room = origin.room(request.mode, rules)
    room.state.next_seed = request.seed or None
    room.state.next_placement = Placement.of(layout) if layout else None
    seating.seat_person(room, host, origin.now)
    if room.solo:
        rounds.start(room, Start(request.id), origin.now)
    return room


def duel(origin: Origin, board: Board, people: list[Person]) -> Room:
    room = origin.room(
        "race", Settings(board, no_guess=True, spectators="fair", countdown_ms=_DUEL_COUNTDOWN_MS)
    )
    room.state.rated = True
    for person in people:
        seating.seat_person(room, person, origin.now)
    return room


def _challenge(
    origin: Origin, request: Create, host: Person, game: Game | None, number: int
) -> Room | Refusal:
    if request.mode != "race":
        return Refusal("bad_request", "`mode` must be `race` for a challenge.")
    if name := settings.first_given(request, settings.FIXED_BY_CHALLENGE):
        return Refusal("bad_request", f"`{name}` cannot go with `challenge`.")
    if game is None:
        return Refusal("unknown_room", "There is no game with that id. It may have expired.")
    rival = game.seat(number)
    if rival is None or rival.status != "won":
        return Refusal("bad_request", "`challenge`: only a seat that cleared its board can be challenged.")
    base = Settings(game.board, no_guess=False, on_mine=game.on_mine)
    base = replace(base, time_limit_ms=min(MAX_TIME_LIMIT_MS, max(base.time_limit_ms, 3 * rival.time_ms)))
    result = settings.read(request, base)
    if isinstance(result, Refusal):
        return result
    room = origin.room("race", result[0])
    opening, *rest = _ghost_moves(game, rival)
    room.state.challenge = Challenge(game.id, number, Placement(opening.cell, game.layout), rest)
    seating.seat_person(room, host, origin.now)
    ghost = seating.add_seat(room, rival.name)
    ghost.ghost, ghost.ghost_of = True, rival.player or rival.ghost_of
    return room


def _ghost_moves(game: Game, rival: GameSeat) -> list[Move]:
    """The rival's run as a race can play it, the opening first."""
    moves = game.standing_moves(rival)
    if moves[0].kind == "reveal":
        return moves
    # A race has no flags before the opening, and they can change what a later chord does. Reveals of
    # the cells that each move opened give the same progress at the same times, whatever came before.
    layout = game.final_layout()
    original, ghost = Minefield(game.board, [layout]), Minefield(game.board, [layout])
    return [
        Move(move.ms, "reveal", cell)
        for move, changes in play_back(original, moves)
        for cell, value in changes
        if value < COVERED and ghost.play("reveal", cell)
    ]
