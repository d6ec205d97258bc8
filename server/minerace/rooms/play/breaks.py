"""The time between a series' rounds: when the next begins by itself, and holding that."""

from minerace.rooms.state import State


def begin(state: State, at: int, *, anyone_moved: bool = True) -> None:
    """After a round that nobody played there is no next, or idle tabs would be dealt boards for ever."""
    wait_ms = state.settings.auto_start_ms
    due = wait_ms > 0 and state.series_played > 0 and not state.series_over
    state.held |= due and not anyone_moved
    state.next_round_at = at + wait_ms if due and not state.held else None


def hold(state: State) -> None:
    state.held, state.next_round_at = True, None


def end(state: State) -> None:
    state.held, state.next_round_at = False, None
