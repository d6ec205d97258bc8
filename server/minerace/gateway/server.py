"""The listening socket: counts connections, and hands each to the routes or, once upgraded, to the dispatcher."""

import asyncio
import socket
from collections import Counter
from functools import partial

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Scope
from uvicorn import Config
from uvicorn.server import ServerState

from minerace.gateway.access import Access
from minerace.gateway.addresses import household
from minerace.gateway.credentials import Credentials, sign_on_headers
from minerace.gateway.http.connection import HttpConnection
from minerace.gateway.http.downloads import Downloads
from minerace.gateway.http.pacing import Pacer
from minerace.gateway.http.requests import address
from minerace.gateway.http.responses import Problem, not_found
from minerace.gateway.socket import handshake
from minerace.gateway.socket.dispatcher import Dispatcher
from minerace.gateway.socket.websocket import WebSocket
from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.protocol.refusals import Close
from minerace.runtime import metrics

# A browser opens up to six HTTP connections beside its WebSocket, though not all browsers at once.
_SOCKETS_PER_WEBSOCKET = 4
_BACKLOG = 4096


class Gateway:
    def __init__(
        self, node: Node, access: Access, limits: Limits, app: ASGIApp, headers: dict[str, str]
    ) -> None:
        """`headers` go with every HTTP answer."""
        self.limits = limits
        self.pacer = Pacer()
        self.downloads = Downloads()
        self._access = access
        self._dispatcher = Dispatcher(node, access, limits)
        self._config = Config(
            app,
            ws=WebSocket,
            lifespan="off",
            log_config=None,
            log_level="warning",
            access_log=False,  # A path can hold an invite.
            proxy_headers=False,  # `Access` decides whom to believe, and needs the true peer for that.
            server_header=False,
            headers=list(headers.items()),
            workers=1,  # Or uvicorn reads WEB_CONCURRENCY.
        )
        self._config.load()
        self._http = ServerState()
        self._http.default_headers = self._config.encoded_headers
        self._server: asyncio.Server | None = None
        self._transports: set[asyncio.Transport] = set()
        self._sockets: Counter[str] = Counter()
        self._websockets: Counter[str] = Counter()

    async def start(self, listener: socket.socket) -> None:
        """Not through `uvicorn.Server`, which would take over the signals and the order of stopping."""
        self._dispatcher.start()
        connection = partial(HttpConnection, self._config, self._http, self)
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(connection, sock=listener, backlog=_BACKLOG)

    def stop_serving(self) -> None:
        """Take no more connections or requests, and tell clients to reconnect."""
        if self._server:
            self._server.close()
        for connection in list(self._http.connections):
            connection.shutdown()
        for request in self._http.tasks:
            request.cancel()
        self._dispatcher.dismiss_all()

    async def drop_connections(self) -> None:
        """Give clients a moment to read the close code. One that has stalled is not waited for."""
        for _ in range(20):
            if self._websockets:
                await asyncio.sleep(0.025)
        for transport in list(self._transports):
            transport.abort()

    def connected(self, transport: asyncio.Transport, peer: str) -> bool:
        most = self.limits.connections_per_address
        source = household(peer)
        crowded = (
            most
            and self._sockets[source] >= most * _SOCKETS_PER_WEBSOCKET
            and not self._access.is_proxy(peer)
        )
        if crowded or len(self._transports) >= self.limits.connections:
            metrics.DROPS.labels("too_many_connections").inc()
            return False
        self._transports.add(transport)
        self._sockets[source] += 1
        return True

    def disconnected(self, transport: asyncio.Transport, peer: str) -> None:
        self._transports.remove(transport)
        _count_down(self._sockets, household(peer))

    def locate(self, scope: Scope) -> None:
        # A route's pattern would overlook a final line break, where a proxy's rule would not.
        path = scope["path"] if scope["path"].isprintable() else scope["raw_path"].decode("latin-1")
        base = self._access.exposure.base_path
        # A proxy may pass the base path on or strip it.
        if base and (path == base or path.startswith(base + "/")):
            path = path.removeprefix(base) or "/"
        scope["path"] = path
        scope["state"]["address"] = self._access.address_of(HTTPConnection(scope))

    def upgrade(self, transport: asyncio.Transport, peer: str, request: HTTPConnection) -> None:
        if request.scope["path"] != "/ws":
            raise not_found("socket: connect to /ws")
        if not self._access.allows_origin(request):
            advice = "Pass the Host header through your proxy, or name this origin with --allow-origin."
            raise Problem(403, "not_allowed", f"This page's origin is not the server's. {advice}")
        credentials = Credentials.of(request, self._access)
        transport.write(_with_headers(handshake.accept(request), sign_on_headers(self._access, credentials)))
        caller = address(request)
        websocket = WebSocket(transport, self.limits, partial(self._websocket_lost, transport, peer, caller))
        self._websockets[caller] += 1
        if (most := self.limits.connections_per_address) and self._websockets[caller] > most:
            websocket.close(Close.OVERLOADED, "Too many connections from this address.")
        else:
            self._dispatcher.welcome(
                websocket, caller, credentials, authorised=self._access.check_request(request) is None
            )

    def _websocket_lost(self, transport: asyncio.Transport, peer: str, caller: str) -> None:
        _count_down(self._websockets, caller)
        self.disconnected(transport, peer)


def _with_headers(head: bytes, headers: dict[str, str]) -> bytes:
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return head.removesuffix(b"\r\n") + lines.encode() + b"\r\n"


def _count_down(counts: Counter[str], key: str) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]
