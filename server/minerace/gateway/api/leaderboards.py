"""The tables of best times and of ratings."""

from functools import partial

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.http.requests import choice, number, switch
from minerace.gateway.http.responses import Problem, Response, json_response
from minerace.protocol.text import clean_code
from minerace.rules.board import PRESETS, BadBoard, parse_board, presets_text
from minerace.runtime.clock import Clock
from minerace.store.archive import Archive
from minerace.store.leaderboards import Table, week_of

_DEFAULT_ROWS = 50
_MOST_ROWS = 200


def routes(archive: Archive, clock: Clock) -> list[Route]:
    return [
        Route("/leaderboard", partial(_best_times, archive, clock)),
        Route("/leaderboards", partial(_tables_with_times, archive, clock)),
        Route("/ratings", partial(_ratings, archive)),
    ]


async def _best_times(archive: Archive, clock: Clock, request: Request) -> Response:
    try:
        preset = parse_board(request.query_params.get("board", "large")).preset
    except BadBoard:
        preset = None
    if preset is None:
        raise Problem(400, "bad_request", f"`board` must be one of: {presets_text()}.")
    week = _week(clock, request)
    table = Table(preset, switch(request, "no_guess", True), switch(request, "bots", False), week)
    rows = await archive.leaderboards.top(table, number(request, "limit", _DEFAULT_ROWS, 1, _MOST_ROWS))
    entries = [
        {"rank": rank, "player": player.id, "name": player.name, **asdict(best)}
        for rank, (player, best) in enumerate(rows, 1)
    ]
    if (asked := request.query_params.get("player")) is None:
        return json_response({"entries": entries})
    return json_response(
        {"entries": entries, "place": await archive.leaderboards.place(table, clean_code(asked))}
    )


async def _tables_with_times(archive: Archive, clock: Clock, request: Request) -> Response:
    bots, week = switch(request, "bots", False), _week(clock, request)
    tables = [Table(preset, no_guess, bots, week) for preset in PRESETS for no_guess in (True, False)]
    found = [table for table in tables if await archive.leaderboards.top(table, 1)]
    return json_response({"tables": [{"board": table.preset, "no_guess": table.no_guess} for table in found]})


def _week(clock: Clock, request: Request) -> int | None:
    return week_of(clock.date_now()) if choice(request, "period", "all", "week") == "week" else None


async def _ratings(archive: Archive, request: Request) -> Response:
    count = number(request, "limit", _DEFAULT_ROWS, 1, _MOST_ROWS)
    rows = await archive.careers.top(switch(request, "bots", False), count)
    players = await archive.players.collection.get_many([player for player, _, _ in rows])
    found = [
        (player, rating, games) for player, (_, rating, games) in zip(players, rows, strict=True) if player
    ]
    entries = [
        {"rank": rank, "player": player.id, "name": player.name, "rating": rating, "games": games}
        for rank, (player, rating, games) in enumerate(found, 1)
    ]
    return json_response({"entries": entries})
