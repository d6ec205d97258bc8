"""Stands between a client and a real server, to spoil one chosen message at an exact point."""

import asyncio
from contextlib import asynccontextmanager, suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

CUT = object()


class Relay:
    def __init__(self, upstream):
        self.upstream = upstream
        self.url = None
        self.socket = None
        self.paths = []
        self.seen = []
        self._trap = None

    def spoil(self, kind, outcome, **fields):
        """At the next such message, either way: `CUT` the link, or pass on the list `outcome(message)`."""
        self._trap = {"t": kind, **fields}, outcome

    def sent(self, kind):
        return [message for message in self.seen if message["t"] == kind]

    async def handle(self, socket):
        self.socket = socket
        self.paths.append(socket.request.path)
        async with connect(self.upstream, subprotocols=["minerace.v1"], proxy=None) as server:
            pumps = [asyncio.create_task(self._pump(*ends)) for ends in ((socket, server), (server, socket))]
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
            for pump in pumps:
                pump.cancel()

    async def _pump(self, source, sink):
        with suppress(ConnectionClosed):
            async for data in source:
                messages = [message := msgpack.unpackb(data)]
                self.seen.append(message)
                if self._trap and all(message.get(name) == value for name, value in self._trap[0].items()):
                    (_, outcome), self._trap = self._trap, None
                    if outcome is CUT:
                        self.socket.transport.abort()
                        return
                    messages = outcome(message)
                for message in messages:
                    await sink.send(msgpack.packb(message))


@asynccontextmanager
async def relay_to(server):
    relay = Relay(server.ws_url)
    async with serve(relay.handle, "127.0.0.1", 0, subprotocols=["minerace.v1"]) as listener:
        relay.url = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        yield relay
