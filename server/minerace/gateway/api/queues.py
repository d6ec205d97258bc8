"""How many people wait for a duel."""

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.http.responses import Response, json_response
from minerace.hosting.matchmaker import Matchmaker


def routes(matchmaker: Matchmaker) -> list[Route]:
    async def queues(_: Request) -> Response:
        counts = await matchmaker.waiting()
        return json_response({"queues": [{"preset": it, "waiting": count} for it, count in counts.items()]})

    return [Route("/queues", queues)]
