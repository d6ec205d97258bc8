"""Notices a link that has gone silent, and lets a slow one be."""

import asyncio
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

_TICK_S = 0.25
_IDLE_S = 1.0
_LEAST_PATIENCE_S, _MOST_PATIENCE_S = 2.5, 20.0
_ROUND_TRIPS = 3
_SLOWEST_BYTES_PER_S = 2000


class WatchedSocket(ClientConnection):
    """Any byte is a sign of life, since a pong may be stuck behind a long snapshot."""

    quiet_s = 0.0
    sent_bytes = 0
    """Since the last sign of life. A ping has to wait behind them."""

    def data_received(self, data: bytes) -> None:
        self.quiet_s, self.sent_bytes = 0.0, 0
        super().data_received(data)

    async def drop_when_silent(self, handshake_s: float) -> None:
        pong = None
        with suppress(ConnectionClosed):
            while self.quiet_s < _IDLE_S + self._patience_s(self.latency or handshake_s):
                # Ticks are counted, not timed: while this process stood still, it could not have heard.
                await asyncio.sleep(_TICK_S)
                self.quiet_s += _TICK_S
                if self.quiet_s >= _IDLE_S and (pong is None or pong.done()):
                    pong = asyncio.ensure_future(await self.ping())
            self.transport.abort()

    def _patience_s(self, round_trip_s: float) -> float:
        sending_s = self.sent_bytes / _SLOWEST_BYTES_PER_S
        return min(max(_LEAST_PATIENCE_S, _ROUND_TRIPS * round_trip_s) + sending_s, _MOST_PATIENCE_S)
