"""A room in a few fields, from its last checkpoint. Its phase may be behind."""

from minerace.rooms.modes import mode_of
from minerace.rooms.state import State
from minerace.rooms.views.public import Fields


def outline(state: State) -> Fields:
    board = state.settings.board
    return {
        "id": state.id,
        "mode": state.mode,
        "phase": "playing" if state.phase == "countdown" else state.phase,
        "round": state.round_number,
        "width": board.width,
        "height": board.height,
        "mines": board.mines,
        "preset": board.preset,
        "teams": state.settings.teams,
        "rated": False,
        "challenge": None,
        "title": state.settings.title,
        **mode_of(state).room_fields(state),
    }


def seated_players(state: State) -> list[str]:
    return [seat.player for seat in state.seats.values() if seat.player and not seat.left]


def shown_players(state: State) -> list[str]:
    """The host first."""
    if not mode_of(state).shows_players(state):
        return []
    host = None if state.host is None else state.seats[state.host].player
    return sorted(seated_players(state), key=lambda player: player != host)
