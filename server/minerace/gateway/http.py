"""One connection while it speaks HTTP: GET and HEAD, one request at a time, kept alive."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, Protocol, cast

from websockets.exceptions import WebSocketException
from websockets.http11 import Request as RawRequest
from websockets.streams import StreamReader

from minerace.gateway.web import Problem, Response

log = logging.getLogger(__name__)

_HEAD_BYTES = 32_768
_END_OF_HEAD = b"\r\n\r\n"
_DOWNLOAD_S = 60.0

Step = Callable[[], Coroutine[Any, Any, None] | None]
"""Does what it can at once, and returns the rest."""


class Front(Protocol):
    """What a connection needs of the server."""

    request_time_s: float

    def connected(self, transport: asyncio.Transport, peer: str) -> bool: ...

    def disconnected(self, transport: asyncio.Transport, peer: str) -> None: ...

    def in_turn(self, step: Step) -> None: ...

    def upgrade(self, transport: asyncio.Transport, peer: str, raw: RawRequest) -> Response | None:
        """Take the connection over as a WebSocket, or say why not."""

    async def respond(self, peer: str, raw: RawRequest) -> Response: ...


class HttpConnection(asyncio.Protocol):
    def __init__(self, front: Front) -> None:
        self._front = front
        self._buffer = b""
        self._busy = False
        self._counted = False
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer = str((transport.get_extra_info("peername") or [""])[0])
        self._counted = self._front.connected(self._transport, self._peer)
        if self._counted:
            self._allow(self._front.request_time_s)
        else:
            self._refuse(503, "rate_limited", "The server has as many connections as it allows.")

    def connection_lost(self, error: Exception | None) -> None:
        self._allow(None)
        if self._counted:
            self._front.disconnected(self._transport, self._peer)

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        if len(self._buffer) > _HEAD_BYTES:
            self._refuse(431, "bad_request", "The request is too long.")
        elif not self._busy and _END_OF_HEAD in self._buffer:
            self._busy = True
            self._front.in_turn(self._take_request)

    def eof_received(self) -> bool:
        return self._busy  # A client may close its sending half and still want the answer.

    def _take_request(self) -> Coroutine[Any, Any, None] | None:
        if self._transport.is_closing():
            return None
        head, _, self._buffer = self._buffer.partition(_END_OF_HEAD)
        raw = _parse(head + _END_OF_HEAD)
        self._allow(None)
        if raw is None:
            self._refuse(400, "bad_request", "Send a GET or HEAD request without a body.")
        elif raw.method not in ("GET", "HEAD"):
            self._refuse(405, "bad_request", "Only GET and HEAD are served.", {"Allow": "GET, HEAD"})
        elif "websocket" not in "".join(raw.headers.get_all("Upgrade")).lower():
            return self._answer(raw)
        elif refusal := self._front.upgrade(self._transport, self._peer, raw):
            self._send(refusal.serialize(), last=True)
        elif self._buffer:
            cast(asyncio.Protocol, self._transport.get_protocol()).data_received(self._buffer)
        return None

    async def _answer(self, raw: RawRequest) -> None:
        try:
            response = await self._front.respond(self._peer, raw)
        except Exception:
            log.exception("A request failed")  # Without its path, which can hold an invite.
            response = Problem(500, "internal", "The server failed. Its log says why.").response
        # A client that asks on without reading must not make us buffer without end.
        last = (
            bool(self._buffer) or raw.protocol != "HTTP/1.1" or "close" in raw.headers.get_all("Connection")
        )
        last = last or self._transport.get_write_buffer_size() > 0
        takes_gzip = "gzip" in "".join(raw.headers.get_all("Accept-Encoding"))
        self._send(response.serialize(head_only=raw.method == "HEAD", takes_gzip=takes_gzip, last=last), last)

    def _refuse(self, status: int, code: str, message: str, headers: dict[str, str] | None = None) -> None:
        self._send(Problem(status, code, message, headers).response.serialize(), last=True)

    def _send(self, data: bytes, last: bool) -> None:
        if self._transport.is_closing():
            return
        self._transport.write(data)
        self._busy = last
        self._allow(_DOWNLOAD_S)
        if last:
            self._transport.close()

    def _allow(self, seconds: float | None) -> None:
        """Drop the connection after this long, unless told again."""
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._transport.abort)


def _parse(head: bytes) -> RawRequest | None:
    reader = StreamReader()
    reader.feed_data(head)
    reader.feed_eof()
    try:
        next(RawRequest.parse(reader.read_line))
    except StopIteration as done:
        request: RawRequest = done.value
        return request
    except (ValueError, EOFError, NotImplementedError, WebSocketException):
        pass
    return None
