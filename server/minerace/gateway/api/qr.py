"""QR codes, for invites."""

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.api import exports
from minerace.gateway.http.requests import address
from minerace.gateway.http.response_cache import ResponseCache
from minerace.gateway.http.responses import Problem, Response

_LONGEST_TEXT = 300


def routes(cache: ResponseCache) -> list[Route]:
    async def qr_code(request: Request) -> Response:
        text = request.query_params.get("text", "")
        if not 0 < len(text) <= _LONGEST_TEXT:
            raise Problem(400, "bad_request", f"`text` must have 1 to {_LONGEST_TEXT} characters.")
        return await cache.get(text, address(request), exports.qr_code, text)

    return [Route("/qr.svg", qr_code)]
