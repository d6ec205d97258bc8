"""/healthz, for orchestrators and load balancers."""

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.http.responses import Response, json_response
from minerace.store.contract import Store


def routes(store: Store) -> list[Route]:
    async def health(_: Request) -> Response:
        await store.backend.now_ms()
        return json_response({"status": "ok"})

    return [Route("/healthz", health)]
