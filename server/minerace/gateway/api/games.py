"""Finished games, in each of their forms."""

import hashlib
from functools import partial

import msgspec
from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.api import exports
from minerace.gateway.http.requests import address, number
from minerace.gateway.http.response_cache import ResponseCache
from minerace.gateway.http.responses import Problem, Response, json_response, not_found
from minerace.protocol.refusals import SEALED
from minerace.protocol.text import clean_code
from minerace.store.archive import Archive

_INLINE_FORMS = ("", ".mbf", ".txt")
_INLINE_BYTES = 20_000
_FORMS_WITH_NAMES = ("", ".evf")


class _Seat(msgspec.Struct):
    player: str | None
    ghost_of: str | None = None


class _Seating(msgspec.Struct):
    """A game without its moves, which are slow to decode."""

    seats: list[_Seat]


def _players_of(stored: bytes) -> list[str | None]:
    return [seat.player or seat.ghost_of for seat in msgspec.msgpack.decode(stored, type=_Seating).seats]


def routes(archive: Archive, cache: ResponseCache) -> list[Route]:
    async def stored_game(request: Request) -> bytes:
        game_id = clean_code(request.path_params["id"])
        stored = await archive.games.get_raw(game_id)
        if stored is None and await archive.daily.is_sealed(game_id):
            raise Problem(404, "sealed", SEALED.message)
        if stored is None:
            raise not_found("game. It may have expired")
        return stored

    async def game(form: str, request: Request) -> Response:
        seat = number(request, "seat", 0) if "seat" in request.query_params else None
        step = number(request, "step", 0) if form == "/odds" else 0
        stored = await stored_game(request)
        names = await archive.players.names(_players_of(stored)) if form in _FORMS_WITH_NAMES else {}
        if form in _INLINE_FORMS and len(stored) < _INLINE_BYTES:
            return exports.render(form, stored, names, seat, step)
        key = hashlib.sha256(stored).digest(), form, tuple(names.items()), seat, step
        return await cache.get(key, address(request), exports.render, form, stored, names, seat, step)

    async def players(request: Request) -> Response:
        found = await archive.players.find(_players_of(await stored_game(request)))
        return json_response({"players": [player.id for player in found.values() if not player.banned]})

    # The bare form comes last, since its id would match `ID.evf` too.
    forms = [Route("/games/{id}" + form, partial(game, form)) for form in sorted(exports.FORMS, reverse=True)]
    return [*forms, Route("/games/{id}/players", players)]
