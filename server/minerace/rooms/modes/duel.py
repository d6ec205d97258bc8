"""A rated race of two from quick match: one round, no host, and lost by walking away."""

from collections.abc import Mapping

from minerace.rooms.modes.mode import Mode, Step
from minerace.rooms.state import AWAY_MS, Ended, Round, Settings, State
from minerace.rules.board import Board
from minerace.rules.modes import FACTS

NO_SHOW_MS = 10_000
_COUNTDOWN_MS = 5000


def new_state(room_id: str, board: Board, now: int) -> State:
    rules = Settings(board, no_guess=True, spectators="fair", countdown_ms=_COUNTDOWN_MS)
    return State(room_id, room_id, "race", rules, now, rated=True)


class Duel(Mode):
    facts = FACTS["duel"]

    def why_over(self, state: State, current: Round) -> Ended | None:
        if any(run.walked_at is not None for run in current.runs.values()):
            return "forfeit"
        return super().why_over(state, current)

    def shows_players(self, state: State) -> bool:
        """Not before the duel counts, or a strong rival could be dodged for free."""
        return state.round is not None

    def next_step(self, state: State, away_since: Mapping[int, int]) -> Step | None:
        """It starts when both have come, is called off if one does not, and is lost by staying away."""
        if state.round is not None:
            racing = {seat: since for seat, since in away_since.items() if state.round.runs[seat].can_move}
            if not racing:
                return None
            first = min(racing.values())
            return Step(first + AWAY_MS, "forfeit", tuple(seat for seat in racing if racing[seat] == first))
        if len(state.seats) < self.facts.seats:
            return Step(state.at, "call_off")
        if away_since:
            return Step(min(away_since.values()) + NO_SHOW_MS, "call_off")
        return Step(state.at, "start")

    def room_fields(self, state: State) -> dict[str, object]:
        return {"rated": True}
