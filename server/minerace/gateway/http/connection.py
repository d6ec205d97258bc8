"""One connection while it speaks HTTP: uvicorn's, with the limits that uvicorn leaves to a proxy in front of it."""

import asyncio
from typing import Any, Protocol, cast

import httptools
from starlette.requests import HTTPConnection
from starlette.types import Message, Receive, Scope, Send
from uvicorn import Config
from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol
from uvicorn.server import ServerState

from minerace.gateway.http.downloads import Downloads
from minerace.gateway.http.pacing import Pacer
from minerace.gateway.http.responses import Problem
from minerace.gateway.http.uploads import SKIPPED_BYTES, UPLOAD_PATH, UPLOAD_S
from minerace.hosting.limits import Limits

_HEAD_BYTES = 32_768
_DOWNLOAD_S = 60.0
"""To read an answer, and to begin the next request."""


class Front(Protocol):
    """What a connection needs of the server."""

    limits: Limits
    pacer: Pacer
    downloads: Downloads

    def connected(self, transport: asyncio.Transport, peer: str) -> bool: ...

    def disconnected(self, transport: asyncio.Transport, peer: str) -> None: ...

    def locate(self, scope: Scope) -> None:
        """Take the base path off the request's path, and put the caller's address in its state."""

    def upgrade(self, transport: asyncio.Transport, peer: str, request: HTTPConnection) -> None:
        """Take the connection over as a WebSocket, or raise a `Problem`."""


class HttpConnection(HttpToolsProtocol):
    def __init__(self, config: Config, state: ServerState, front: Front) -> None:
        super().__init__(config, state, {})
        self.app = self._answer
        self._front = front
        self._counted = False
        self._timer: asyncio.TimerHandle | None = None
        self._unread = b""
        self._request_bytes = 0
        self._body_bytes: int | None = None
        """None until the request's head is whole."""
        self._is_upload = False
        self._answer_bytes = 0
        self._address = ""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        # uvicorn's own asks for the transport's socket object, which a WebSocket would then carry for life.
        self.connections.add(self)
        self.transport, self.flow, self.scheme = transport, FlowControl(transport), "http"
        self.client = (transport.get_extra_info("peername") or ("", 0))[:2]
        transport.set_write_buffer_limits(high=0)  # So that `pause_writing` tells of every stalled answer.
        self._peer = self.client[0]
        self._counted = self._front.connected(transport, self._peer)
        if self._counted:
            self._allow(self._front.limits.hello_ms / 1000)
        else:
            self._refuse(Problem(503, "rate_limited", "The server has as many connections as it allows."))

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._let_go()
        self._front.downloads.ended(self.transport)
        if self._counted:
            self._front.disconnected(self.transport, self._peer)

    def data_received(self, data: bytes) -> None:
        if not self._unread:
            self._front.pacer.in_turn(self._read)
        self._unread += data
        if len(self._unread) > _HEAD_BYTES:
            self.flow.pause_reading()

    def eof_received(self) -> bool:  # type: ignore[override]
        """A client may close its sending half and still want the answer."""
        self._front.pacer.in_turn(self._sender_done)
        return True

    def pause_writing(self) -> None:
        self._front.downloads.stalled(self.transport, self._address, max(1, self._answer_bytes))

    def resume_writing(self) -> None:
        self._front.downloads.ended(self.transport)

    def on_message_begin(self) -> None:
        if self._is_answering():
            raise _Pipelined
        if self.cycle:
            self._allow(self._front.limits.hello_ms / 1000)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._body_bytes = 0
        path = self.url.partition(b"?")[0]
        self._is_upload = self.parser.get_method() == b"POST" and path.endswith(UPLOAD_PATH)
        if self._is_upload:
            self._allow(UPLOAD_S)
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._body_bytes = (self._body_bytes or 0) + len(body)
        if self._body_bytes > self._most_body_bytes():
            raise self._too_long()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._request_bytes, self._body_bytes = 0, None
        if self.cycle and not self.cycle.response_complete:
            self._allow(None)  # Whatever a route waits for has a deadline of its own.
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._allow(_DOWNLOAD_S)

    def _sender_done(self) -> None:
        if self._body_bytes is None:
            self.shutdown()
        else:  # The rest of the body cannot come, and its route would wait for it.
            self.transport.close()

    def _read(self) -> None:
        while self._unread and not self.transport.is_closing():
            most = _HEAD_BYTES + (0 if self._body_bytes is None else self._most_body_bytes())
            room = most - self._request_bytes
            data, self._unread = self._unread[:room], self._unread[room:]
            self._request_bytes += len(data)
            try:
                if not data:
                    raise self._too_long()
                if self._parse(data):
                    return
            except Problem as problem:
                self._refuse(problem)
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _parse(self, data: bytes) -> bool:
        """True if no more is to be read as HTTP."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self._upgrade(data[upgrade.args[0] :] + self._unread)
                return True
        except httptools.HttpParserError as error:
            if self._body_bytes is None and self._is_answering():  # Finish that answer, and hang up.
                self.flow.pause_reading()
                self.shutdown()
                return True
            if isinstance(error.__context__, Problem):
                raise error.__context__ from None
            raise Problem(400, "bad_request", "This is not an HTTP request.") from None
        return False

    def _upgrade(self, early_frames: bytes) -> None:
        scope = cast(Scope, self.scope)
        scope["raw_path"] = self.url.partition(b"?")[0]
        scope["path"] = scope["raw_path"].decode("latin-1")
        self._front.locate(scope)
        self.flow.resume_reading()
        self._front.upgrade(self.transport, self._peer, HTTPConnection(scope))
        self._let_go()
        if early_frames:
            cast(asyncio.Protocol, self.transport.get_protocol()).data_received(early_frames)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_if_open(message: Message) -> None:
            while self._has_body_to_skip():
                await receive()
            self._answer_bytes = len(message.get("body", b""))
            if self.transport.is_closing():
                self.cycle.disconnected = True  # uvicorn would learn of it a turn too late.
            await send(message)

        self._front.locate(scope)
        self._address = scope["state"]["address"]
        try:
            await self.config.loaded_app(scope, receive, send_if_open)
        except asyncio.CancelledError:  # The server is stopping, which uvicorn would log as a fault.
            self.cycle.disconnected = True
            self.transport.abort()

    def _most_body_bytes(self) -> int:
        """An upload's route has a lower limit of its own."""
        return SKIPPED_BYTES if self._is_upload else self._front.limits.message_bytes

    def _has_body_to_skip(self) -> bool:
        cycle = self.cycle
        is_coming = cycle.more_body and not (cycle.disconnected or cycle.waiting_for_100_continue)
        return self._is_upload and is_coming and not cycle.response_started

    def _is_answering(self) -> bool:
        return bool(
            self.cycle and (not self.cycle.response_complete or self.transport.get_write_buffer_size())
        )

    def _too_long(self) -> Problem:
        if self._body_bytes is None:
            return Problem(431, "bad_request", "The request is too long.")
        if self._is_upload:
            return Problem(413, "bad_request", "The file is too big.")
        return Problem(413, "bad_request", f"A body may have {self._most_body_bytes()} bytes at most.")

    def _refuse(self, problem: Problem) -> None:
        """Answer without a route, and hang up."""
        response = problem.response
        headers = [*self.server_state.default_headers, *response.raw_headers, (b"connection", b"close")]
        head = STATUS_LINE[response.status_code] + b"".join(b"%s: %s\r\n" % header for header in headers)
        self.transport.write(head + b"\r\n" + response.body)
        self.transport.close()
        self._allow(_DOWNLOAD_S)

    def _allow(self, seconds: float | None) -> None:
        """Drop the connection after this long, unless told again."""
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self.loop.call_later(seconds, self.transport.abort)

    def _let_go(self) -> None:
        """Break every cycle through this object, so that it is freed now: collections are rare."""
        self._allow(None)
        self.connections.discard(self)
        self.parser = self.app = cast(Any, None)


class _Pipelined(Exception):
    """A request came before the last was answered. Its sender must not make us buffer without end."""
