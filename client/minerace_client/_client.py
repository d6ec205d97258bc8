"""The client: one method for each request of protocol.md."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack

from minerace_client._address import DEFAULT_SERVER, Address
from minerace_client._api import Api, Headers, Json, read_headers
from minerace_client._connection import keep_connected
from minerace_client._crossing import Answer, SeenBoard
from minerace_client._errors import Refused
from minerace_client._session import Session
from minerace_client._tournaments import Tournaments
from minerace_client._updates import Update
from minerace_client._view import View

_LAST_MOVES_S = 3


class Settings(TypedDict, total=False):
    """What `create` and `configure` take. None is the same as leaving a setting out."""

    board: str | dict[str, int] | None
    layout: str | None
    seed: str | None
    no_guess: bool | None
    listed: bool | None
    spectators: str | None
    on_mine: str | None
    countdown_ms: int | None
    time_limit_ms: int | None
    series: dict[str, Any] | None
    locked: bool | None
    instant: bool | None
    title: str | None
    cutoff_ms: int | None
    auto_start_ms: int | None
    handicaps: str | None
    teams: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    """A safe cell (`risk` 0), an unflagged mine that leads to one (1), or the best guess."""

    cell: int
    risk: float
    reason: str
    pattern: str
    because: list[int]


@asynccontextmanager
async def connect(
    server: str = DEFAULT_SERVER,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    password: str | None = None,
    transfer: str | None = None,
    recovery: str | None = None,
    headers: Headers = None,
) -> AsyncIterator["Client"]:
    """Connect to a server, given its address or any link to it, and stay connected inside the block.

    Raises at once if the server cannot be reached. After that, it reconnects whenever it must.
    `headers` go with every request, for a proxy that wants a login of its own.
    """
    credentials = {"token": token, "password": password, "transfer": transfer, "recovery": recovery}
    session = Session({"name": name, "bot": bot, **credentials})
    client = Client(session, Address.parse(server), Api(server, password=password, headers=headers))
    keeper = asyncio.create_task(keep_connected(client.address, session, read_headers(headers)))
    try:
        await session.updates.until(lambda: session.state == "connected")
        yield client
        if moves := session.outbox.unanswered_moves():
            await asyncio.wait(moves, timeout=_LAST_MOVES_S)
    finally:
        keeper.cancel()
        await asyncio.wait([keeper])


class Client(Tournaments):
    """A connected player, made by `connect`. A request that the server turns down raises `Refused`."""

    def __init__(self, session: Session, address: Address, api: Api) -> None:
        self._session = session
        self._request = session.request
        self._seen = SeenBoard()
        self.address = address
        self.api = api

    # What the client knows

    @property
    def player(self) -> str:
        return str(self._session.identity["player"])

    @property
    def token(self) -> str:
        """Give this to `connect` to return as the same player. Keep it secret."""
        return str(self._session.identity["token"])

    @property
    def name(self) -> str:
        return str(self._session.identity["name"])

    @property
    def features(self) -> list[str]:
        return list(self._session.identity["features"])

    @property
    def limits(self) -> dict[str, int | None]:
        return dict(self._session.identity["limits"])

    @property
    def state(self) -> str:
        """`connected`, `reconnecting`, `waiting` (the server is, for its store) or `closed`."""
        return self._session.state

    @property
    def in_room(self) -> bool:
        return self._session.view is not None

    @property
    def view(self) -> View:
        """The room as it is now. Raises `Refused` outside a room."""
        if self._session.view is None:
            raise Refused("not_allowed", "You are not in a room.")
        return self._session.view

    def now(self) -> int:
        """An estimate of the server's clock, for comparing with `starts_at`. Each `ping` renews it."""
        return round(time.monotonic() * 1000 + self._session.clock_offset_ms)

    def updates(self) -> AsyncIterator[Update]:
        """Each change, for one reader. One who falls far behind gets a `snapshot` for those missed."""
        return self._session.updates.read()

    async def until(self, condition: Callable[[View], object]) -> View:
        """Wait until the condition holds. Raises `Refused` once you are in no room, and wait for none."""
        session = self._session

        def awaits_a_room() -> bool:
            return bool(session.queued) or (session.view is None and session.expects_a_game)

        await session.updates.until(lambda: not awaits_a_room() and condition(self.view))
        return self.view

    # Identity

    async def rename(self, name: str) -> None:
        self._session.identity["name"] = (await self._request("rename", {"name": name}))["name"]

    async def transfer(self) -> str:
        """A one-time code that makes another device this player: see `connect`."""
        return str((await self._request("transfer", {}))["code"])

    async def recovery(self, old: str | None = None) -> str:
        """A new lasting key for `connect`. The earlier one works for 30 more days, unless it is given as `old`."""
        return str((await self._request("recovery", {"old": old}))["key"])

    async def sign_out_others(self) -> None:
        """End every other token and transfer code of this player, and their connections."""
        await self._request("sign_out_others", {})

    async def ping(self) -> float:
        """The round trip, in milliseconds."""
        return await self._session.ping()

    # Entering and leaving

    async def create(
        self, mode: Literal["solo", "race", "daily", "coop"], **settings: Unpack[Settings]
    ) -> View:
        """Make a room with a `board` or a `layout`, and sit in it as host."""
        await self._request("create", {"mode": mode, **settings})
        return self.view

    async def challenge(self, game: str, seat: int = 0, **settings: Unpack[Settings]) -> View:
        """Make a room in which to race the recorded run of a seat that won."""
        await self._request("create", {"mode": "race", "challenge": {"game": game, "seat": seat}, **settings})
        return self.view

    async def daily(self) -> View:
        """Begin your one attempt at today's board, or return to it. `leave` gives it up."""
        await self._request("create", {"mode": "daily"})
        return self.view

    async def take_challenge(self, code: str, **settings: Unpack[Settings]) -> View:
        """Make a room for a challenge that was sent, or return to your attempt. Your first `start` counts."""
        await self._request("create", {"mode": "race", "challenge": {"code": code}, **settings})
        return self.view

    async def play_from(self, game: str, step: int, seat: int = 0, **settings: Unpack[Settings]) -> View:
        """Make a solo room at the position after that seat's first `step` moves."""
        position = {"game": game, "seat": seat, "step": step}
        await self._request("create", {"mode": "solo", "from": position, **settings})
        return self.view

    async def join(self, room: str) -> View:
        """Take a seat, by invite code or link. The room's id is enough to return to your own."""
        await self._request("join", {"room": room})
        return self.view

    async def watch(self, room: str) -> View:
        await self._request("watch", {"room": room})
        return self.view

    async def queue(self, board: str) -> float:
        """Ask for a rated duel, and return your rating. `until` waits for the match; `leave` cancels."""
        return float((await self._request("queue", {"board": board}))["rating"])

    async def leave(self) -> None:
        await self._request("leave", {})

    # Challenges

    async def send_challenge(self, game: str, seat: int = 0, *, answers: str | None = None) -> str:
        """Returns a code for your run, won or lost. It also goes to the sender of the challenge it `answers`."""
        return str(
            (await self._request("send_challenge", {"game": game, "seat": seat, "answers": answers}))["code"]
        )

    async def open_challenge(self, code: str) -> Json:
        """A challenge with all attempts at it, and with their games once you have played."""
        return dict((await self._request("open_challenge", {"code": code}))["challenge"])

    async def challenges(self) -> list[Json]:
        """Those that you have sent, opened or been answered with."""
        return list((await self._request("list_challenges", {}))["challenges"])

    # Running a room

    async def start(self, *, seed: str | None = None, layout: str | None = None, retry: bool = False) -> None:
        """Begin a race's next round, or replace a solo board."""
        number = self.view.room.round
        fields = {"round": number, "seed": seed, "layout": layout, "retry": retry or None}
        await self._request("start", fields, lambda view: view.room.round > number)

    async def end(self) -> None:
        fields = {"round": self.view.room.round}
        await self._request("end", fields, lambda view: view.room.phase in ("waiting", "finished"))

    async def configure(self, **settings: Unpack[Settings]) -> None:
        await self._request("configure", dict(settings))

    async def add_bot(self, level: int) -> int:
        """Seat a computer racer of level 1 to 5, and return its seat."""
        return int((await self._request("add_bot", {"level": level}))["seat"])

    async def kick(self, seat: int) -> None:
        await self._request(
            "kick", {"seat": seat}, lambda view: seat not in view.seats or view.seats[seat].left
        )

    async def hand_over(self, seat: int) -> None:
        await self._request("hand_over", {"seat": seat}, lambda view: view.room.host == seat)

    async def handicap(self, seat: int, delay_ms: int) -> None:
        """Open that seat's board this much later, from the next round. 0 takes the delay away."""
        await self._request("handicap", {"seat": seat, "delay_ms": delay_ms})

    async def hold(self, on: bool = True) -> None:
        """Keep a series' next round from starting by itself."""
        await self._request("hold", {"on": on})

    async def sit_out(self, on: bool = True) -> None:
        """From the next round, keep your seat without racing."""
        await self._request("sit_out", {"on": on})

    async def ready(self, on: bool = True) -> None:
        await self._request("ready", {"on": on})

    async def chat(self, text: str, *, team: bool = False) -> None:
        await self._request("chat", {"text": text, "team": team or None})

    async def team(self, team: int, seat: int | None = None) -> None:
        """Between rounds, change your team, counted from 0. The host may name any seat."""
        await self._request("team", {"team": team, "seat": seat})

    async def shuffle_teams(self) -> None:
        await self._request("shuffle_teams", {})

    async def point(self, cell: int) -> None:
        """Show your team a cell. It reaches them as a `point` event in `updates`."""
        await self._request("point", {"cell": cell, "round": self.view.room.round})

    # Playing. A move goes out when it is made; await it, now or later, to know that it is stored and shown.

    def reveal(self, cell: int) -> Awaitable[object]:
        if self._seen.is_flag(self.view, cell):
            return self._skip_move()
        return self._seen.opened(self._move("reveal", cell=cell))

    def chord(self, cell: int) -> Awaitable[object]:
        flags = self._seen.flags_around(self.view, cell)
        if self._seen.chord_is_idle(self.view, cell, flags):
            return self._skip_move()
        return self._seen.opened(self._move("chord", cell=cell, flags=flags))

    def flag(self, cell: int, on: bool = True) -> Awaitable[object]:
        return self._seen.flagged(cell, on, self._move("flag", cell=cell, on=on))

    def undo(self) -> Awaitable[object]:
        return self._move("undo")

    async def pause(self, on: bool = True) -> None:
        await self._request("pause", {"on": on})

    async def hint(self) -> Hint:
        answer = await self._request("hint", {})
        return Hint(**{name: answer[name] for name in Hint.__dataclass_fields__})

    def _skip_move(self) -> Answer:
        """It would do nothing, unless a teammate changed that on the way. The ping keeps its place in line."""
        return self._request("ping", {})

    def _move(self, kind: str, **fields: object) -> Answer:
        # One counter serves every room, since `n` may skip.
        self._session.last_n += 1
        room = self.view.room
        # A tournament may be changing our room just now. A server without them would refuse the field.
        where = {"round": room.round, "room": room.id if self.in_tournament else None}
        return self._request(kind, {**fields, "n": self._session.last_n, **where})
