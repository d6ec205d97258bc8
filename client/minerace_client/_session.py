"""One player's talk with a server, across any number of sockets. It knows no socket itself."""

import asyncio
import time
from collections.abc import Callable
from itertools import count

import msgpack

from minerace_client._errors import MineraceError, Refused, not_unicode
from minerace_client._following import TOURNAMENT_REQUESTS, Following
from minerace_client._outbox import Outbox, Request
from minerace_client._updates import Update, Updates
from minerace_client._view import Message, View, fold, view_of

_MAX_UNANSWERED = 50_000
_MAX_MESSAGE_BYTES = 16 * 1024
_LONGEST_TRIP_MS = 500


class Session:
    def __init__(self, hello: Message) -> None:
        self.state = "connecting"
        self.identity: Message = {}
        self.view: View | None = None
        self.queued: Message | None = None
        """The fields of `queue`, while waiting for a quick match."""
        self.following = Following()
        self.last_n = 0
        self.clock_offset_ms = 0.0
        self.outbox = Outbox()
        self.updates = Updates()
        self.sendable = asyncio.Event()
        self._hello = hello
        self._ids = count(1)
        self._seq: int | None = None
        self._queued_on_this_socket = False
        self._chose_pause = False

    @property
    def room_id(self) -> str | None:
        return self.view.room.id if self.view else None

    @property
    def expects_a_game(self) -> bool:
        """Whether a tournament has yet to take us to a room."""
        return self.following.expects_a_game(self.identity["player"])

    def request(
        self,
        kind: str,
        fields: Message,
        took_effect: Callable[[View], bool] | None = None,
        mending: bool = False,
    ) -> asyncio.Future[Message]:
        """Queue a request. The future has its `ok`, or raises."""
        if self.state == "closed":
            raise self.updates.ending()
        number = next(self._ids)
        given = {name: value for name, value in fields.items() if value is not None}
        try:
            data = msgpack.packb({**given, "t": kind, "id": number})
        except UnicodeError:
            raise not_unicode() from None
        if len(data) > (self.identity.get("limits", {}).get("message_bytes") or _MAX_MESSAGE_BYTES):
            raise Refused("bad_request", f"The {kind} request is too big for the server: {len(data)} bytes.")
        if len(self.outbox) >= _MAX_UNANSWERED and not mending:
            raise Refused("rate_limited", "Too many requests are waiting for an answer.")
        answer = asyncio.get_running_loop().create_future()
        self.outbox.add(Request(number, kind, data, answer, self.room_id, took_effect, mending))
        self.sendable.set()
        return answer

    def opened(self) -> None:
        self._queued_on_this_socket = False
        self.request("hello", self._hello, mending=True)
        self._enter_again()
        self._follow_again()

    def lost(self) -> None:
        self.outbox.link_lost()
        self._set_state("reconnecting")

    def end(self, error: MineraceError | None) -> None:
        if self.state != "closed":
            self.state = "closed"
            self.updates.end(error)
            self.outbox.fail(self.updates.ending())

    def receive(self, message: Message) -> None:
        match message.get("t"):
            case "snapshot":
                self.view, self._seq, self.queued = view_of(message), message["seq"], None
                self.last_n = max(self.last_n, (message.get("you") or {}).get("n", 0))
                self.updates.publish(Update("snapshot"))
            case "delta":
                self._delta(message)
            case "ok" | "error" if request := self.outbox.answered(message["id"]):
                (self._ok if message["t"] == "ok" else self._error)(request, message)
                self.sendable.set()
            case "tournament" | "tournament_delta" | "tournament_left":
                self.following.receive(message)
                self.updates.publish(Update("tournament", reason=message.get("reason")))
            case "status":
                self._set_state("waiting" if message["waiting"] else "connected")
            case "left" if message.get("room") == self.room_id:
                self._left(message.get("reason"))
        if self._paused_by_server and not self.outbox.holds("pause", "create", "join", "watch"):
            self.request("pause", {"on": False}, mending=True)
        if self.state in ("connecting", "reconnecting") and not self.outbox.mending:
            self._set_state("connected")

    async def ping(self) -> float:
        began = time.monotonic()
        server_ms = (await self.request("ping", {}))["now"]
        trip_ms = (time.monotonic() - began) * 1000
        # A ping that sat out an outage says nothing of how long its answer took.
        self._set_clock(server_ms + min(trip_ms, _LONGEST_TRIP_MS) / 2)
        return trip_ms

    def _set_clock(self, server_ms: float) -> None:
        self.clock_offset_ms = server_ms - time.monotonic() * 1000

    @property
    def _paused_by_server(self) -> bool:
        return bool(self.view and self.view.me and self.view.room.phase == "paused" and not self._chose_pause)

    def _delta(self, delta: Message) -> None:
        if self.view is None or self._seq is None:
            return
        if delta["seq"] != self._seq + 1:
            self._enter_again()
            return
        self._seq += 1
        for event in delta["events"]:
            fold(self.view, event)
        self.updates.publish(Update("delta", delta["events"]))

    def _enter_again(self) -> None:
        self._seq = None
        if self.view:
            self.request("join" if self.view.me else "watch", {"room": self.room_id}, mending=True)
        elif self.queued:
            self.request("queue", self.queued, mending=True)

    def _follow_again(self) -> None:
        if again := self.following.again():
            self.request(*again, mending=True)

    def _ok(self, request: Request, answer: Message) -> None:
        self._queued_on_this_socket |= request.kind == "queue"
        if request.kind == "hello":
            self.identity = answer
            self._set_clock(answer["now"])
            self._hello |= {"token": answer["token"], "name": None, "transfer": None, "recovery": None}
        elif request.kind in TOURNAMENT_REQUESTS:
            self.following.answered(request.kind, answer)
            self.updates.check_waits()
        elif request.kind in ("leave", "queue") and self.room_id in (None, request.room):
            self.view = None
            self.queued = msgpack.unpackb(request.data) if request.kind == "queue" else None
            self.updates.check_waits()
        elif request.kind in ("pause", "create", "join", "start") and self.view and not request.mending:
            self._chose_pause = self.view.room.phase == "paused"
        request.finish(answer)

    def _error(self, request: Request, answer: Message) -> None:
        refusal = Refused(answer["code"], answer.get("message", ""), answer.get("reason"))
        if request.sendings > 1 and self._took_effect(request, refusal):
            request.finish({})
        elif not self.outbox.retry(request, refusal.code):
            request.finish(refusal)
            if request.kind == "hello":
                raise refusal
            if request.mending and request.kind == "pause":
                self._chose_pause = True  # Or we would ask for ever.
            elif request.mending and request.kind in TOURNAMENT_REQUESTS:
                self.following.refused_again()
                self._follow_again()
                self.updates.publish(Update("tournament", reason=refusal.reason or "closed"))
            elif request.mending:
                self._left(refusal.reason or "closed")

    def _took_effect(self, request: Request, refusal: Refused) -> bool:
        """Whether a repeat was refused only because an earlier sending got through."""
        if request.kind == "start_tournament":
            return refusal.reason == "started"
        return bool(request.took_effect and self.view and request.took_effect(self.view))

    def _left(self, reason: str | None) -> None:
        view, self.view = self.view, None
        self.queued = {"board": view.room.preset} if view and view.me and reason == "no_show" else None
        # The server puts back only a socket that it saw queue. Asking as well could leave the next duel.
        if not self._queued_on_this_socket:
            self._enter_again()
        self.updates.publish(Update("left", reason=reason))

    def _set_state(self, state: str) -> None:
        if state != self.state:
            self.state = state
            self.updates.publish(Update("state"))
