"""Allowances that refill with time."""

import time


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
    """So much a minute, or in another period, for each address."""

    _MOST_ADDRESSES = 100_000

    def __init__(self, per_minute: float | None, period_s: float = 60) -> None:
        self._size = per_minute
        self._period_s = period_s
        self._buckets: dict[str, Bucket] = {}
        """Least recently charged first."""

    def has_some(self, address: str, overdraft: float = 0) -> bool:
        """`overdraft` is a part of the whole allowance."""
        bucket = self._buckets.get(address)
        return bucket is None or bucket.level(time.monotonic()) >= 1 - overdraft * (self._size or 0)

    def take(self, address: str) -> bool:
        if allowed := self.has_some(address):
            self.charge(address, 1)
        return allowed

    def charge(self, address: str, cost: float) -> None:
        size, buckets, now = self._size, self._buckets, time.monotonic()
        if size is None:
            return
        while buckets:
            oldest = next(iter(buckets))
            if len(buckets) < self._MOST_ADDRESSES and buckets[oldest].level(now) < size:
                break
            del buckets[oldest]
        bucket = buckets.pop(address) if address in buckets else Bucket(size, size / self._period_s, now)
        bucket.charge(cost, now)
        buckets[address] = bucket
