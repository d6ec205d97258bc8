"""The cost of reading a leaderboard or the daily table, with so many games in the store."""

import asyncio
import json
import time
from contextlib import closing
from datetime import UTC, datetime
from http.client import HTTPConnection

from bench.contenders import Stage
from bench.load.games import nth_round
from bench.trial import Figures, announce
from minerace.cli.storage import Location
from minerace.rooms.results import Result
from minerace.rules.board import PRESETS
from minerace.rules.game import Game, GameSeat, Ranked
from minerace.rules.measures import Measures
from minerace.rules.minefield import Move
from minerace.store.archive import Archive
from minerace.store.lifetimes import Lifetimes

_ROWS = 50
_WRITERS = 8


def reads(stage: Stage, games: int, count: int) -> Figures:
    assert stage.store
    games_before = stage.stored_games()
    asyncio.run(_fill(stage.store.url, games))
    figures = _table_reads(stage, "/api/leaderboard?board=large", games, count)
    return figures | {"unarchived": games_before + games - stage.stored_games()}


def daily_reads(stage: Stage, games: int, count: int) -> Figures:
    """Each game is another player's attempt at today's board."""
    assert stage.store
    day = datetime.now(UTC).date().isoformat()
    asyncio.run(_fill(stage.store.url, games, day))
    return _table_reads(stage, f"/api/daily?day={day}", games, count)


def _table_reads(stage: Stage, path: str, players: int, count: int) -> Figures:
    announce(stage)
    with closing(HTTPConnection("127.0.0.1", stage.servers[0].port, timeout=30)) as connection:

        def read() -> list[object]:
            connection.request("GET", f"{path}&limit={_ROWS}")
            return list(json.loads(connection.getresponse().read())["entries"])

        first = read()
        before = stage.cpu_s()
        differing = sum(read() != first for _ in range(count))
        after = stage.cpu_s()
    server_us, redis_us = ((end - start) / count * 1e6 for start, end in zip(before, after, strict=True))
    return {
        "server_us": server_us,
        "redis_us": redis_us,
        "wrong_views": differing + (len(first) != min(players, _ROWS)),
    }


async def _fill(url: str, games: int, day: str | None = None) -> None:
    """Games from chosen seeds are never ranked, so these go in through the server's own archive."""
    async with Location(url, None).open() as store:
        archive = Archive(store, Lifetimes())
        now = int(time.time() * 1000)

        async def write(numbers: range) -> None:
            for number in numbers:
                player, _ = await archive.players.create(f"Player {number}", False, now)
                game = won_game(number, player.id, player.name, now)
                if day:
                    game.mode, game.day = "daily", day
                await archive.settle(Result(game))

        await asyncio.gather(*(write(range(first, games, _WRITERS)) for first in range(_WRITERS)))


def won_game(number: int, player: str, name: str, now: int) -> Game:
    board = PRESETS["large"]
    seed, layout, clicks = nth_round(number, board, True, 1)
    measures = Measures(layout)
    time_ms = 30_000 + number * 7919 % 90_000
    moves = [Move(time_ms * step // len(clicks), it.kind, it.cell) for step, it in enumerate(clicks, 1)]
    seat = GameSeat(
        seat=0,
        player=player,
        name=name,
        status="won",
        time_ms=time_ms,
        rank=1,
        ranked=Ranked(bots=False, time_ms=time_ms),
        progress=100,
        clicks=len(moves) + 1,
        solved_bbbv=measures.bbbv,
        moves=[Move(0, "reveal", layout.start), *moves],
    )
    return Game(
        id=player,
        mode="race",
        width=board.width,
        height=board.height,
        mines=board.mines,
        layout=layout.mines,
        generator=None,
        seed=seed,
        commitment=None,
        start=layout.start,
        no_guess=True,
        bbbv=measures.bbbv,
        openings=measures.openings,
        finished_at=now,
        seats=[seat],
    )
