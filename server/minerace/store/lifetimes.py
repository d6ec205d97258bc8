"""How long the store keeps what nobody touches."""

from dataclasses import dataclass

DAY_MS = 86_400_000


@dataclass(frozen=True)
class Lifetimes:
    race_room_ms: int = DAY_MS
    solo_room_ms: int = 30 * DAY_MS
    titled_room_ms: int = 90 * DAY_MS
    replay_ms: int = 30 * DAY_MS
    results_ms: int = 365 * DAY_MS
    """The results of a series or a tournament."""
    visitor_ms: int = 30 * DAY_MS
    """A player who never finished a game."""
