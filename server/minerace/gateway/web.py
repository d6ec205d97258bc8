"""HTTP requests and responses as plain values."""

import gzip
from dataclasses import dataclass, field
from http import HTTPStatus

import msgspec
from websockets.datastructures import Headers

from minerace.protocol.refusals import Refusal

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "font-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
# No referrer, because a page's address can hold an invite.
_ALWAYS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_WORTH_COMPRESSING_BYTES = 600
_STATUS_OF_CODE = {"bad_request": 400, "rate_limited": 429, "unavailable": 503}


@dataclass(frozen=True, slots=True)
class Request:
    path: str
    """Without the base path and the query."""
    query: dict[str, str]
    headers: Headers
    address: str
    """Who is charged for it."""
    local: bool
    """It comes from this machine, and through no proxy that we know of."""

    def header(self, name: str) -> str:
        return ", ".join(self.headers.get_all(name))

    def number(self, name: str, default: int, least: int = 0, most: int = 10**9) -> int:
        text = self.query.get(name, str(default)).strip()
        if not (text.isascii() and text.isdigit() and len(text) < 11 and least <= int(text) <= most):
            raise Problem(400, "bad_request", f"`{name}` must be a whole number from {least} to {most}.")
        return int(text)

    def choice(self, name: str, default: str, *others: str) -> str:
        text = self.query.get(name, default).strip().lower()
        if text != default and text not in others:
            raise Problem(400, "bad_request", f"`{name}` must be one of: {', '.join((default, *others))}.")
        return text

    def switch(self, name: str, default: bool) -> bool:
        return self.choice(name, str(int(default)), str(int(not default)), "true", "false") in ("1", "true")


@dataclass(frozen=True, slots=True)
class Response:
    body: bytes
    content_type: str
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    gzipped: bytes | None = None

    def compressed(self, level: int = 5) -> "Response":
        if len(self.body) < _WORTH_COMPRESSING_BYTES:
            return self
        return Response(
            self.body, self.content_type, self.status, self.headers, gzip.compress(self.body, level)
        )

    def serialize(self, *, head_only: bool = False, takes_gzip: bool = False, last: bool = True) -> bytes:
        headers = {"Content-Type": self.content_type, "Cache-Control": "no-store", **_ALWAYS, **self.headers}
        body = self.body
        if self.gzipped:
            headers["Vary"] = "Accept-Encoding"
            if takes_gzip:
                headers["Content-Encoding"], body = "gzip", self.gzipped
        if self.status != HTTPStatus.NOT_MODIFIED:
            headers["Content-Length"] = str(len(body))
        headers["Connection"] = "close" if last else "keep-alive"
        lines = [f"HTTP/1.1 {self.status} {HTTPStatus(self.status).phrase}"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        return "\r\n".join([*lines, "", ""]).encode() + (b"" if head_only else body)


def json_response(value: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(value), "application/json", status, headers or {})


class Problem(Exception):
    """Ends the handling of a request with an error for the caller."""

    def __init__(self, status: int, code: str, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.response = json_response({"error": code, "message": message}, status, headers)

    @classmethod
    def of(cls, refusal: Refusal) -> "Problem":
        return cls(_STATUS_OF_CODE.get(refusal.code, 400), refusal.code, refusal.message)


def not_found(what: str) -> Problem:
    return Problem(404, "not_found", f"There is no such {what}.")
