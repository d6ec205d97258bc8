"""What a route reads from a request. Whatever is wrong with it is a `Problem` that names the field."""

from typing import TypeVar

import msgspec
from starlette.requests import HTTPConnection, Request

from minerace.gateway.http.responses import Problem

T = TypeVar("T")


def address(request: HTTPConnection) -> str:
    """Who is charged for the request."""
    found: str = request.state.address
    return found


def number(request: Request, name: str, default: int, least: int = 0, most: int = 10**9) -> int:
    text = request.query_params.get(name, str(default)).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 11 and least <= int(text) <= most):
        raise Problem(400, "bad_request", f"`{name}` must be a whole number from {least} to {most}.")
    return int(text)


def choice(request: Request, name: str, default: str, *others: str) -> str:
    text = request.query_params.get(name, default).strip().lower()
    if text != default and text not in others:
        raise Problem(400, "bad_request", f"`{name}` must be one of: {', '.join((default, *others))}.")
    return text


def switch(request: Request, name: str, default: bool) -> bool:
    return choice(request, name, str(int(default)), str(int(not default)), "true", "false") in ("1", "true")


async def json_body(request: Request, kind: type[T]) -> T:
    """The connection has bounded the body in size and time."""
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Problem(
            400, "bad_request", f"The body is not the JSON that this route takes: {error}"
        ) from None
