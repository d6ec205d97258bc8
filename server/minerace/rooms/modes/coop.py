"""Everyone clears one board together, and may join it while it runs."""

from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Create, SetsRoom
from minerace.rooms.modes.mode import Mode
from minerace.rooms.state import Settings
from minerace.rules.modes import FACTS

TIME_LIMIT_MS = 7_200_000
"""A few friends need about an hour for the largest board."""


class Coop(Mode):
    facts = FACTS["coop"]

    def default_settings(self, request: Create) -> Settings:
        return replace(super().default_settings(request), on_mine="freeze", time_limit_ms=TIME_LIMIT_MS)

    def refuse_values(self, request: SetsRoom) -> Refusal | None:
        needs_rivals = {
            "teams": request.teams,
            "series": request.series and request.series.kind != "none",
            "auto_start_ms": request.auto_start_ms,
        }
        for name, given in needs_rivals.items():
            if given:
                return Refusal("bad_request", f"`{name}` cannot go with `coop`, where all are on one side.")
        return None

    def teams(self, rules: Settings) -> int:
        return 1
