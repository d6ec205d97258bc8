"""A player's page."""

from functools import partial

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.http.responses import Response, json_response, not_found
from minerace.protocol.text import clean_code
from minerace.rules.board import PRESETS, Board
from minerace.store.archive import Archive
from minerace.store.leaderboards import rows_of
from minerace.store.players import Player, Players


def routes(archive: Archive) -> list[Route]:
    return [Route("/players/{id}", partial(_profile, archive))]


async def named_in(request: Request, players: Players, parameter: str = "id") -> Player:
    """The player whom the path names. A banned one is not found."""
    player = await players.collection.get(clean_code(request.path_params[parameter]))
    if player is None or player.banned:
        raise not_found("player")
    return player


async def _profile(archive: Archive, request: Request) -> Response:
    player = await named_in(request, archive.players)
    career = await archive.careers.of(player.id)
    bests = rows_of(player).items()
    records = [
        {"board": table.preset, "no_guess": table.no_guess, "bots": table.bots, **asdict(best)}
        for table, best in sorted(bests, key=lambda row: list(PRESETS).index(row[0].preset))
        if table.week is None
    ]
    games = [asdict(it) | {"preset": Board(it.width, it.height, it.mines).preset} for it in career.games]
    rows = [*records, *games]
    for row, is_kept in zip(rows, await archive.games.exists([row["game"] for row in rows]), strict=True):
        row["replay"] = is_kept
    profile = {
        "player": player.id,
        "name": player.name,
        "bot": player.bot,
        "rating": career.skill.rating if career.rated_games else None,
        "rated_games": career.rated_games,
        "records": records,
        "games": games,
    }
    return json_response(profile).compressed()
