"""One player and one board after another, with pause, undo and hints."""

from typing import Literal

from minerace.protocol.requests import Create
from minerace.rooms.modes.mode import Mode
from minerace.rooms.state import Round, Run, Settings, State
from minerace.rules.board import PRESETS
from minerace.rules.modes import FACTS


class Solo(Mode):
    facts = FACTS["solo"]

    def default_settings(self, request: Create) -> Settings:
        return Settings(PRESETS["large"], no_guess=False)

    def on_leave(self, state: State) -> Literal["forfeit", "close"]:
        return "close"

    def ranked_ms(self, current: Round, run: Run) -> int:
        """Pauses count, since a player can think through them."""
        assert current.finished_at is not None and current.first_reveal_at is not None
        return current.finished_at - current.first_reveal_at
