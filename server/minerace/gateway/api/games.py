"""Finished games, in each of their forms."""

import hashlib
from functools import partial

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.api import exports
from minerace.gateway.http.requests import address, number
from minerace.gateway.http.response_cache import ResponseCache
from minerace.gateway.http.responses import Response, not_found
from minerace.protocol.text import clean_code
from minerace.store.archive import Archive

_INLINE_FORMS = ("", ".mbf", ".txt")
_INLINE_BYTES = 20_000


def routes(archive: Archive, cache: ResponseCache) -> list[Route]:
    async def stored_game(request: Request) -> bytes:
        stored = await archive.games.get_raw(clean_code(request.path_params["id"]))
        if stored is None:
            raise not_found("game. It may have expired")
        return stored

    async def game(form: str, request: Request) -> Response:
        seat = number(request, "seat", 0) if "seat" in request.query_params else None
        step = number(request, "step", 0) if form == "/odds" else 0
        stored = await stored_game(request)
        if form in _INLINE_FORMS and len(stored) < _INLINE_BYTES:
            return exports.render(form, stored, seat, step)
        key = hashlib.sha256(stored).digest(), form, seat, step
        return await cache.get(key, address(request), exports.render, form, stored, seat, step)

    # The bare form comes last, since its id would match `ID.evf` too.
    return [Route("/games/{id}" + form, partial(game, form)) for form in sorted(exports.FORMS, reverse=True)]
