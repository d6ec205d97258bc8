"""/healthz, for orchestrators and load balancers."""

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.http.responses import Response, json_response
from minerace.runtime.tasks import Outages
from minerace.store.contract import Store


def routes(store: Store, outages: Outages) -> list[Route]:
    async def health(_: Request) -> Response:
        await store.backend.now_ms()
        # A store that only refuses writes is no reason to restart the node, or to send visitors elsewhere.
        return json_response(
            {"status": "ok", "store_errors": True} if outages.under_way else {"status": "ok"}
        )

    return [Route("/healthz", health)]
