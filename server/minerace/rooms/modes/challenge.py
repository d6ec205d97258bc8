"""A race against the recording of a finished game's winner, on that game's board."""

from functools import lru_cache

from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import MAX_TIME_LIMIT_MS, Create, Start
from minerace.rooms import settings
from minerace.rooms.modes.mode import Mode
from minerace.rooms.state import Ended, Placement, Recording, Round, Seat, Settings, State
from minerace.rules.game import Game, GameSeat, play_back
from minerace.rules.layout import Layout
from minerace.rules.minefield import COVERED, Move
from minerace.rules.modes import FACTS

_MOVES_PER_CELL = 2
"""More than anyone needs. It bounds what a recording costs to store and to play."""
_QUICK_BYTES = 100_000


class Challenge(Mode):
    facts = FACTS["challenge"]

    def set_up(self, state: State, request: Create, game: Game | None) -> Refusal | None:
        assert request.challenge is not None
        if request.mode != "race":
            return Refusal("bad_request", "`mode` must be `race` for a challenge.")
        if name := settings.first_not_taken(request, self.facts):
            return Refusal("bad_request", f"`{name}` cannot go with `challenge`.")
        if game is None:
            return Refusal("unknown_room", "There is no game with that id. It may have expired.")
        rival = game.seat(request.challenge.seat)
        if rival is None or rival.status != "won":
            return Refusal(
                "bad_request", "`challenge`: only a seat that cleared its board can be challenged."
            )
        base = Settings(game.board, no_guess=False, on_mine=game.on_mine)
        base = replace(base, time_limit_ms=min(MAX_TIME_LIMIT_MS, max(base.time_limit_ms, 3 * rival.time_ms)))
        result = settings.read(request, base)
        if isinstance(result, Refusal):
            return result
        state.settings = result[0]
        opening, *rest = rival.moves
        state.challenge = Recording(game.id, rival.seat, Placement(opening.cell, game.layout), rest)
        ghost = state.add_seat(rival.name)
        ghost.ghost, ghost.ghost_of = True, rival.player or rival.ghost_of
        return None

    def next_board(self, state: State, request: Start) -> str | Layout | Refusal | None:
        if request.layout is not None or request.seed:
            return Refusal("not_allowed", "The board of a challenge cannot change.")
        return _recording(state).placement.on(state.settings.board)

    def next_is_known(self, state: State) -> bool:
        return True

    def recorded_moves(self, state: State, seat: Seat) -> list[Move]:
        return _recording(state).moves if seat.ghost else []

    def cutoff_ms(self, state: State, cleared_by: Seat) -> int | None:
        """A challenger may take as long as they like over a recorded run."""
        return None if cleared_by.ghost else super().cutoff_ms(state, cleared_by)

    def why_over(self, state: State, current: Round) -> Ended | None:
        racing = (state.seats[number] for number, run in current.runs.items() if run.can_move)
        return "done" if all(seat.ghost for seat in racing) else None

    def room_fields(self, state: State) -> dict[str, object]:
        recording = _recording(state)
        return {"challenge": {"game": recording.game, "seat": recording.seat}}


@lru_cache(maxsize=2)  # Many people follow one link at once.
def recorded(stored: bytes, seat: int) -> Game | None:
    """A stored game as `set_up` takes it: with only that seat, and its moves as a race can play them.

    This plays the game back, so it runs in a worker.
    """
    try:
        game = msgpack.decode(stored, type=Game)
    except DecodeError:
        return None
    if rival := game.seat(seat):
        rival.moves = _ghost_moves(game, rival) if rival.status == "won" else []
    return replace(game, seats=[rival] if rival else [], earlier_layouts=[])


class _Size(Struct):
    width: int
    height: int


def is_quick(stored: bytes, most_cells: int) -> bool:
    """Whether `recorded` takes no longer than making a preset's board."""
    try:
        size = msgpack.decode(stored, type=_Size) if len(stored) < _QUICK_BYTES else None
    except DecodeError:
        return True
    return size is not None and size.width * size.height <= most_cells


def _recording(state: State) -> Recording:
    assert state.challenge is not None
    return state.challenge


def _ghost_moves(game: Game, rival: GameSeat) -> list[Move]:
    """The rival's run as a race can play it, the opening first."""
    moves = game.standing_moves(rival)
    short = len(moves) <= _MOVES_PER_CELL * game.board.cells
    if short and moves[0].kind == "reveal" and not (game.facts.imported and _has_extra_flags(game, moves)):
        return moves
    # A race has no flags before the opening, nor more than mines, and they can change what a later chord
    # does. Reveals of the cells that each move opened give the same progress at the same times.
    original, ghost = game.final_minefield(), game.final_minefield()
    return [
        Move(move.ms, "reveal", cell)
        for move, changes in play_back(original, moves)
        for cell, value in changes
        if value < COVERED and ghost.play("reveal", cell)
    ]


def _has_extra_flags(game: Game, moves: list[Move]) -> bool:
    field = game.final_minefield()
    return any(field.flags_left < 0 for _ in play_back(field, moves))
