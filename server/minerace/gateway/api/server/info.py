"""What the server says of itself, and of how it sees the caller."""

from importlib.metadata import version

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.access import Access
from minerace.gateway.http.requests import address
from minerace.gateway.http.responses import Response, json_response
from minerace.rules.board import ALSO_CALLED, PRESETS


def routes(access: Access, client_version: str) -> list[Route]:
    exposure = access.exposure
    presets = [
        {"name": name, "width": board.width, "height": board.height, "mines": board.mines}
        | {"also_called": ALSO_CALLED.get(name)}
        for name, board in PRESETS.items()
    ]
    facts = {"version": version("minerace"), "client_version": client_version, "presets": presets}

    async def info(request: Request) -> Response:
        # Only the host's own browser is told the machine's address: for anyone else it may be wrong.
        share_url = exposure.public_url or (exposure.network_url if access.is_local(request) else None)
        return json_response(facts | {"name": exposure.name, "share_url": share_url})

    async def caller(request: Request) -> Response:
        return json_response({"address": address(request), "source": access.source_of(request)})

    return [Route("/info", info), Route("/caller", caller)]
