"""How the load speaks to each kind of server, and afterwards reads what it was sent."""

import json
import subprocess
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from msgspec.msgpack import decode, encode

from bench.load.games import Click, Round
from bench.load.link import OPENED, Link, framed
from bench.load.loop import Loop, Stalled, Steps
from minerace.rules.board import Board

COLYSEUS_FOLDER = Path(__file__).parents[1] / "colyseus"


def marker(field: str, value: str | None = None) -> bytes:
    """The bytes by which a msgpack message with this field can be told, without decoding it."""
    return encode(field) + (b"" if value is None else encode(value))


class Update(NamedTuple):
    """What one message says about the boards."""

    round: int | None
    boards: tuple[tuple[int, bytes], ...]
    cells: tuple[tuple[int, int, int], ...]
    """Seat, cell and value."""


Reading = list[Update | None]
"""An entry per message. It stops short at a message that refuses a request or is out of sequence."""


class Dialect(Protocol):
    ping: bytes

    def create(self, loop: Loop, board: Board, no_guess: bool) -> Steps[tuple[Link, str]]: ...
    def enter(self, loop: Loop, room: str, *, racer: bool) -> Steps[Link]: ...
    def start(self, game: Round) -> bytes: ...
    def await_deal(self, host: Link) -> Steps[None]: ...
    def move(self, click: Click, n: int, round_number: int) -> bytes: ...
    def read(self, streams: list[list[bytes]]) -> list[Reading]: ...


class MineraceDialect:
    ping = framed(encode({"t": "ping", "id": 0}))

    def __init__(
        self, port: int, *, racers_port: int | None = None, watchers_port: int | None = None
    ) -> None:
        """Rooms are made at `port`, so that node owns them. Clients may come in by another."""
        self._port = port
        self._ports = {True: racers_port or port, False: watchers_port or port}

    def create(self, loop: Loop, board: Board, no_guess: bool) -> Steps[tuple[Link, str]]:
        host = loop.connect(self._port, "/ws", racer=True)
        yield host, OPENED
        token = (yield from _ask(host, t="hello"))["token"]
        size = f"{board.width}x{board.height}/{board.mines}"
        made = yield from _ask(host, t="create", mode="race", board=size, no_guess=no_guess, countdown_ms=0)
        if self._ports[True] != self._port:
            host = yield from self.enter(loop, made["invite"], racer=True, token=token)
        return host, made["invite"]

    def enter(self, loop: Loop, room: str, *, racer: bool, token: str | None = None) -> Steps[Link]:
        link = loop.connect(self._ports[racer], "/ws", racer=racer)
        yield link, OPENED
        yield from _ask(link, t="hello", token=token)
        yield from _ask(link, t="join" if racer else "watch", room=room)
        return link

    def start(self, game: Round) -> bytes:
        return framed(encode({"t": "start", "id": 0, "seed": game.seed}))

    def await_deal(self, host: Link) -> Steps[None]:
        yield from ()  # The boards came with the phase.

    def move(self, click: Click, n: int, round_number: int) -> bytes:
        request = {"t": click.kind, "id": n, "cell": click.cell, "n": n, "round": round_number}
        return framed(encode(request | {"on": True} if click.kind == "flag" else request))

    def read(self, streams: list[list[bytes]]) -> list[Reading]:
        parse = cache(_parse)
        readings = []
        for stream in streams:
            reading: Reading = []
            last_seq = 0
            for kind, seq, update in map(parse, stream):
                if kind == "error" or (kind == "delta" and seq != last_seq + 1):
                    break
                last_seq = last_seq if seq is None else seq
                reading.append(update)
            readings.append(reading)
        return readings


_ANSWERS = marker("id") + encode(0xBE7C4)


def _ask(link: Link, **request: object) -> Steps[Any]:
    link.send(framed(encode({**request, "id": 0xBE7C4})))
    reply = decode((yield link, _ANSWERS))
    if reply["t"] != "ok":
        raise Stalled(f"`{request['t']}` was refused: {reply['message']}")
    return reply


def _parse(data: bytes) -> tuple[str, int | None, Update | None]:
    message = decode(data)
    update = None
    if message["t"] == "snapshot":
        boards = tuple((seat["seat"], seat["cells"]) for seat in message["seats"] if seat["cells"])
        update = Update(message["room"]["round"], boards, ())
    elif events := [event for event in message.get("events", ()) if event["e"] == "cells"]:
        update = Update(
            None, (), tuple((it["seat"], cell, value) for it in events for cell, value in it["set"])
        )
    return message["t"], message.get("seq"), update


_JOIN_ROOM, _ROOM_DATA = b"\x0a", b"\x0d"
_TYPES = {"reveal": 0, "flag": 1, "chord": 2, "start": 3, "ping": 4}


def _room_data(kind: str, body: object) -> bytes:
    return framed(_ROOM_DATA + encode(_TYPES[kind]) + encode(body))


class ColyseusDialect:
    ping = _room_data("ping", None)

    def __init__(self, port: int) -> None:
        self._port = port

    def create(self, loop: Loop, board: Board, no_guess: bool) -> Steps[tuple[Link, str]]:
        return self._take_seat(loop, "create/race", racer=True)

    def enter(self, loop: Loop, room: str, *, racer: bool) -> Steps[Link]:
        link, _ = yield from self._take_seat(loop, f"joinById/{room}", racer=racer)
        return link

    def start(self, game: Round) -> bytes:
        layout, board = game.layout, game.layout.board
        given = {"width": board.width, "height": board.height, "mines": layout.mines, "start": layout.start}
        return _room_data("start", given)

    def await_deal(self, host: Link) -> Steps[None]:
        """Whoever joins before this patch gets the boards in the state and again in it, and a wrong view."""
        yield host, b"playing"

    def move(self, click: Click, n: int, round_number: int) -> bytes:
        return _room_data(click.kind, click.cell)

    def read(self, streams: list[list[bytes]]) -> list[Reading]:
        # The first message holds the client's own reconnection token, and no state.
        keys = [tuple(stream[1:]) for stream in streams]
        distinct = list(dict.fromkeys(keys))
        lines = "".join(" ".join(message.hex() for message in key) + "\n" for key in distinct)
        command = ["node", str(COLYSEUS_FOLDER / "decode.js")]
        output = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout
        readings: dict[tuple[bytes, ...], Reading] = {
            key: [None, *(it and Update(it[0], (), tuple(map(tuple, it[1]))) for it in json.loads(line))]
            for key, line in zip(distinct, output.splitlines(), strict=True)
        }
        return [readings[key] for key in keys]

    def _take_seat(self, loop: Loop, method: str, *, racer: bool) -> Steps[tuple[Link, str]]:
        matchmaker = HTTPConnection("127.0.0.1", self._port, timeout=30)
        # Without the type, the options are dropped in silence and every watcher is seated.
        options, headers = json.dumps({"watch": not racer}).encode(), {"Content-Type": "application/json"}
        matchmaker.request("POST", f"/matchmake/{method}", options, headers)
        seat = json.load(matchmaker.getresponse())
        matchmaker.close()
        path = f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        link = loop.connect(self._port, path, racer=racer)
        yield link, b"schema"
        link.send(framed(_JOIN_ROOM))
        yield link, b""  # The whole state.
        return link, seat["roomId"]
