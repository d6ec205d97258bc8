"""Plays a script against a server whose time and secrets are fixed, and notes all that it says and stores."""

import asyncio
import contextlib
import json
import sqlite3
import sys

import msgpack

from tests.releases import fixed_server
from tests.support.peer import Peer
from tests.support.processes import Server, wait_for

EPOCH = 4_000_000_000_000
"""In 2096, so that a server on the real clock finds nothing expired."""

_STEP_MS = 700  # Two of these are too short to be taken for an outage.
_HEADERS = ("Content-Type", "Cache-Control", "Content-Disposition", "Content-Security-Policy")


def plain(value):
    """As JSON would give it back."""
    return json.loads(json.dumps(value, default=bytes.hex))


class FixedServer(Server):
    def __init__(self, folder, env=None):
        super().__init__(folder, "--tick-ms", "1")
        self.clock = folder / "clock"
        self.clock.write_bytes(fixed_server.CLOCK.pack(EPOCH))
        self.env = {"CLOCK_FILE": str(self.clock), **(env or {})}

    def command(self):
        return [sys.executable, "-P", fixed_server.__file__, *super().command()[3:]]

    def query(self, sql):
        with contextlib.closing(sqlite3.connect(self.folder / "data" / "minerace.db")) as db:
            return db.execute(sql).fetchall()


class Recorder:
    def __init__(self, server):
        self.server = server
        self.now = EPOCH
        self.peers = []
        self.answers = []
        self._probes = {}

    async def player(self, name, **fields):
        peer = await (await Peer.open(self.server.ws_url)).hello(name=name, **fields)
        self.peers.append(peer)
        self._probes[peer] = set()
        return peer

    async def ask(self, peer, t, **fields):
        reply = await peer.ask(t, **fields)
        await self.flush()
        return reply

    async def move(self, peer, t, cell=None, *, after_ms=0, **fields):
        await self.wait(after_ms)
        await peer.move(t, cell, **fields)
        await self.flush()

    async def clear_board(self, peer, mines):
        await self.wait(2100)
        for cell in range(len(peer.seat()["cells"])):
            if cell not in mines and peer.seat()["cells"][cell] == 9:
                await self.move(peer, "reveal", cell)

    async def flush(self):
        """A room's answer follows all that is pending for its client, so no two steps share a delta."""
        for peer in self.peers:
            self._probes[peer].add((await peer.ask("hand_over", seat=99))["id"])

    async def wait(self, ms):
        """Move the clock in steps, each once the server has renewed its leases."""
        until = self.now + ms
        while self.now < until:
            self.now = min(self.now + _STEP_MS, until)
            with self.server.clock.open("r+b") as clock:
                clock.write(fixed_server.CLOCK.pack(self.now))
            behind = f"SELECT 1 FROM rooms WHERE alive_at < {self.now - 400}"
            await asyncio.to_thread(wait_for, lambda: not self.server.query(behind), "the leases")  # noqa: B023

    def mines(self, room):
        ((entry,),) = self.server.query(
            f"SELECT entry FROM entries WHERE room = '{room}' ORDER BY seq LIMIT 1"
        )
        return set(_unpack(entry)["round"]["placements"][-1]["mines"])

    def get(self, *paths):
        self.answers += [answer(self.server, path) for path in paths]

    def get_game(self, game):
        forms = (
            "",
            "/replay",
            "/review",
            "/odds?step=1",
            ".evf",
            ".mbf",
            ".txt",
            "?seat=9",
            "/odds?step=9999",
        )
        self.get(*(f"/api/games/{game}{form}" for form in forms))

    def get_standings(self, board):
        players = [f"/api/players/{peer.me['player']}" for peer in self.peers]
        tables = [f"/api/leaderboard?board={board}&no_guess={no}&bots=1" for no in (0, 1)]
        self.get(*players, *tables, "/api/ratings?bots=1")

    async def finish(self):
        frames = [
            [
                {name: value for name, value in message.items() if name != "seq"}
                for message in peer.messages
                if message["t"] != "error" or message["id"] not in self._probes[peer]
            ]
            for peer in self.peers
        ]
        query = self.server.query
        store = {
            "documents": {key: [_unpack(value), at] for key, value, at in query("SELECT * FROM documents")},
            "ranks": query("SELECT * FROM ranks ORDER BY name, member"),
            "logs": [_unpack(entry) for (entry,) in query("SELECT entry FROM entries ORDER BY room, seq")],
        }
        for peer in self.peers:
            await peer.drop()
        return plain({"frames": frames, "answers": self.answers, "store": store})


def answer(server, path):
    status, headers, body = server.get(path)
    body = json.loads(body) if headers["Content-Type"] == "application/json" else body.hex()
    return {"path": path, "status": status, "body": body, **{name: headers[name] for name in _HEADERS}}


def _unpack(data):
    return msgpack.unpackb(data, strict_map_key=False)


async def record(script, server):
    recorder = Recorder(server)
    await script(recorder)
    return await recorder.finish()
