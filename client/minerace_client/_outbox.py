"""Unanswered requests: which may go now, and which must go again. It knows no socket."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from minerace_client._errors import MineraceError, Refused
from minerace_client._following import TOURNAMENT_REQUESTS
from minerace_client._view import Message, View

MOVES = frozenset({"reveal", "chord", "flag", "undo"})
# These change who or where we are, so each travels alone: nothing meant for one room may land in the next.
_ALONE = frozenset({"hello", "create", "join", "watch", "leave", "queue"})
_ANYWHERE = _ALONE | TOURNAMENT_REQUESTS | {"rename", "transfer", "recovery", "sign_out_others", "ping"}
# A repeat would happen twice, or would hold up the moves behind it for no good.
_ONCE = frozenset({"chat", "point", "shuffle_teams", "add_bot", "hint", "recovery"})
# For each passing refusal: the seconds to wait, and how often a request other than a move is sent.
_RETRIES = {"unavailable": (0.5, 30), "rate_limited": (1.0, 4)}
# Enough for 400 moves a second over a slow link, and few enough that a refusal wastes little.
_WINDOW = 64


@dataclass(slots=True, eq=False)
class Request:
    id: int
    kind: str
    data: bytes
    answer: asyncio.Future[Message]
    room: str | None
    """Where the client was when the request was made."""
    took_effect: Callable[[View], bool] | None = None
    """For a request that is refused when repeated: whether the view shows that it has been applied."""
    mending: bool = False
    """Made by the connection itself, to get back to where it was."""
    sendings: int = 0

    def finish(self, outcome: Message | MineraceError) -> None:
        if self.answer.done():
            return
        if isinstance(outcome, MineraceError):
            self.answer.set_exception(outcome)
            self.answer.exception()  # A move need not be awaited, so asyncio is not to complain.
        else:
            self.answer.set_result(outcome)


class Outbox:
    def __init__(self) -> None:
        self._waiting: deque[Request] = deque()
        self._flying: dict[int, Request] = {}
        self._bounced: list[Request] = []
        self._delay_s = 0.0

    def __len__(self) -> int:
        return len(self._waiting) + len(self._flying) + len(self._bounced)

    def add(self, request: Request) -> None:
        self._waiting.append(request)
        if request.mending:
            self._restore_order()

    def holds(self, *kinds: str) -> bool:
        return any(request.kind in kinds for request in self._all())

    def unanswered_moves(self) -> list[asyncio.Future[Message]]:
        return [request.answer for request in self._all() if request.kind in MOVES]

    @property
    def mending(self) -> bool:
        return any(request.mending for request in self._all())

    def take(self, room: str | None) -> Request | None:
        """The next request that may be sent now."""
        while self._waiting and not self._bounced and len(self._flying) < _WINDOW:
            request, ahead = self._waiting[0], next(iter(self._flying.values()), None)
            if ahead and any(it.kind in _ALONE or it.mending for it in (request, ahead)):
                break
            self._waiting.popleft()
            if request.kind not in _ANYWHERE and request.room != room:
                request.finish(Refused("wrong_phase", "You are no longer in that room."))
            elif request.kind in MOVES or not request.answer.cancelled():
                request.sendings += 1
                self._flying[request.id] = request
                return request
        return None

    def answered(self, request_id: int) -> Request | None:
        return self._flying.pop(request_id, None)

    def retry(self, request: Request, code: str) -> bool:
        """Keep a refused request to be sent again, if that can help. Nothing else goes until it has."""
        if code not in _RETRIES or request.kind in _ONCE:
            return False
        delay_s, most = _RETRIES[code]
        endless = request.kind in MOVES or (request.mending and request.kind != "hello")
        if request.sendings >= most and not endless:
            return False
        self._bounced.append(request)
        self._delay_s = max(self._delay_s, delay_s)
        return True

    @property
    def resend_in_s(self) -> float | None:
        """How long to wait before `resend`. None until every request under way has been answered."""
        return self._delay_s if self._bounced and not self._flying else None

    def resend(self) -> None:
        self._waiting += self._bounced
        self._bounced, self._delay_s = [], 0.0
        self._restore_order()

    def link_lost(self) -> None:
        for request in self._flying.values():
            if request.kind in _ONCE:
                request.finish(Refused("unavailable", "The connection dropped before the server answered."))
            else:
                self._bounced.append(request)
        self._flying.clear()
        self.resend()
        self._waiting = deque(request for request in self._waiting if not request.mending)

    def fail(self, error: MineraceError) -> None:
        for request in self._all():
            request.finish(error)

    def _all(self) -> list[Request]:
        return [*self._flying.values(), *self._bounced, *self._waiting]

    def _restore_order(self) -> None:
        self._waiting = deque(sorted(self._waiting, key=lambda request: (not request.mending, request.id)))
