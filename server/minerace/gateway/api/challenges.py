"""A challenge, as anyone with its code may see it."""

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.access import Access
from minerace.gateway.codes import look_up
from minerace.gateway.http.requests import address
from minerace.gateway.http.responses import Problem, Response, json_response, not_found
from minerace.protocol.refusals import Refusal
from minerace.store.archive import Archive
from minerace.store.challenges import views


def routes(archive: Archive, access: Access) -> list[Route]:
    async def challenge(request: Request) -> Response:
        found = await look_up(access, address(request), archive.challenges.find, request.path_params["code"])
        if isinstance(found, Refusal):
            raise Problem.of(found)
        shown = await views.shown(archive.players, [found]) if found else []
        if not shown:
            raise not_found("challenge. It may have expired")
        return json_response(shown[0]).compressed()

    return [Route("/challenges/{code}", challenge)]
