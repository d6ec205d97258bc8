"""The listening socket: counts connections, paces new requests, and hands each to the routes or the dispatcher."""

import asyncio
import socket
from collections import Counter, deque
from functools import partial
from urllib.parse import parse_qsl

from websockets.http11 import Request as RawRequest
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from minerace.gateway.access import Access
from minerace.gateway.api.routes import Routes
from minerace.gateway.http import HttpConnection, Step
from minerace.gateway.socket.dispatcher import Dispatcher
from minerace.gateway.socket.websocket import WebSocket
from minerace.gateway.web import Problem, Request, Response, not_found
from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.protocol.refusals import Close
from minerace.protocol.wire import SUBPROTOCOL
from minerace.runtime import metrics

# A browser opens up to six HTTP connections beside its WebSocket, though not all browsers at once.
_SOCKETS_PER_WEBSOCKET = 4
_BACKLOG = 4096


class Gateway:
    def __init__(self, node: Node, access: Access, routes: Routes, limits: Limits) -> None:
        self._tasks = node.tasks
        self._access = access
        self._routes = routes
        self._limits = limits
        self._dispatcher = Dispatcher(node, access, limits)
        self.request_time_s = limits.hello_ms / 1000
        self._server: asyncio.Server | None = None
        self._transports: set[asyncio.Transport] = set()
        self._sockets: Counter[str] = Counter()
        self._websockets: Counter[str] = Counter()
        self._steps: deque[Step] = deque()
        self._handshake = ServerProtocol(subprotocols=[Subprotocol(SUBPROTOCOL)])

    async def start(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: HttpConnection(self), sock=listener, backlog=_BACKLOG)

    def stop_serving(self) -> None:
        """Take no more connections, and tell clients to reconnect."""
        if self._server:
            self._server.close()
        self._steps.clear()
        self._dispatcher.dismiss_all()

    async def drop_connections(self) -> None:
        """Give clients a moment to read the close code. One that has stalled is not waited for."""
        for _ in range(20):
            if self._websockets:
                await asyncio.sleep(0.025)
        for transport in list(self._transports):
            transport.abort()

    def connected(self, transport: asyncio.Transport, peer: str) -> bool:
        most = self._limits.connections_per_address
        crowded = (
            most and self._sockets[peer] >= most * _SOCKETS_PER_WEBSOCKET and not self._access.is_proxy(peer)
        )
        if crowded or len(self._transports) >= self._limits.connections:
            metrics.DROPS.labels("too_many_connections").inc()
            return False
        self._transports.add(transport)
        self._sockets[peer] += 1
        return True

    def disconnected(self, transport: asyncio.Transport, peer: str) -> None:
        self._transports.remove(transport)
        _count_down(self._sockets, peer)

    def in_turn(self, step: Step) -> None:
        """One new request per turn of the loop, so that a rush of arrivals does not hold up the moves."""
        self._steps.append(step)
        if len(self._steps) == 1:
            asyncio.get_running_loop().call_soon(self._take_step)

    def _take_step(self) -> None:
        if not self._steps:
            return
        step = self._steps.popleft()
        if self._steps:
            asyncio.get_running_loop().call_soon(self._take_step)
        if rest := step():
            self._tasks.spawn(rest)

    async def respond(self, peer: str, raw: RawRequest) -> Response:
        return await self._routes.respond(self._read(peer, raw))

    def upgrade(self, transport: asyncio.Transport, peer: str, raw: RawRequest) -> Response | None:
        request = self._read(peer, raw)
        if request.path != "/ws":
            return not_found("socket: connect to /ws").response
        if not self._access.allows_origin(request, peer):
            advice = "Pass the Host header through your proxy, or name this origin with --allow-origin."
            return Problem(403, "not_allowed", f"This page's origin is not the server's. {advice}").response
        accepted = self._handshake.accept(raw)
        if accepted.status_code != 101:
            advice = f"Send a WebSocket handshake that offers the subprotocol {SUBPROTOCOL}."
            return Problem(400, "bad_request", advice).response
        transport.write(accepted.serialize())
        address = request.address
        websocket = WebSocket(
            transport, self._limits, partial(self._websocket_lost, transport, peer, address)
        )
        self._websockets[address] += 1
        if (most := self._limits.connections_per_address) and self._websockets[address] > most:
            websocket.close(Close.OVERLOADED, "Too many connections from this address.")
        else:
            self._dispatcher.welcome(
                websocket, address, authorised=self._access.check_request(request) is None
            )
        return None

    def _websocket_lost(self, transport: asyncio.Transport, peer: str, address: str) -> None:
        _count_down(self._websockets, address)
        self.disconnected(transport, peer)

    def _read(self, peer: str, raw: RawRequest) -> Request:
        access = self._access
        path, _, query = raw.path.partition("?")
        base = access.exposure.base_path
        # A proxy may pass the base path on or strip it.
        if base and (path == base or path.startswith(base + "/")):
            path = path.removeprefix(base) or "/"
        fields = dict(parse_qsl(query, keep_blank_values=True)) if query else {}
        return Request(
            path, fields, raw.headers, access.address(peer, raw.headers), access.is_local(peer, raw.headers)
        )


def _count_down(counts: Counter[str], key: str) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]
