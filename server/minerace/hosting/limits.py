"""What one connection, one address and the whole server may use. Each is an option of `minerace serve`."""

import time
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
        60, "Wrong invites, transfer codes and passwords from one address"
    )
    api_calls_per_minute: int | None = _limit(12_000, "HTTP API requests from one address")
    solver_seconds_per_minute: int | None = _limit(
        30, "Time spent on boards, hints and reviews for one address"
    )
    connections: int = _limit(20_000, "Sockets of one node", lifted=False)
    rooms: int = _limit(10_000, "Rooms in the memory of one node", lifted=False)
    hello_ms: int = _limit(10_000, "Time to send an HTTP request, and then to say hello", lifted=False)
    send_buffer_bytes: int = _limit(262_144, "Unsent bytes past which a slow reader is dropped", lifted=False)

    def lifted(self) -> "Limits":
        """Without the limits per connection and per address."""
        none: dict[str, Any] = {limit.name: None for limit in fields(self) if limit.metadata["lifted"]}
        return replace(self, **none)


class Bucket:
    """An allowance that refills steadily up to `size`. It can be overdrawn, for costs known only afterwards."""

    __slots__ = ("_at", "_level", "_per_second", "_size")

    def __init__(self, size: float, per_second: float, now: float) -> None:
        self._size = self._level = size
        self._per_second = per_second
        self._at = now

    def level(self, now: float) -> float:
        level = self._level + (now - self._at) * self._per_second
        self._level, self._at = level if level < self._size else self._size, now
        return self._level

    def take(self, cost: float, now: float) -> bool:
        if self.level(now) < cost:
            return False
        self._level -= cost
        return True

    def charge(self, cost: float, now: float) -> None:
        self._level = self.level(now) - cost


class Allowances:
    """So much a minute for each address."""

    _MOST_ADDRESSES = 100_000

    def __init__(self, per_minute: int | None) -> None:
        self._per_minute = per_minute
        self._buckets: dict[str, Bucket] = {}
        """Least recently charged first."""

    def has_some(self, address: str) -> bool:
        bucket = self._buckets.get(address)
        return bucket is None or bucket.level(time.monotonic()) >= 1

    def take(self, address: str) -> bool:
        if allowed := self.has_some(address):
            self.charge(address, 1)
        return allowed

    def charge(self, address: str, cost: float) -> None:
        size, buckets, now = self._per_minute, self._buckets, time.monotonic()
        if size is None:
            return
        while buckets:
            oldest = next(iter(buckets))
            if len(buckets) < self._MOST_ADDRESSES and buckets[oldest].level(now) < size:
                break
            del buckets[oldest]
        bucket = buckets.pop(address) if address in buckets else Bucket(size, size / 60, now)
        bucket.charge(cost, now)
        buckets[address] = bucket
