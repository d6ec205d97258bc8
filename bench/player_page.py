"""The cost of all that a player's page asks for, when they have played so many games against a tenth as many people."""

import asyncio
import json
import time
from contextlib import closing
from http.client import HTTPConnection

from msgspec.structs import replace

from bench.contenders import Stage
from bench.leaderboard import won_game
from bench.trial import Figures, announce
from minerace.cli.storage import Location
from minerace.rooms.results import Result
from minerace.store.archive import Archive
from minerace.store.lifetimes import Lifetimes

_PATHS = ("/stats", "/games?limit=15", "/versus", "")
_GAMES_PER_RIVAL = 10


def reads(stage: Stage, games: int, count: int) -> Figures:
    assert stage.store
    player = asyncio.run(_fill(stage.store.url, games))
    announce(stage)
    with closing(HTTPConnection("127.0.0.1", stage.servers[0].port, timeout=30)) as connection:

        def read(path: str) -> bytes:
            connection.request("GET", f"/api/players/{player}{path}")
            return connection.getresponse().read()

        first = list(map(read, _PATHS))
        before = stage.cpu_s()
        differing = sum(list(map(read, _PATHS)) != first for _ in range(count))
        after = stage.cpu_s()
    server_us, redis_us = ((end - start) / count * 1e6 for start, end in zip(before, after, strict=True))
    played = sum(board["played"] for board in json.loads(first[0])["boards"])
    return {"server_us": server_us, "redis_us": redis_us, "wrong_views": differing + (played != games)}


async def _fill(url: str, games: int) -> str:
    async with Location(url, None).open() as store:
        archive, now = Archive(store, Lifetimes()), int(time.time() * 1000)
        player, *rivals = [
            (await archive.players.create(f"Player {number}", False, now))[0]
            for number in range(2 + games // _GAMES_PER_RIVAL)
        ]
        game = won_game(0, player.id, player.name, now)
        (winner,) = game.seats
        for number in range(games):
            rival = rivals[number % len(rivals)]
            loser = replace(winner, seat=1, player=rival.id, status="lost", rank=2, ranked=None)
            at = now - games + number
            await archive.settle(
                Result(replace(game, id=f"{player.id}{number}", finished_at=at, seats=[winner, loser]))
            )
    return player.id
