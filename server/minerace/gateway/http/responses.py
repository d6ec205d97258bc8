"""Answers that can be made once and sent many times, and errors in the API's one form."""

import gzip
from collections.abc import Mapping
from typing import Self

import msgspec
from starlette import responses
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from minerace.protocol.refusals import Refusal

_WORTH_COMPRESSING_BYTES = 600
_STATUS_OF_CODE = {"bad_request": 400, "not_allowed": 401, "rate_limited": 429, "unavailable": 503}


class Response(responses.Response):
    """Not cached unless its headers say so. It keeps its gzipped form, so that no request pays for that."""

    def __init__(
        self, body: bytes, content_type: str, status: int = 200, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(body, status, {"Cache-Control": "no-store", **(headers or {})}, content_type)
        self._gzipped: responses.Response | None = None

    @property
    def size(self) -> int:
        return len(self.body) + (len(self._gzipped.body) if self._gzipped else 0)

    def compressed(self, level: int = 5) -> Self:
        if len(self.body) >= _WORTH_COMPRESSING_BYTES:
            self.headers["Vary"] = "Accept-Encoding"
            body = gzip.compress(self.body, level)
            headers = {**self.headers, "content-encoding": "gzip", "content-length": str(len(body))}
            self._gzipped = responses.Response(body, self.status_code, headers)
        return self

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._gzipped and "gzip" in "".join(Headers(scope=scope).getlist("Accept-Encoding")):
            await self._gzipped(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def json_response(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(value), "application/json", status, headers)


class Problem(Exception):
    """Ends the handling of a request with an error for the caller."""

    def __init__(
        self, status: int, code: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.response = json_response({"error": code, "message": message}, status, headers)

    @classmethod
    def of(cls, refusal: Refusal) -> "Problem":
        status = _STATUS_OF_CODE.get(refusal.code, 400)
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return cls(status, refusal.code, refusal.message, headers)


def not_found(what: str) -> Problem:
    return Problem(404, "not_found", f"There is no such {what}.")
