"""A player's statistics, whole history and head-to-head records."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.access import Access
from minerace.gateway.api.players import named_in
from minerace.gateway.api.records import history, statistics
from minerace.gateway.http import spreadsheet
from minerace.gateway.http.requests import address, number, switch
from minerace.gateway.http.responses import Problem, Response, json_response
from minerace.hosting.format_gate import INCOMPLETE
from minerace.hosting.node import Node
from minerace.store.players import Player
from minerace.store.records.record import Record
from minerace.store.records.tallies import Versus

_PAGE_GAMES, _MOST_PAGE_GAMES = 50, 200
_CSV_GAMES_PER_CALL = 10
"""A long CSV counts as many calls towards its address's allowance."""


def routes(node: Node, access: Access) -> list[Route]:
    return [
        Route("/players/{id}/stats", partial(_stats, node)),
        Route("/players/{id}/games", partial(_games, node)),
        Route("/players/{id}/games.csv", partial(_csv, node, access)),
        Route("/players/{id}/versus", partial(_rivals, node)),
        Route("/players/{id}/versus/{other}", partial(_versus, node)),
    ]


async def _stats(node: Node, request: Request) -> Response:
    player, record = await _read(node, request)
    daily = await node.archive.daily.record_of(player.id, node.clock.date_now())
    return json_response({**statistics.by_kind(record.tallies), "daily": daily._asdict()}).compressed()


async def _games(node: Node, request: Request) -> Response:
    limit = number(request, "limit", _PAGE_GAMES, 1, _MOST_PAGE_GAMES)
    _, record = await _read(node, request)
    before = _cursor(request, record)
    games = await history.describe(node.archive, await record.rows(before, limit))
    rest = before - limit
    return json_response(
        {"games": games, "next": str(rest) if rest > record.kept.start else None}
    ).compressed()


async def _csv(node: Node, access: Access, request: Request) -> Response:
    player, record = await _read(node, request)
    access.api_calls.charge(address(request), len(record.kept) // _CSV_GAMES_PER_CALL)
    parts = [spreadsheet.lines([history.CSV_COLUMNS])]
    for before in range(record.kept.stop, record.kept.start, -_MOST_PAGE_GAMES):  # Moves are served between.
        games = await history.describe(node.archive, await record.rows(before, _MOST_PAGE_GAMES))
        parts.append(spreadsheet.lines(history.csv_row(player, game) for game in games))
    return await asyncio.to_thread(
        spreadsheet.download(f"minerace-{player.id}.csv", b"".join(parts)).compressed
    )


async def _rivals(node: Node, request: Request) -> Response:
    _, record = await _read(node, request)
    counts = await record.rivals()
    rivals = [
        {"player": rival.id, "name": rival.name, "bot": rival.bot, **_score(counts[rival.id])}
        for rival in (await node.archive.players.find(counts)).values()
        if not rival.banned
    ]
    return json_response({"rivals": rivals}).compressed()


async def _versus(node: Node, request: Request) -> Response:
    other = await named_in(request, node.archive.players, "other")
    _, record = await _read(node, request)
    return json_response(_score((await record.versus([other.id]))[other.id]))


def _score(versus: Versus) -> dict[str, int]:
    return {"wins": versus.wins, "losses": versus.losses, "draws": versus.draws}


async def _read(node: Node, request: Request) -> tuple[Player, Record]:
    player = await named_in(request, node.archive.players)
    if switch(request, "upgrade", True):
        refusal = await node.format.require()
    else:
        refusal = None if await node.format.is_open() else INCOMPLETE
    if refusal:
        raise Problem.of(refusal)
    return player, await node.archive.records.of(player.id, node.clock.now())


def _cursor(request: Request, record: Record) -> int:
    """It counts from the player's first game, so new games do not shift the pages."""
    if not request.query_params.get("before", "").strip():
        return record.kept.stop
    try:
        return number(request, "before", 0, 1, record.kept.stop)
    except Problem:
        message = "`before` is not a cursor of this player's games. Give the `next` of the page before."
        raise Problem(400, "bad_request", message) from None
