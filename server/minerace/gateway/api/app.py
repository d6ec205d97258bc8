"""Which file answers which path, what stands guard before the API, and how an exception becomes an answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.routing import BaseRoute, Mount, Router
from starlette.types import Receive, Scope, Send

from minerace.gateway.access import Access
from minerace.gateway.api import (
    challenges,
    daily,
    games,
    leaderboards,
    players,
    qr,
    queues,
    records,
    replays,
    rooms,
    series,
    session,
    tournaments,
)
from minerace.gateway.api.server import health, info, login
from minerace.gateway.api.server.metrics import MetricsPage
from minerace.gateway.api.server.site import Site
from minerace.gateway.http.requests import address
from minerace.gateway.http.response_cache import ResponseCache
from minerace.gateway.http.responses import Problem, Response, not_found
from minerace.gateway.previews import Previews
from minerace.hosting.node import Node
from minerace.protocol.refusals import UNAVAILABLE
from minerace.store.contract import StoreError


def create_app(node: Node, access: Access, site: Site, metrics_page: MetricsPage) -> Starlette:
    cache = ResponseCache(node.pool)
    resources = [
        *info.routes(access, site.version),
        *qr.routes(cache),
        *rooms.routes(node.directory),
        *queues.routes(node.matchmaker),
        *leaderboards.routes(node.archive, node.clock),
        *daily.routes(node.archive, node.clock),
        *players.routes(node.archive),
        *session.routes(access, node.store.documents, node.archive.players),
        *records.routes(node, access),
        *games.routes(node.archive, cache),
        *series.routes(node.archive, cache),
        *replays.routes(node, access),
        *challenges.routes(node.archive, access),
        *tournaments.routes(node, access),
    ]
    api = [*login.routes(access), _guarded("", partial(_require_password, access), resources)]
    routes = [
        _guarded("/api", partial(_count_call, access), api),
        *health.routes(node.store, node.outages),
        *metrics_page.routes(access),
        *site.routes(Previews(node, access)),
    ]
    return Starlette(routes=routes, exception_handlers=_exception_handlers(node))


def _guarded(path: str, check: Callable[[Request], None], routes: Sequence[BaseRoute]) -> Mount:
    """`check` sees every request under the path, also one for no route, and refuses by raising a `Problem`."""
    router = Router(routes, redirect_slashes=False)

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        check(Request(scope))
        await router(scope, receive, send)

    return Mount(path, guard)


def _count_call(access: Access, request: Request) -> None:
    if not access.api_calls.take(address(request)):
        raise Problem(429, "rate_limited", "Too many requests from this address.", {"Retry-After": "5"})


def _require_password(access: Access, request: Request) -> None:
    if refusal := access.check_request(request):
        raise Problem.of(refusal)


def _exception_handlers(node: Node) -> dict[Any, Any]:
    async def problem(_: Request, error: Problem) -> Response:
        return error.response

    async def no_route(_: Request, error: HTTPException) -> Response:
        return not_found("route").response

    async def wrong_method(_: Request, error: HTTPException) -> Response:
        allowed = (error.headers or {})["Allow"]
        return Problem(405, "bad_request", f"This path takes only {allowed}.", error.headers).response

    async def caller_gone(_: Request, error: ClientDisconnect) -> None:
        """There is nobody to answer, and nothing to log."""

    async def outage(_: Request, error: StoreError) -> Response:
        node.outages.failed(error)
        return Problem.of(UNAVAILABLE).response

    async def fault(_: Request, error: Exception) -> Response:
        return Problem(500, "internal", "The server failed. Its log says why.").response

    return {
        Problem: problem,
        404: no_route,
        405: wrong_method,
        ClientDisconnect: caller_gone,
        StoreError: outage,
        Exception: fault,
    }
