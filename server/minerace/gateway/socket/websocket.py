"""One WebSocket, after its handshake: frames in and out, keepalive, and the cap on unsent bytes."""

import asyncio
import time
from collections.abc import Callable
from typing import Final, Protocol

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import State
from websockets.server import ServerProtocol

from minerace.hosting.edge.fanout import Write
from minerace.hosting.limits import Limits
from minerace.protocol.refusals import Close
from minerace.runtime import metrics

_KEEPALIVE_S = 10.0
_CLOSE_WAIT_S = 1.0
_CATCH_UP_S = 2.0
"""A client that does not answer pings is taken to have caught up after this."""
_SHORT_HEADER_BYTES: Final = 6
_BYTES_PER_TURN = 2048
"""One read can hold thousands of tiny frames. They are parsed over several turns of the loop."""


class Listener(Protocol):
    def received(self, message: bytes) -> None: ...

    def pestered(self) -> None:
        """A frame came that is not a whole message. Those cost time too."""

    def closed(self) -> None: ...


class WebSocket(asyncio.Protocol):
    __slots__ = (
        *("_between_messages", "_fragments", "_heard", "_holds", "_listener", "_on_lost", "_parser"),
        *("_pinged", "_timer", "_transport", "_unparsed", "behind", "open", "write_raw"),
    )

    def __init__(self, transport: asyncio.Transport, limits: Limits, on_lost: Callable[[], None]) -> None:
        self._transport = transport
        self.write_raw: Write = transport.write
        self._on_lost = on_lost
        self._parser = ServerProtocol(state=State.OPEN, max_size=limits.message_bytes)
        self._listener: Listener | None = None
        self._fragments = b""
        self._unparsed = 0
        """Bytes given to the parser that are not yet part of a whole frame."""
        self._between_messages = True
        self._holds = 0
        self._heard = True
        self._pinged = False
        self._timer = asyncio.get_running_loop().call_later(_KEEPALIVE_S, self._keep_alive)
        self.open = True
        self.behind: float | None = None
        """Set from a `mark` until its pong: when it was made."""
        transport.set_write_buffer_limits(high=limits.send_buffer_bytes)
        transport.set_protocol(self)

    def listen(self, listener: Listener) -> None:
        self._listener = listener

    def write(self, frames: bytes) -> None:
        if self.open:
            try:  # noqa: SIM105  `suppress` is not free.
                self.write_raw(frames)
            except RuntimeError:
                pass  # The link has just broken, and `connection_lost` is on its way.

    def mark(self) -> None:
        """Send a ping. All that comes before its pong was sent without sight of what is written from now on."""
        if self.open:
            self.behind = time.monotonic()
            self._parser.send_ping(str(self.behind).encode())
            self._send_control_frames()

    def still_behind(self) -> bool:
        if self.behind is not None and time.monotonic() - self.behind > _CATCH_UP_S:
            self.behind = None
        return self.behind is not None

    def hold_reading(self, hold: bool) -> None:
        """Holds nest: reading goes on when each has been lifted."""
        self._holds += 1 if hold else -1
        if self._transport.is_closing():
            return
        if hold and self._holds == 1:
            self._transport.pause_reading()
        elif not self._holds:
            self._transport.resume_reading()

    def close(self, code: Close, reason: str) -> None:
        if self.open:
            metrics.DROPS.labels(code.name.lower()).inc()
            self._parser.fail(code, reason)
            self._send_control_frames()

    def data_received(self, data: bytes) -> None:
        self._heard = True
        if (listener := self._listener) is None:
            return
        size = len(data) - _SHORT_HEADER_BYTES
        # Nearly every read is one short, whole, masked, binary frame. The parser takes ten times as long.
        if self._between_messages and 0 < size < 126 and data[0] == 0x82 and data[1] == 0x80 | size:
            listener.received(apply_mask(data[_SHORT_HEADER_BYTES:], data[2:_SHORT_HEADER_BYTES]))
        elif len(data) > _BYTES_PER_TURN:
            self.hold_reading(True)
            self._read_on(memoryview(data))
        else:
            self._parse(data)

    def pause_writing(self) -> None:
        # Nobody waits for a slow reader, and what it has not read is worth less than a new snapshot.
        self._drop("slow_reader")

    def connection_lost(self, error: Exception | None) -> None:
        self._end()
        self._timer.cancel()
        self._on_lost()

    def _parse(self, data: bytes) -> None:
        parser = self._parser
        self._unparsed += len(data)
        parser.receive_data(data)
        for frame in parser.events_received():
            assert isinstance(frame, Frame)
            # At least this: a frame with a wider length only keeps the connection off the short way.
            self._unparsed -= _SHORT_HEADER_BYTES + len(frame.data) + 2 * (len(frame.data) > 125)
            if (listener := self._listener) is None:
                return
            if frame.opcode is Opcode.BINARY and frame.fin:
                listener.received(bytes(frame.data))
            else:
                self._other_frame(frame, listener)
        self._between_messages = not self._unparsed and parser.current_size is None
        self._send_control_frames()

    def _read_on(self, rest: memoryview) -> None:
        if self.open:
            self._parse(bytes(rest[:_BYTES_PER_TURN]))
        if self.open and len(rest) > _BYTES_PER_TURN:
            asyncio.get_running_loop().call_soon(self._read_on, rest[_BYTES_PER_TURN:])
        else:
            self.hold_reading(False)

    def _other_frame(self, frame: Frame, listener: Listener) -> None:
        if frame.opcode is Opcode.TEXT:
            self.close(Close.UNSUPPORTED, "Send binary messages, each one msgpack map.")
            return
        if frame.opcode is Opcode.PONG and self.behind and frame.data == str(self.behind).encode():
            self.behind = None
            return
        if frame.opcode in (Opcode.BINARY, Opcode.CONT):
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = self._fragments, b""
                listener.received(message)
                return
        listener.pestered()

    def _send_control_frames(self) -> None:
        for data in self._parser.data_to_send():
            if data:
                self.write(data)
            elif self.open:
                # Closing outright could reset the link before the client has read the close code.
                self._end()
                self._timer.cancel()
                self._timer = asyncio.get_running_loop().call_later(_CLOSE_WAIT_S, self._transport.abort)
                if not self._transport.is_closing():
                    self._transport.write_eof()

    def _keep_alive(self) -> None:
        if self._pinged and not self._heard and not self._holds:
            self._drop("no_pong")
            return
        self._timer = asyncio.get_running_loop().call_later(_KEEPALIVE_S, self._keep_alive)
        self._pinged, self._heard = not self._heard, False
        if self._pinged and self.open:
            self._parser.send_ping(b"")
            self._send_control_frames()

    def _drop(self, reason: str) -> None:
        metrics.DROPS.labels(reason).inc()
        self.open = False
        self._transport.abort()

    def _end(self) -> None:
        self.open = False
        listener, self._listener = self._listener, None
        if listener:
            # Not at once: whoever closes a socket may be in the middle of a loop over its room.
            asyncio.get_running_loop().call_soon(listener.closed)
