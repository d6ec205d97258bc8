"""The answers that wait in memory for slow readers, bounded per address and in all."""

import asyncio
from collections import Counter

from minerace.runtime import metrics

_BYTES_PER_ADDRESS = 32 * 2**20
_BYTES_IN_ALL = 128 * 2**20


class Downloads:
    """Past a bound the longest stalled is cut off. Refusing newcomers would let slow readers shut out the rest."""

    def __init__(
        self, bytes_per_address: int = _BYTES_PER_ADDRESS, bytes_in_all: int = _BYTES_IN_ALL
    ) -> None:
        self._bytes_per_address = bytes_per_address
        self._bytes_in_all = bytes_in_all
        self._stalled: dict[asyncio.WriteTransport, tuple[str, int]] = {}
        """Each one's address and size, oldest first."""
        self._held: Counter[str] = Counter()
        self._total = 0

    def stalled(self, transport: asyncio.WriteTransport, address: str, size: int) -> None:
        """One answer by itself may be of any size."""
        while self._held[address] and self._held[address] + size > self._bytes_per_address:
            self._cut(next(other for other, (owner, _) in self._stalled.items() if owner == address))
        while self._total and self._total + size > self._bytes_in_all:
            self._cut(next(iter(self._stalled)))
        self._stalled[transport] = address, size
        self._held[address] += size
        self._total += size

    def ended(self, transport: asyncio.WriteTransport) -> None:
        if transport in self._stalled:
            address, size = self._stalled.pop(transport)
            self._total -= size
            self._held[address] -= size
            if not self._held[address]:
                del self._held[address]

    def _cut(self, transport: asyncio.WriteTransport) -> None:
        metrics.DROPS.labels("slow_reader").inc()
        self.ended(transport)
        transport.abort()
