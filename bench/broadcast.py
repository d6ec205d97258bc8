"""The plain baseline: `python -m bench.broadcast PORT` sends each move to the watchers with `broadcast()`.

It plays by Minerace's rules and speaks just enough of its protocol for the load. It stores nothing.
"""

import contextlib
import secrets
import sys
from functools import cache
from typing import Any

import uvloop
from msgspec.msgpack import decode, encode
from websockets import ConnectionClosed, Subprotocol
from websockets.asyncio.server import ServerConnection, broadcast, serve

from minerace.rooms.play.boards import generate
from minerace.rules.board import Board, parse_board
from minerace.rules.minefield import Minefield, progress
from minerace.rules.seeds import race_start

Fields = dict[str, Any]
_generate = cache(generate)


class Audience:
    def __init__(self, *sockets: ServerConnection) -> None:
        self.sockets = set(sockets)
        self.seq = 0

    def send(self, message: Fields) -> None:
        self.seq += 1
        broadcast(self.sockets, encode({**message, "seq": self.seq}))


class Race:
    def __init__(self, board: Board, no_guess: bool) -> None:
        self.board, self.no_guess = board, no_guess
        self.racers: list[Audience] = []
        self.watchers = Audience()
        self.fields: list[Minefield] = []
        self.round = 0

    def snapshot(self, viewer: int | None) -> Fields:
        seats = [
            {"seat": seat, "cells": field.cells if viewer in (None, seat) else None}
            for seat, field in enumerate(self.fields)
        ]
        return {"t": "snapshot", "room": {"round": self.round, "phase": "playing"}, "seats": seats}

    def start(self, seed: str) -> None:
        start = race_start(seed, self.board)
        layout = _generate(seed, self.board, start, self.no_guess)
        assert layout is not None
        self.round += 1
        self.fields = [Minefield(self.board, [layout]) for _ in self.racers]
        for field in self.fields:
            field.play("reveal", start)
        for seat, racer in enumerate(self.racers):
            racer.send(self.snapshot(seat))
        self.watchers.send(self.snapshot(None))

    def move(self, seat: int, request: Fields) -> None:
        field = self.fields[seat]
        cells = {"e": "cells", "seat": seat, "set": field.play(request["t"], request["cell"])}
        public: list[Fields] = [
            {"e": "seat", "seat": seat, "progress": progress(field.opened, 0, self.board)}
        ]
        if all(each.cleared for each in self.fields):
            public.append({"e": "room", "phase": "finished"})
        for number, racer in enumerate(self.racers):
            racer.send({"t": "delta", "events": [cells, *public] if number == seat else public})
        self.watchers.send({"t": "delta", "events": [cells, *public]})


_races: dict[str, Race] = {}


async def _attend(socket: ServerConnection) -> None:
    with contextlib.suppress(ConnectionClosed):
        while True:
            request = decode(await socket.recv(decode=False))
            kind, reply = request["t"], {"t": "ok", "id": request["id"]}
            if kind == "create":
                request["room"] = reply["invite"] = secrets.token_hex(8)
                _races[reply["invite"]] = Race(parse_board(request["board"]), request["no_guess"])
            if kind in ("create", "join"):
                race = _races[request["room"]]
                seat = len(race.racers)
                race.racers.append(Audience(socket))
            elif kind == "watch":
                race = _races[request["room"]]
                race.watchers.sockets.add(socket)
                await socket.send(encode(race.snapshot(None) | {"seq": race.watchers.seq}))
            elif kind == "start":
                race.start(request["seed"])
            elif kind in ("hello", "ping"):
                reply |= {"token": "", "now": 0}
            else:
                race.move(seat, request)
                continue  # The delta is the answer.
            await socket.send(encode(reply))


async def _serve(port: int) -> None:
    protocols = [Subprotocol("minerace.v1")]
    server = await serve(_attend, "127.0.0.1", port, subprotocols=protocols, compression=None, backlog=4096)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(_serve(int(sys.argv[1])))
