"""One player and one board after another, with pause, undo and hints."""

from typing import Literal

from msgspec.structs import asdict, replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Create
from minerace.rooms import settings
from minerace.rooms.modes.mode import Mode
from minerace.rooms.state import Round, Run, Settings, State
from minerace.rules.board import PRESETS
from minerace.rules.game import Game
from minerace.rules.modes import BOARD_SETTINGS, FACTS


class Solo(Mode):
    facts = FACTS["solo"]

    def default_settings(self, request: Create) -> Settings:
        return Settings(PRESETS["large"], no_guess=False)

    def set_up(self, state: State, request: Create, game: Game | None) -> Refusal | None:
        if (position := state.next_position) is None:
            return super().set_up(state, request, game)
        if name := settings.first_not_taken(request, self.facts) or settings.first_given(
            request, BOARD_SETTINGS
        ):
            return Refusal("bad_request", f"`{name}` cannot go with `from`.")
        result = settings.read(request, replace(state.settings, board=position.board))
        if isinstance(result, Refusal):
            return result
        state.settings, state.next_placement = result[0], position.placement
        return None

    def prepare_round(self, state: State, new: Round) -> None:
        new.instant = state.settings.instant
        new.position = state.round.position if new.retry and state.round else state.next_position

    def apply_settings(self, state: State) -> None:
        """Mines that have been sent cannot be taken back, and a finished game is already stored."""
        if (current := state.round) and state.phase != "finished":
            current.instant = state.settings.instant or (current.instant and bool(current.placements))

    def on_leave(self, state: State) -> Literal["forfeit", "close"]:
        return "close"

    def ranked_ms(self, current: Round, run: Run) -> int:
        """Pauses count, since a player can think through them."""
        assert current.finished_at is not None and current.first_reveal_at is not None
        return current.finished_at - current.first_reveal_at

    def shows_own_layout(self, state: State) -> bool:
        return state.round is not None and state.round.instant

    def room_fields(self, state: State) -> dict[str, object]:
        if (current := state.round) is None:
            return {}
        return {
            "known": current.known or current.instant,
            "chosen": current.known,
            "instant": current.instant,
            "next_instant": state.settings.instant,
            "from": current.position and asdict(current.position.source),
        }
