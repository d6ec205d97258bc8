"""Which code answers which path."""

import hashlib
import re
from importlib.metadata import version
from urllib.parse import unquote

from minerace.gateway.access import Access
from minerace.gateway.api import exports, standings_api
from minerace.gateway.api.metrics import MetricsPage
from minerace.gateway.api.response_cache import ResponseCache
from minerace.gateway.api.site import Site
from minerace.gateway.web import Problem, Request, Response, json_response, not_found
from minerace.hosting.directory import MOST_LISTED
from minerace.hosting.node import Node
from minerace.protocol.refusals import UNAVAILABLE
from minerace.protocol.text import clean_code
from minerace.rules.board import PRESETS
from minerace.store.contract import StoreError

_GAME = re.compile(r"/api/games/([^/.]+)(.*)")
_PLAYER = re.compile(r"/api/players/([^/]+)")
_QR_LENGTH = 300
_INLINE_FORMS = ("", ".mbf", ".txt")
_INLINE_BYTES = 20_000


class Routes:
    def __init__(self, node: Node, access: Access, metrics_page: MetricsPage) -> None:
        self._node = node
        self._access = access
        self._metrics_page = metrics_page
        self._site = Site(access.exposure.base_path)
        self._cache = ResponseCache(node.pool)
        self._version = version("minerace")
        self._rooms_page: tuple[object, int, Response] | None = None

    async def respond(self, request: Request) -> Response:
        try:
            if request.path.startswith("/api/"):
                return await self._api(request)
            if request.path == "/healthz":
                await self._node.store.backend.now_ms()
                return json_response({"status": "ok"})
            if request.path == "/metrics" and self._access.allows_metrics(request):
                return await self._metrics_page.respond()
            return self._site.get(request)
        except Problem as problem:
            return problem.response
        except StoreError as error:
            self._node.outages.failed(error)
            return Problem.of(UNAVAILABLE).response

    async def _api(self, request: Request) -> Response:
        if not self._access.api_calls.take(request.address):
            raise Problem(429, "rate_limited", "Too many requests from this address.", {"Retry-After": "5"})
        if refusal := self._access.check_request(request):
            if refusal.code == "rate_limited":
                raise Problem.of(refusal)
            raise Problem(401, refusal.code, refusal.message, {"WWW-Authenticate": "Bearer"})
        archive = self._node.archive
        match request.path.removeprefix("/api/"):
            case "info":
                return json_response(self._info(request))
            case "login":
                return json_response({}, headers=self._access.login_headers(request))
            case "qr.svg":
                return await self._qr_code(request)
            case "rooms":
                return await self._rooms(request.number("limit", MOST_LISTED, 1))
            case "leaderboard":
                return json_response(
                    await standings_api.leaderboard(archive, request, self._node.clock.now())
                )
            case "ratings":
                return json_response(await standings_api.ratings(archive, request))
        if found := _PLAYER.fullmatch(request.path):
            return json_response(await standings_api.profile(archive, unquote(found[1]))).compressed()
        if (found := _GAME.fullmatch(request.path)) and found[2] in exports.FORMS:
            return await self._game(request, clean_code(unquote(found[1])), found[2])
        raise not_found("route")

    def _info(self, request: Request) -> object:
        exposure = self._access.exposure
        return {
            "version": self._version,
            "presets": [
                {"name": name, "width": board.width, "height": board.height, "mines": board.mines}
                for name, board in PRESETS.items()
            ],
            # Only the host's own browser is told the machine's address: for anyone else it may be wrong.
            "share_url": exposure.public_url or (exposure.network_url if request.local else None),
        }

    async def _rooms(self, count: int) -> Response:
        """Every home page polls this, so it is encoded once per refresh of the directory."""
        rooms = await self._node.directory.rooms()
        page = self._rooms_page
        if page is None or page[0] is not rooms or page[1] != count:
            page = self._rooms_page = (
                rooms,
                count,
                json_response({"rooms": rooms[:count]}).compressed(level=1),
            )
        return page[2]

    async def _qr_code(self, request: Request) -> Response:
        text = request.query.get("text", "")
        if not 0 < len(text) <= _QR_LENGTH:
            raise Problem(400, "bad_request", f"`text` must have 1 to {_QR_LENGTH} characters.")
        return await self._cache.get(text, request.address, exports.qr_code, text)

    async def _game(self, request: Request, game_id: str, form: str) -> Response:
        seat = request.number("seat", 0) if "seat" in request.query else None
        step = request.number("step", 0) if form == "/odds" else 0
        stored = await self._node.archive.games.get_raw(game_id)
        if stored is None:
            raise not_found("game. It may have expired")
        if form in _INLINE_FORMS and len(stored) < _INLINE_BYTES:
            return exports.render(form, stored, seat, step)
        key = hashlib.sha256(stored).digest(), form, seat, step
        return await self._cache.get(key, request.address, exports.render, form, stored, seat, step)
