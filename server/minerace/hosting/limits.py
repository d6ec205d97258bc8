"""What one connection, one address and the whole server may use. Each is an option of `minerace serve`."""

from dataclasses import dataclass, field, fields, replace
from typing import Any


def _limit(default: int, meaning: str, *, lifted: bool = True) -> Any:
    return field(default=default, metadata={"meaning": meaning, "lifted": lifted})


@dataclass(frozen=True)
class Limits:
    """None is no limit. The defaults leave room for 200 people behind one address, at 30 clicks a second."""

    message_bytes: int = _limit(16_384, "Size of one request", lifted=False)
    messages_per_second: int | None = _limit(60, "Requests of one connection")
    message_burst: int | None = _limit(500, "Requests of one connection at once, as after a reconnect")
    chats_per_minute: int | None = _limit(20, "Chat lines of one connection")
    moves_per_game: int | None = _limit(64_000, "Moves in one round, shared evenly among its racers")
    connections_per_address: int | None = _limit(1000, "WebSockets from one address")
    players_per_minute: int | None = _limit(400, "New players from one address")
    rooms_per_minute: int | None = _limit(400, "New rooms from one address")
    wrong_codes_per_minute: int | None = _limit(
        60, "Wrong codes, recovery keys and passwords from one address"
    )
    api_calls_per_minute: int | None = _limit(12_000, "HTTP API requests from one address")
    solver_seconds_per_minute: int | None = _limit(
        30, "Time spent on boards, hints and reviews for one address"
    )
    replay_bytes_per_minute: int | None = _limit(500_000, "Stored bytes of replays uploaded from one address")
    stored_mb_per_week: int | None = _limit(
        500, "Players, rooms and games that one address adds to the store"
    )
    large_mb_per_hour: int | None = _limit(60, "Of those, games on boards of over 1,024 cells")
    memory_mb_per_address: int | None = _limit(128, "Rooms that one address keeps in memory")
    connections: int = _limit(20_000, "Sockets of one node", lifted=False)
    rooms: int = _limit(10_000, "Rooms in the memory of one node", lifted=False)
    hello_ms: int = _limit(10_000, "Time to send an HTTP request, and then to say hello", lifted=False)
    send_buffer_bytes: int = _limit(262_144, "Unsent bytes past which a slow reader is dropped", lifted=False)

    def lifted(self) -> "Limits":
        """Without the limits per connection and per address."""
        none: dict[str, Any] = {limit.name: None for limit in fields(self) if limit.metadata["lifted"]}
        return replace(self, **none)
