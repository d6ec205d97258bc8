"""A TCP proxy on loopback that delays what it carries, and can hold it back or cut every connection."""

import asyncio
import contextlib


class Proxy:
    """Forwards to `target_port`, adding `round_trip_ms` in all. Use it with `async with`.

    Clear `upstream` or `downstream` to hold back what clients or the server send, and set it to let
    that through. What is held or still on its way is lost in a `cut`, as on a real link.
    """

    def __init__(self, target_port, round_trip_ms=0):
        self.target_port = target_port
        self.one_way_s = round_trip_ms / 2000
        self.upstream = asyncio.Event()
        self.downstream = asyncio.Event()
        self._connections = set()
        self.mend()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self.cut()

    async def cut(self):
        """Drop every open connection. New ones are still accepted."""
        connections = list(self._connections)
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections, return_exceptions=True)

    def mend(self):
        """Let both directions flow."""
        self.upstream.set()
        self.downstream.set()

    def _accept(self, reader, writer):
        connection = asyncio.create_task(self._connect(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)
        connection.add_done_callback(lambda _: writer.close())

    async def _connect(self, client_reader, client_writer):
        with contextlib.suppress(OSError):
            server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
            with contextlib.closing(server_writer):
                async with asyncio.TaskGroup() as tasks:
                    self._carry(tasks, client_reader, server_writer, self.upstream)
                    self._carry(tasks, server_reader, client_writer, self.downstream)

    def _carry(self, tasks, reader, writer, gate):
        on_the_way = asyncio.Queue()
        now = asyncio.get_running_loop().time

        async def receive():
            with contextlib.suppress(OSError):
                while data := await reader.read(65536):
                    on_the_way.put_nowait((now() + self.one_way_s, data))
            on_the_way.put_nowait((now() + self.one_way_s, b""))

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - now())
                await gate.wait()
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        tasks.create_task(receive())
        tasks.create_task(deliver())
