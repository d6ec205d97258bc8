"""One client's conversation: its requests, strictly one at a time and within its rate."""

import asyncio
import time
from collections.abc import Callable

from minerace.gateway.socket.membership import CARRIED, Membership
from minerace.gateway.socket.websocket import WebSocket
from minerace.hosting.edge.subscriber import Subscriber
from minerace.hosting.limits import Limits
from minerace.protocol import requests as asks
from minerace.protocol.envelopes import BadRequest
from minerace.protocol.refusals import Close, Code, Refusal
from minerace.protocol.text import clean_code
from minerace.protocol.wire import Reply, decode, reply_frame
from minerace.rooms.state import Person
from minerace.runtime import metrics
from minerace.runtime.rate_limits import Bucket

_BACKLOG_HELD_AT = 64
_LONG_MESSAGE_BYTES = 1024
_ANSWERS_PER_TURN = 16
_REFUSALS_BEFORE_CLOSING = 2000
_CHAT_BURST = 8
_CHEAP = asks.MoveRequest, asks.Ping, asks.Point, BadRequest
_ROOM_CHANGE_COST = 4
"""In cheap requests. Any other may store a checkpoint, and send everyone a snapshot."""

_TOO_FAST = Refusal("rate_limited", "Too many requests. Wait a second, then send this again.")
_TOO_CHATTY = Refusal("rate_limited", "You are writing too fast. Wait a few seconds.")
_NOT_IN_ROOM = Refusal("not_allowed", "You are not in a room: send `create`, `join` or `watch` first.")
_WRONG_ROOM = Refusal("wrong_phase", "That was meant for another room.")


class Session:
    """One request is in hand at a time, so none can overtake another, here or on the way to another node."""

    __slots__ = (
        *("_backlog", "_chats", "_current", "_dispatcher", "_draining", "_holding", "_messages"),
        *("_on_closed", "_patience", "_since", "address", "authorised", "membership", "person"),
        *("socket", "write", "write_raw"),
    )

    def __init__(
        self,
        socket: WebSocket,
        address: str,
        authorised: bool,
        limits: Limits,
        dispatcher: Callable[["Session", asks.AnyRequest], None],
        on_closed: Callable[["Session"], None],
    ) -> None:
        """`dispatcher` takes every request but a move within a room, and sees that it is answered."""
        self.socket = socket
        self.write: Callable[[bytes], None] = socket.write
        self.write_raw = socket.write_raw
        self.address = address
        self.authorised = authorised
        self.person: Person | None = None
        self.membership = Membership(socket, self._carried)
        self._on_closed = on_closed
        self._dispatcher = dispatcher
        self._backlog: list[asks.AnyRequest | BadRequest] = []
        """Short, and nearly always empty: a deque would be a tenth of a watcher's memory."""
        self._current: asks.AnyRequest | BadRequest | None = None
        self._since = 0.0
        self._draining = self._holding = False
        now, rate, chats = time.monotonic(), limits.messages_per_second, limits.chats_per_minute
        self._messages = Bucket(limits.message_burst or rate, rate, now) if rate else None
        self._patience = Bucket(_REFUSALS_BEFORE_CLOSING, rate, now) if rate else None
        self._chats = Bucket(min(_CHAT_BURST, chats), chats / 60, now) if chats else None

    def received(self, message: bytes) -> None:
        request = decode(message)
        if self.socket.behind and request and self.socket.still_behind():
            request = _unless_for_the_room(request)
        if request is None:
            self.socket.close(
                Close.MALFORMED, "A message must be a msgpack map with `t` and an integer `id`."
            )
        elif self._current is not None or self._backlog:
            self._backlog.append(request)
            full = len(self._backlog) >= _BACKLOG_HELD_AT or len(message) > _LONG_MESSAGE_BYTES
            if full and not self._holding:
                self._holding = True
                self.socket.hold_reading(True)
        elif self.socket.open:
            self._take(request)

    def pestered(self) -> None:
        if self._patience and not self._patience.take(1, time.monotonic()):
            self.socket.close(Close.OVERLOADED, "Too many messages.")

    def closed(self) -> None:
        self._backlog.clear()
        self.membership.vacate()
        self._on_closed(self)

    def ask_room(self, request: asks.RoomRequest) -> None:
        if subscriber := self.membership.subscriber:
            subscriber.hub.ask(subscriber, request)
        else:
            self.reply(_NOT_IN_ROOM)

    def reply(self, reply: Reply) -> None:
        """Answer the request in hand."""
        assert self._current is not None
        self.answered(
            reply_frame(self._current.id, reply), reply.code if isinstance(reply, Refusal) else None
        )

    def answered(self, data: bytes, code: Code | None) -> None:
        request, self._current = self._current, None
        self.write(data)
        if code:
            self._note_refusal(request, code)
        elif isinstance(request, asks.MoveRequest):
            metrics.MOVE_LATENCY.observe(time.monotonic() - self._since)
        elif isinstance(request, asks.Leave):
            self.membership.exit_room()
        if self._backlog:
            self._drain()

    def _carried(self) -> None:
        """What the client has sent, and sends until it can know of the new room, was meant for the old one."""
        self._backlog = [_unless_for_the_room(request) for request in self._backlog]
        self.socket.mark()

    def _drain(self) -> None:
        if self._draining:
            return
        self._draining = True
        try:
            for _ in range(_ANSWERS_PER_TURN):
                if self._current is not None or not self._backlog or not self.socket.open:
                    break
                self._take(self._backlog.pop(0))
            else:
                asyncio.get_running_loop().call_soon(self._drain)
        finally:
            self._draining = False
        if self._holding and not self._backlog:
            self._holding = False
            self.socket.hold_reading(False)

    def _take(self, request: asks.AnyRequest | BadRequest) -> None:
        self._current = request
        now = self._since = time.monotonic()
        if isinstance(request, asks.MoveRequest) and (subscriber := self.membership.subscriber):
            room, request.room = request.room, None
            if room is not None and clean_code(room) != subscriber.hub.room:
                if self._within_rate(1, now):
                    self.reply(_WRONG_ROOM)
            elif subscriber.put_off:
                self._take_after_put_off(subscriber, subscriber.put_off, request, now)
            elif self._within_rate(1, now):
                subscriber.hub.ask(subscriber, request)
        elif not self._within_rate(1 if isinstance(request, _CHEAP) else _ROOM_CHANGE_COST, now):
            return
        elif isinstance(request, BadRequest):
            self.reply(request.refusal)
        elif isinstance(request, asks.Chat) and self._chats and not self._chats.take(1, now):
            self.reply(_TOO_CHATTY)
        else:
            self._dispatcher(self, request)

    def _take_after_put_off(
        self, subscriber: Subscriber, put_off: tuple[int, Refusal], move: asks.Move, now: float
    ) -> None:
        n, refusal = put_off
        if move.n > n:
            self.pestered()
            self.reply(refusal)
        elif self._within_rate(1, now):
            if move.n == n:
                subscriber.put_off = None
            subscriber.hub.ask(subscriber, move)

    def _within_rate(self, cost: int, now: float) -> bool:
        """If not, the request in hand is refused."""
        if self._messages is None or self._messages.take(cost, now):
            return True
        self.pestered()
        self.reply(_TOO_FAST)
        return False

    def _note_refusal(self, request: asks.AnyRequest | BadRequest | None, code: Code) -> None:
        metrics.REFUSALS.labels(code).inc()
        self.membership.turned_away()
        subscriber = self.membership.subscriber
        if not (
            subscriber and isinstance(request, asks.MoveRequest) and code in ("unavailable", "rate_limited")
        ):
            return
        if subscriber.put_off is None or request.n < subscriber.put_off[0]:
            subscriber.put_off = (
                request.n,
                Refusal(code, f"Move {request.n} was put off: send it again first."),
            )


def _unless_for_the_room(request: asks.AnyRequest | BadRequest) -> asks.AnyRequest | BadRequest:
    for_the_room = isinstance(request, asks.RoomRequest) and not isinstance(request, asks.Rename)
    return BadRequest(request.id, CARRIED) if for_the_room else request
