"""One player's one attempt at the day's board, which stays secret after it."""

import hashlib
from datetime import date
from typing import Literal

from msgspec.structs import fields

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Create
from minerace.protocol.text import code_from
from minerace.rooms.modes.mode import Mode
from minerace.rooms.state import Settings, State
from minerace.rules.board import Board
from minerace.rules.modes import FACTS

TIME_LIMIT_MS = 3_600_000


def why_not(request: Create) -> Refusal | None:
    for field in fields(request):
        if field.name not in ("id", "mode") and getattr(request, field.name) is not None:
            problem = f"`{field.encode_name}` cannot go with the daily board, which is the same for everyone."
            return Refusal("bad_request", problem)
    return None


def settings_for(board: Board) -> Settings:
    return Settings(
        board, no_guess=True, listed=False, spectators="off", on_mine="freeze", time_limit_ms=TIME_LIMIT_MS
    )


def new_state(day: date, board: Board, seed: str, player: str, now: int) -> State:
    """Its id follows from the day and the player, so two nodes that are asked at once make one room."""
    room_id = code_from(hashlib.sha256(f"daily room/{seed}/{player}".encode()).digest())
    return State(room_id, room_id, "daily", settings_for(board), now, next_seed=seed, day=str(day))


class Daily(Mode):
    facts = FACTS["daily"]

    def next_board(self, state: State, request: object) -> None:
        return None

    def secret_seed(self, state: State) -> str | None:
        return state.next_seed

    def next_is_known(self, state: State) -> bool:
        return False

    def on_leave(self, state: State) -> Literal["give_up"]:
        return "give_up"

    def shows_secrets(self, state: State) -> bool:
        """Once the day opens, the finished game has them."""
        return False

    def room_fields(self, state: State) -> dict[str, object]:
        return {"day": state.day}
