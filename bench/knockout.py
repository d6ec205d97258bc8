"""Bots play a knockout to its end, and the wait before each match is timed as they see it."""

import asyncio
import json
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from functools import cache
from http.client import HTTPConnection
from time import perf_counter, process_time
from typing import Any

from bench.contenders import Stage
from bench.entrants import BOARD, Knockout, Wait
from bench.load.loop import Stalled
from bench.trial import Figures, announce
from minerace.cli.storage import Location
from minerace.rules.board import PRESETS
from minerace.rules.layout import MINE, Layout
from minerace.rules.minefield import COVERED, Minefield
from minerace.store.lifetimes import Lifetimes
from minerace.store.rooms import Rooms

_SPARE_S = 60


def play(stage: Stage, entrants: int, game_s: float) -> Figures:
    assert stage.store
    games_before = stage.stored_games()
    with _solutions(stage.store.url) as clicks:
        knockout = Knockout(stage, entrants, game_s, clicks)
        knockout.gather()
        announce(stage)
        began, cpu_before, load_before = perf_counter(), stage.cpu_s(), process_time()
        knockout.run(game_s * entrants.bit_length() + _SPARE_S)
    seconds, cpu = perf_counter() - began, stage.cpu_s()
    figures = {
        "seconds": seconds,
        "server_s": cpu[0] - cpu_before[0],
        "redis_cpu": (cpu[1] - cpu_before[1]) / seconds,
        "load_cpu": (process_time() - load_before) / seconds,
        "late_p99_ms": 1000 * statistics.quantiles(knockout.lateness, n=100)[-1],
    }
    with closing(HTTPConnection("127.0.0.1", stage.servers[0].port, timeout=30)) as connection:
        connection.request("GET", f"/api/tournaments/{knockout.made['tournament']}")
        bracket = json.loads(connection.getresponse().read())
    sound = _sound_matches(bracket, knockout.waits)
    for name, first in (("first", True), ("next", False)):
        pairs = [knockout.waits[it["room"]] for it in sound if (it["round"] == 1) == first]
        waits = [max(it.ready_at for it in pair) - max(it.free_at for it in pair) for pair in pairs]
        if not waits:
            raise Stalled("no match was played as it should be")
        figures[f"{name}_worst_ms"] = 1000 * max(waits)
        figures[f"{name}_median_ms"] = 1000 * statistics.median(waits)
    return figures | {
        "matches": len(sound),
        "wrong_views": max(len(knockout.waits), len(bracket["matches"])) - len(sound),
        "unarchived": games_before + entrants - 1 - stage.stored_games(),
        "dropped": sum(bot.link.closed for bot in knockout.bots),
    }


def _sound_matches(bracket: dict[str, Any], waits: dict[str, list[Wait]]) -> list[dict[str, Any]]:
    """Those decided by one game, which just their two players were given, and whose loser lost no other."""
    matches = bracket["matches"]
    losses = Counter(player for it in matches for player in it["players"] if player != it["winner"])
    return [
        it
        for it in matches
        if (it["decided"], len(it["games"])) == ("played", 1)
        and sorted(wait.player for wait in waits.get(it["room"], ())) == sorted(it["players"])
        and all(losses[player] == (player != bracket["winner"]) for player in it["players"])
    ]


@contextmanager
def _solutions(url: str) -> Iterator[Callable[[str], list[int]]]:
    """The reveals that clear a room's board. A tournament takes no seed, so its mines are read from the store."""
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        rooms = Rooms(runner.run(stack.enter_async_context(Location(url, None).open())), Lifetimes())

        @cache
        def clicks(room: str) -> list[int]:
            state = runner.run(rooms.peek(room))
            assert state and state.round
            return list(_reveals(state.round.placements[-1].on(PRESETS[BOARD])))

        try:
            yield clicks
        finally:
            runner.run(stack.aclose())


def _reveals(layout: Layout) -> Iterator[int]:
    """Openings first, so that none is wasted."""
    field = Minefield(layout.board, [layout])
    field.play("reveal", layout.start)
    for cell in sorted(range(layout.board.cells), key=lambda cell: layout.numbers[cell] != 0):
        if field.cells[cell] == COVERED and layout.numbers[cell] != MINE:
            field.play("reveal", cell)
            yield cell
