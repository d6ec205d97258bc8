"""A rated race of two from quick match: one round, no host, and lost by walking away."""

from collections.abc import Mapping

from minerace.rooms.modes.mode import Mode, Step
from minerace.rooms.state import AWAY_MS, Settings, State
from minerace.rules.board import Board
from minerace.rules.modes import FACTS

NO_SHOW_MS = 10_000
_COUNTDOWN_MS = 5000


def new_state(room_id: str, board: Board, now: int) -> State:
    rules = Settings(board, no_guess=True, spectators="fair", countdown_ms=_COUNTDOWN_MS)
    return State(room_id, room_id, "race", rules, now, rated=True)


class Duel(Mode):
    facts = FACTS["duel"]

    def next_step(self, state: State, away_since: Mapping[int, int]) -> Step | None:
        """It starts when both have come, is called off if one does not, and is lost by staying away."""
        if state.round is not None:
            runs = state.round.runs
            forfeits = [
                Step(since + AWAY_MS, "forfeit", seat)
                for seat, since in away_since.items()
                if runs[seat].can_move
            ]
            return min(forfeits, default=None)
        if len(state.seats) < self.facts.seats:
            return Step(state.at, "call_off")
        if away_since:
            return Step(min(away_since.values()) + NO_SHOW_MS, "call_off")
        return Step(state.at, "start")

    def room_fields(self, state: State) -> dict[str, object]:
        return {"rated": True}
