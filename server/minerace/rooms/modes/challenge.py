"""A race against the recording of a run in a finished game, on that game's board."""

from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import MAX_TIME_LIMIT_MS, Create, Start
from minerace.protocol.text import clean_code
from minerace.rooms import settings
from minerace.rooms.ghosts import NO_GAME, why_not_raced
from minerace.rooms.modes.mode import Claim, Mode
from minerace.rooms.state import Ended, Placement, Recording, Round, Seat, Settings, State
from minerace.rules.game import Game, GameSeat
from minerace.rules.layout import Layout
from minerace.rules.minefield import Move
from minerace.rules.modes import FACTS

_PRIVATE: dict[str, object] = {"listed": False, "spectators": "off", "locked": True}


class Challenge(Mode):
    facts = FACTS["challenge"]

    def set_up(self, state: State, request: Create, game: Game | None) -> Refusal | None:
        """`game` has only the seat that is challenged, as `ghosts.recorded` gives it."""
        if request.mode != "race":
            return Refusal("bad_request", "`mode` must be `race` for a challenge.")
        if refusal := self._refuse_settings(request):
            return refusal
        if game is None:
            return NO_GAME
        if refusal := why_not_raced(game):
            return refusal
        rival = next(iter(game.seats), None)
        if rival is None or not self._may_race(rival):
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

    def _refuse_settings(self, request: Create) -> Refusal | None:
        name = settings.first_not_taken(request, self.facts)
        return Refusal("bad_request", f"`{name}` cannot go with `challenge`.") if name else None

    def _may_race(self, rival: GameSeat) -> bool:
        return rival.status == "won"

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


class SentChallenge(Challenge):
    """One that a player sent by its code, from a win or a loss. The taker's first round counts.

    The taker is alone in the room and unwatched: whoever saw the board might yet take the challenge.
    """

    facts = FACTS["sent_challenge"]

    def _refuse_settings(self, request: Create) -> Refusal | None:
        asked = {name: None for name, value in _PRIVATE.items() if getattr(request, name) == value}
        return super()._refuse_settings(replace(request, **asked))

    def _may_race(self, rival: GameSeat) -> bool:
        return bool(rival.moves)

    def set_up(self, state: State, request: Create, game: Game | None) -> Refusal | None:
        if refusal := super().set_up(state, request, game):
            return refusal
        assert request.challenge is not None and request.challenge.code is not None
        state.settings = replace(state.settings, **_PRIVATE)
        _recording(state).code = clean_code(request.challenge.code)
        return None

    def claim(self, state: State) -> Claim | None:
        code, taker = _recording(state).code, state.seats.get(0)
        return Claim(code, taker.player, state.id) if code and taker and taker.player else None

    def room_fields(self, state: State) -> dict[str, object]:
        """The game's id leads to its mines."""
        recording = _recording(state)
        has_played = state.phase == "finished" or state.round_number > 1
        run = {"game": recording.game, "seat": recording.seat} if has_played else {"game": None, "seat": None}
        return {"challenge": {"code": recording.code, **run}}


def _recording(state: State) -> Recording:
    assert state.challenge is not None
    return state.challenge
