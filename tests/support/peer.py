"""A bare protocol client. It neither reconnects nor resends, and keeps all that it receives."""

import asyncio
import contextlib
import copy
import itertools

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE_S = 30


def fold(view, message):
    """The view after a snapshot or delta, by the rules of protocol.md."""
    if message["t"] == "snapshot":
        return copy.deepcopy(message)
    assert message["seq"] == view["seq"] + 1
    view["seq"] += 1
    seats = {seat["seat"]: seat for seat in view["seats"]}
    for event in message["events"]:
        fields = {name: value for name, value in event.items() if name != "e"}
        if event["e"] == "cells":
            cells = bytearray(seats[event["seat"]]["cells"])
            for cell, value in event["set"]:
                cells[cell] = value
            seats[event["seat"]]["cells"] = bytes(cells)
        elif event["e"] == "seat":
            seats[event["seat"]].update(fields)
        elif event["e"] == "room":
            view["room"].update(fields)
        elif event["e"] == "chat" and all(line["id"] != event["id"] for line in view["chat"]):
            view["chat"] = [*view["chat"], fields][-30:]
    return view


class Peer:
    def __init__(self, socket):
        self.socket = socket
        self.messages = []
        self.view = None
        self.me = None
        self.n = 0
        self.close_code = None
        self._ids = itertools.count(1)
        self._replies = {}
        self._changed = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        return cls(await connect(url, subprotocols=["minerace.v1"], proxy=None, close_timeout=1, **options))

    async def _read(self):
        try:
            with contextlib.suppress(ConnectionClosed):
                async for data in self.socket:
                    message = msgpack.unpackb(data)
                    self.messages.append(message)
                    if message["t"] in ("snapshot", "delta"):
                        self.view = fold(self.view, message)
                    elif message["t"] in ("ok", "error"):
                        assert message["id"] not in self._replies, "answered twice"
                        self._replies[message["id"]] = message
                    self._changed.set()
            self.close_code = self.socket.close_code
        finally:
            self._changed.set()

    async def until(self, check):
        """Wait for `check()` to be true, and return its value."""
        async with asyncio.timeout(PATIENCE_S):
            while not (result := check()):
                if self._reader.done():
                    self._reader.result()
                    raise ConnectionError(f"closed with {self.close_code}")
                self._changed.clear()
                await self._changed.wait()
        return result

    async def send(self, t, **fields):
        """Send without waiting. Returns the request's id."""
        request_id = next(self._ids)
        await self.socket.send(msgpack.packb({"t": t, "id": request_id, **fields}))
        return request_id

    async def reply_to(self, request_id):
        return await self.until(lambda: self._replies.get(request_id))

    async def ask(self, t, **fields):
        return await self.reply_to(await self.send(t, **fields))

    async def ok(self, t, **fields):
        reply = await self.ask(t, **fields)
        assert reply["t"] == "ok", reply
        return reply

    async def code(self, t, **fields):
        """The error code, or "ok"."""
        return (await self.ask(t, **fields)).get("code", "ok")

    async def hello(self, **fields):
        self.me = await self.ok("hello", **fields)
        return self

    async def move(self, t, cell=None, **fields):
        self.n += 1
        return await self.code(t, n=self.n, **({} if cell is None else {"cell": cell}), **fields)

    async def clear_board(self, mines):
        for cell in range(len(self.seat()["cells"])):
            if cell not in mines and self.seat()["cells"][cell] == 9:
                assert await self.move("reveal", cell) == "ok"

    async def phase(self, phase):
        await self.until(lambda: self.view and self.room["phase"] == phase)

    async def message(self, t, **fields):
        wanted = {"t": t, **fields}.items()
        return await self.until(
            lambda: next((each for each in self.messages if wanted <= each.items()), None)
        )

    async def closed(self):
        return await self.until(lambda: self.close_code)

    @property
    def room(self):
        return self.view["room"]

    def seat(self, number=None):
        number = self.view["you"]["seat"] if number is None else number
        return next((seat for seat in self.view["seats"] if seat["seat"] == number), None)

    async def drop(self):
        """Cut the link without a goodbye."""
        self.socket.transport.abort()
        await self._reader
