"""A tournament's bracket and results, as JSON and CSV. They come from the store, so its owner may be away."""

from collections.abc import Iterator

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.access import Access
from minerace.gateway.codes import resolve
from minerace.gateway.http import spreadsheet
from minerace.gateway.http.requests import address, choice
from minerace.gateway.http.responses import Problem, Response, json_response, not_found
from minerace.hosting.node import Node
from minerace.protocol.refusals import Refusal
from minerace.tournaments.views import View, view_of

_STANDING = ("rank", "player", "name", "score", "seed", "rating", "status")
_MATCH = ("round", "position", "player_1", "name_1", "score_1", "player_2", "name_2", "score_2")
_OUTCOME = ("winner", "winner_name", "decided", "games")
_ENTRANTS_PER_CALL = 32
"""A large bracket costs as much as several small answers."""


def routes(node: Node, access: Access) -> list[Route]:
    async def read(request: Request) -> View:
        found = await resolve(access, address(request), node.rooms.invited_to, request.path_params["code"])
        if isinstance(found, Refusal):
            raise Problem.of(found)
        if (tournament := await node.tournaments.peek(found[0]) if found else None) is None:
            raise not_found("tournament. It may have expired")
        access.api_calls.charge(address(request), len(tournament.entrants) // _ENTRANTS_PER_CALL)
        return view_of(tournament, await node.archive.players.names(tournament.players))

    async def as_json(request: Request) -> Response:
        return json_response(await read(request)).compressed(level=1)

    async def as_csv(request: Request) -> Response:
        table = choice(request, "table", "standings", "matches")
        view = await read(request)
        rows = _standings(view) if table == "standings" else _matches(view)
        return spreadsheet.download(f"tournament-{view['id']}-{table}.csv", spreadsheet.lines(rows))

    return [Route("/tournaments/{code}.csv", as_csv), Route("/tournaments/{code}", as_json)]


def _standings(view: View) -> Iterator[list[object]]:
    yield [*_STANDING]
    for row in view["standings"]:
        yield [row[name] for name in _STANDING]


def _matches(view: View) -> Iterator[list[object]]:
    names = {row["player"]: row["name"] for row in view["standings"]}
    yield [*_MATCH, *_OUTCOME]
    for match in view["matches"]:
        sides = zip(match["players"], match["scores"], strict=True)
        yield [
            match["round"],
            match["position"],
            *(cell for player, score in sides for cell in (player, names[player], score)),
            *(match["winner"], names.get(match["winner"]), match["decided"], " ".join(match["games"])),
        ]
