"""The server's HTTP API. Answers are its JSON, as protocol.md describes it."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from http.client import HTTPException
from typing import Any, Literal
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import OpenerDirector, ProxyHandler, Request, build_opener

from minerace_client._address import DEFAULT_SERVER, Address
from minerace_client._errors import MineraceError, Refused, not_unicode, unreachable
from minerace_client._proxies import Route, http_route

Json = dict[str, Any]
Headers = Mapping[str, str] | str | None

_TIMEOUT_S = 30
_MAX_BYTES = 64 * 2**20


def read_headers(given: Headers) -> dict[str, str]:
    """Text has a `Name: value` on each line, as copied from a browser's developer tools."""
    if not isinstance(given, str):
        return dict(given or {})
    lines = [line.partition(":") for line in given.splitlines() if line.strip()]
    if not all(colon for _, colon, _ in lines):
        raise ValueError("Each line of `headers` must have the form `Name: value`.")
    return {name.strip(): value.strip() for name, _, value in lines}


class Api:
    """Needs no player and holds no connection. Each call raises `Refused` or `Disconnected` on failure."""

    def __init__(
        self,
        server: str = DEFAULT_SERVER,
        *,
        password: str | None = None,
        headers: Headers = None,
    ) -> None:
        self._address = Address.parse(server)
        self._password = password
        self._headers = read_headers(headers)

    async def info(self) -> Json:
        return await self._json("info")

    async def rooms(self, *, limit: int | None = None) -> list[Json]:
        """Listed rooms, the most interesting first."""
        return list((await self._json("rooms", limit=limit))["rooms"])

    async def leaderboard(
        self,
        board: str = "large",
        *,
        no_guess: bool = True,
        bots: bool = False,
        period: Literal["all", "week"] = "all",
        limit: int | None = None,
    ) -> list[Json]:
        query = {"board": board, "no_guess": int(no_guess), "bots": int(bots), "period": period}
        return list((await self._json("leaderboard", limit=limit, **query))["entries"])

    async def ratings(self, *, bots: bool = False, limit: int | None = None) -> list[Json]:
        return list((await self._json("ratings", bots=int(bots), limit=limit))["entries"])

    async def daily(self, day: str | None = None, *, bots: bool = False, limit: int | None = None) -> Json:
        """The facts and the table of today's board, or of a past day's, given as YYYY-MM-DD."""
        return await self._json("daily", day=day, bots=int(bots), limit=limit)

    async def daily_week(
        self, day: str | None = None, *, bots: bool = False, limit: int | None = None
    ) -> Json:
        return await self._json("daily", "week", day=day, bots=int(bots), limit=limit)

    async def daily_player(self, player: str, day: str | None = None) -> Json:
        """A player's streaks, and their attempts in that day's week."""
        return await self._json("daily", "players", player, day=day)

    async def player(self, player: str) -> Json:
        return await self._json("players", player)

    async def stats(self, player: str) -> Json:
        return await self._json("players", player, "stats")

    async def games(self, player: str, *, before: str | None = None, limit: int | None = None) -> Json:
        """One page of the player's history. `before` is the `next` of the page before."""
        return await self._json("players", player, "games", before=before, limit=limit)

    async def history(self, player: str) -> AsyncIterator[Json]:
        """All of the player's games, newest first, fetched as they are needed."""
        before = None
        while True:
            page = await self.games(player, before=before)
            for game in page["games"]:
                yield game
            if (before := page["next"]) is None:
                return

    async def games_csv(self, player: str) -> str:
        return await self._csv("players", player, "games.csv")

    async def versus(self, player: str, other: str) -> Json:
        """The first player's wins, losses and draws against the other."""
        return await self._json("players", player, "versus", other)

    async def rivals(self, player: str) -> list[Json]:
        """Those whom the player has raced most often, each with the score."""
        return list((await self._json("players", player, "versus"))["rivals"])

    async def challenge(self, code: str) -> Json:
        """A sent challenge and the attempts at it, without their games."""
        return await self._json("challenges", code)

    async def series(self, series: str) -> Json:
        """A series' standings and rounds, by the id in `room.series`."""
        return await self._json("series", series)

    async def series_csv(self, series: str) -> str:
        return await self._csv("series", f"{series}.csv")

    async def tournament(self, tournament: str) -> Json:
        """Its bracket and standings, by id or invite."""
        return await self._json("tournaments", tournament)

    async def tournament_csv(
        self, tournament: str, table: Literal["standings", "matches"] = "standings"
    ) -> str:
        return await self._csv("tournaments", f"{tournament}.csv", table=table)

    async def game(self, game: str) -> Json:
        return await self._json("games", game)

    async def replay(self, game: str) -> Json:
        return await self._json("games", game, "replay")

    async def review(self, game: str, *, seat: int | None = None) -> Json:
        return await self._json("games", game, "review", seat=seat)

    async def odds(self, game: str, step: int, *, seat: int | None = None) -> list[float | None]:
        """Each cell's chance of a mine after the seat's first `step` moves."""
        return list((await self._json("games", game, "odds", seat=seat, step=step))["risks"])

    async def download(
        self, game: str, form: Literal["evf", "mbf", "txt"], *, seat: int | None = None
    ) -> bytes:
        """A seat's replay as EVF, or the layout as MBF or text."""
        return await asyncio.to_thread(self._call, ("games", f"{game}.{form}"), {"seat": seat})

    async def upload_replay(self, file: bytes) -> str:
        """Import the contents of an AVF, RMV, MVF or EVF file. Returns the game's id."""
        return str(self._answer(await asyncio.to_thread(self._call, ("replays",), {}, file))["game"])

    async def _json(self, *path: str, **query: object) -> Json:
        return self._answer(await asyncio.to_thread(self._call, path, query))

    async def _csv(self, *path: str, **query: object) -> str:
        return (await asyncio.to_thread(self._call, path, query)).decode()

    def _answer(self, body: bytes) -> Json:
        answer = _object_in(body)
        if not answer:
            raise unreachable(self._address.url, "its answer is not a JSON object")
        return answer

    def _call(self, path: tuple[str, ...], query: dict[str, object], upload: bytes | None = None) -> bytes:
        try:
            request = self._request(path, query)
        except UnicodeError:
            raise not_unicode() from None
        if upload is not None:
            request.data = upload
            request.add_header("Content-Type", "application/octet-stream")
        route = http_route(self._address)
        # Both schemes, since an answer may redirect from one to the other.
        opener = build_opener(
            ProxyHandler(dict.fromkeys(("http", "https"), route.proxy) if route.proxy else {})
        )
        try:
            status, body = _fetch(opener, request)
        except (OSError, HTTPException) as error:
            raise route.failed(getattr(error, "reason", error)) from None
        if status != 200:
            raise _refusal(route, status, _object_in(body))
        return body

    def _request(self, path: tuple[str, ...], query: dict[str, object]) -> Request:
        url = "/".join([self._address.url, "api", *(quote(part, safe="") for part in path)])
        given = urlencode({name: value for name, value in query.items() if value is not None})
        request = Request(f"{url}?{given}" if given else url)
        if self._password:
            request.add_unredirected_header("Authorization", f"Bearer {quote(self._password, safe='')}")
        for name, value in self._headers.items():
            request.add_unredirected_header(name, value)
        return request


def _refusal(route: Route, status: int, body: Json) -> MineraceError:
    if "error" not in body:
        return route.failed(f"it answered with HTTP status {status}")
    return Refused(str(body["error"]), str(body.get("message")), "password" if status == 401 else None)


def _fetch(opener: OpenerDirector, request: Request) -> tuple[int, bytes]:
    try:
        response = opener.open(request, timeout=_TIMEOUT_S)
    except HTTPError as error:
        response = error
    with response:
        body = response.read(_MAX_BYTES)
        if response.length:  # A read with a limit does not complain when the link breaks early.
            raise HTTPException("its answer was cut short")
        return response.status, body


def _object_in(body: bytes) -> Json:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
