"""The list of live rooms."""

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.http.requests import number
from minerace.gateway.http.responses import Response, json_response
from minerace.hosting.directory import MOST_LISTED, Directory


def routes(directory: Directory) -> list[Route]:
    page: tuple[object, int, Response] | None = None

    async def listing(request: Request) -> Response:
        """Every home page polls this, so it is encoded once per refresh of the directory."""
        nonlocal page
        count = number(request, "limit", MOST_LISTED, 1)
        rooms = await directory.rooms()
        if page is None or page[0] is not rooms or page[1] != count:
            page = rooms, count, json_response({"rooms": rooms[:count]}).compressed(level=1)
        return page[2]

    return [Route("/rooms", listing)]
