"""Bots that enter a knockout and play each game that they are carried to, noting when each was ready."""

import heapq
import random
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from time import perf_counter
from typing import Any, NamedTuple

import msgpack

from bench.contenders import Stage
from bench.load.link import OPENED, Link, framed
from bench.load.loop import Loop, Stalled, Steps

BOARD = "large"
_SETTINGS = {"board": BOARD, "countdown_ms": 0, "break_ms": 0}
_FASTEST = 0.75
"""The share of a game's time that the quickest bot takes."""


class Wait(NamedTuple):
    player: str
    free_at: float
    """When the bot sent the move that won its last game, or when the start was sent."""
    ready_at: float
    """When it received its open board."""


class _Bot:
    link: Link

    def __init__(self, game_s: float) -> None:
        self.game_s = game_s
        self.player = ""
        self.room: str | None = None
        """Where it is playing, if it is."""
        self.moved_at = 0.0
        self._ids = count(1)

    def send(self, kind: str, **fields: object) -> None:
        self.link.send(framed(msgpack.packb({"t": kind, "id": next(self._ids), **fields})))

    def reveal(self, cell: int) -> None:
        self.moved_at = perf_counter()
        self.send("reveal", cell=cell, n=next(self._ids))

    def ask(self, kind: str, **fields: object) -> Steps[dict[str, Any]]:
        self.send(kind, **fields)
        while (answer := msgpack.unpackb((yield self.link, b"")))["t"] != "ok":
            if answer["t"] == "error":
                raise Stalled(f"{kind} was refused: {answer['message']}")
        return dict(answer)

    def connect(self, loop: Loop, port: int) -> Steps[None]:
        self.link = loop.connect(port, "/ws", racer=True)
        yield self.link, OPENED
        self.player = (yield from self.ask("hello", bot=True))["player"]


class Knockout:
    def __init__(
        self, stage: Stage, entrants: int, game_s: float, clicks: Callable[[str], list[int]]
    ) -> None:
        paces = random.Random(0)
        self.organiser = _Bot(0)
        self.bots = [_Bot(game_s * paces.uniform(_FASTEST, 1)) for _ in range(entrants)]
        self.made: dict[str, Any] = {}
        self.waits: defaultdict[str, list[Wait]] = defaultdict(list)
        self.lateness: list[float] = []
        self.finished = False
        self._loop = stage.loop
        self._port = stage.servers[0].port
        self._clicks = clicks
        self._due: list[tuple[float, int, _Bot, str, int]] = []
        self._order = count()

    def gather(self) -> None:
        def create() -> Steps[None]:
            self.made = yield from self.organiser.ask("create_tournament", **_SETTINGS)

        def enter(bot: _Bot) -> Steps[None]:
            yield from bot.ask("enter_tournament", tournament=self.made["invite"])

        everyone = self.organiser, *self.bots
        self._loop.complete([bot.connect(self._loop, self._port) for bot in everyone], "connecting")
        self._loop.complete([create()], "making the tournament")
        self._loop.complete(map(enter, self.bots), "entering")

    def run(self, limit_s: float) -> None:
        began = perf_counter()
        for bot in self.bots:
            bot.moved_at = began
            self._listen(bot, "")
        self.organiser.send("start_tournament", tournament=self.made["tournament"])
        self._await_the_end()
        while not self.finished:
            if (now := perf_counter()) > began + limit_s:
                raise Stalled(f"the knockout was not over after {limit_s:.0f} s")
            if self._due and self._due[0][0] <= now:
                self._move()
            self._loop.turn(self._due[0][0] if self._due else now + 0.02)

    def _await_the_end(self) -> None:
        def heard(_: bytes) -> None:
            self.finished = True

        self.organiser.link.awaited = msgpack.packb("phase") + msgpack.packb("finished"), heard

    def _listen(self, bot: _Bot, room: str) -> None:
        """Only what names a phase is decoded, so the bracket's changes cost the load next to nothing."""

        def heard(data: bytes) -> None:
            message = msgpack.unpackb(data)
            snapshot = [message["room"]] if message["t"] == "snapshot" else []
            now_in = snapshot[0]["id"] if snapshot else room
            for phase in [it["phase"] for it in message.get("events", snapshot) if "phase" in it]:
                if phase == "playing" and bot.room != now_in:
                    self.waits[now_in].append(Wait(bot.player, bot.moved_at, bot.link.times[-1]))
                    self._plan(bot, now_in, 0, perf_counter() + bot.game_s / 10)
                bot.room = now_in if phase == "playing" else None
            self._listen(bot, now_in)

        bot.link.awaited = msgpack.packb("phase"), heard

    def _plan(self, bot: _Bot, room: str, step: int, at: float) -> None:
        heapq.heappush(self._due, (at, next(self._order), bot, room, step))

    def _move(self) -> None:
        at, _, bot, room, step = heapq.heappop(self._due)
        if bot.room == room and step < len(cells := self._clicks(room)):
            bot.reveal(cells[step])
            self.lateness.append(bot.moved_at - at)
            self._plan(bot, room, step + 1, at + bot.game_s * 0.9 / len(cells))
