"""A WebSocket client that does as little as it can: it notes each message and its time, and decodes none."""

import select
import socket
import struct
from array import array
from collections.abc import Callable
from time import perf_counter

from websockets.utils import apply_mask

OPENED = b" 101 "
"""Found in the answer to the handshake, which is passed on like a message."""

_MASK = b"\x5a\xc3\x17\x8e"
_BINARY, _PING, _PONG = 0x82, 0x89, 0x8A
_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: bWluZXJhY2UgYmVuY2ggMQ==\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Protocol: minerace.v1\r\n\r\n"
)


def framed(payload: bytes, first_byte: int = _BINARY) -> bytes:
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
    return bytes([first_byte]) + length + _MASK + apply_mask(payload, _MASK)


class Link:
    def __init__(self, port: int, path: str, poller: select.epoll, shared: dict[bytes, bytes]) -> None:
        """`shared` holds one copy of each distinct message, for all links."""
        self.messages: list[bytes] = []
        self.times = array("d")
        self.closed = False
        self.awaited: tuple[bytes, Callable[[bytes], None]] | None = None
        """Bytes to look for, and what to call with the next message that holds them."""
        self._poller = poller
        self._shared = shared
        self._unread = self._unsent = b""
        self._upgraded = False
        self.socket = socket.socket(type=socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Closing with a reset leaves no port in TIME_WAIT, so trials cannot run out of them.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.socket.connect_ex(("127.0.0.1", port))
        poller.register(self.socket, select.EPOLLIN)
        self.send(_HANDSHAKE.format(path=path, port=port).encode())

    def send(self, data: bytes) -> None:
        if self._unsent:
            self._unsent += data
            return
        try:
            self._unsent = data[self.socket.send(data) :]
        except BlockingIOError:
            self._unsent = data
        except OSError:
            self.close()
        if self._unsent:
            self._poller.modify(self.socket, select.EPOLLIN | select.EPOLLOUT)

    def flush(self) -> None:
        data, self._unsent = self._unsent, b""
        self._poller.modify(self.socket, select.EPOLLIN)
        self.send(data)

    def close(self) -> None:
        self.closed = True
        self.socket.close()

    def read(self) -> None:
        try:
            data = self.socket.recv(65536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.close()
            return
        now = perf_counter()
        data = self._unread + data
        if not self._upgraded:
            head, self._upgraded, data = self._split_handshake(data)
            self._notify(head)
        at, size = 0, len(data) if self._upgraded else 0
        while at + 2 <= size:
            start, length = at + 2, data[at + 1]
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start], "big")
            if start + length > size:
                break
            kind, at = data[at], start + length
            message = data[start:at]
            if kind == _BINARY:
                self.messages.append(self._shared.setdefault(message, message))
                self.times.append(now)
                if self.awaited:
                    self._notify(message)
            elif kind == _PING:
                self.send(framed(message, _PONG))
        self._unread = data[at:]

    @staticmethod
    def _split_handshake(data: bytes) -> tuple[bytes, bool, bytes]:
        head, end, rest = data.partition(b"\r\n\r\n")
        return (head, True, rest) if end else (b"", False, data)

    def _notify(self, message: bytes) -> None:
        if self.awaited and self.awaited[0] in message:
            (_, then), self.awaited = self.awaited, None
            then(message)
