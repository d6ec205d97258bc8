"""The answer that turns an HTTP connection into a WebSocket."""

from starlette.requests import HTTPConnection
from websockets.datastructures import Headers
from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from minerace.gateway.http.responses import Problem
from minerace.protocol.wire import SUBPROTOCOL

_OWN_HEADERS = ("connection", "upgrade", "sec-websocket-")
_PROTOCOL = ServerProtocol(subprotocols=[Subprotocol(SUBPROTOCOL)])


def accept(request: HTTPConnection) -> bytes:
    headers = Headers(
        (name, value) for name, value in request.headers.items() if name.startswith(_OWN_HEADERS)
    )
    response = _PROTOCOL.accept(Request("/ws", headers, request.scope["method"]))
    if response.status_code != 101:
        advice = f"Send a WebSocket handshake that offers the subprotocol {SUBPROTOCOL}."
        raise Problem(400, "bad_request", advice)
    return response.serialize()
