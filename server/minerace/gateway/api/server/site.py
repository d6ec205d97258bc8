"""The browser client's pages and files.

They are read at start-up. So no path in a request reaches the disk, and a version's files stay the same even
while an upgrade replaces those on the disk.
"""

import hashlib
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.http.page import Page
from minerace.gateway.http.requests import address
from minerace.gateway.http.responses import Response, not_found
from minerace.gateway.http.scripts import without_jsdoc
from minerace.gateway.previews import Previews

_PAGES = (
    *("/solo", "/daily", "/tv", "/match", "/leaderboard", "/help", "/t"),
    *("/r/{code}", "/screen/{code}", "/g/{game}", "/s/{series}", "/c/{game}", "/p/{player}", "/t/{code}"),
)
_TYPES = {
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
    "woff2": "font/woff2",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "font-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
_FOR_GOOD = "public, max-age=31536000, immutable"


class Site:
    def __init__(self, base_path: str, name: str) -> None:
        bodies = dict(_read(files("minerace_client") / "web"))
        self.version = _digest(repr([(path, _digest(body)) for path, body in bodies.items()]).encode())
        self.headers = {
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",  # A page's address can hold an invite.
            "Minerace-Client": self.version,
        }
        """For every answer of the server."""
        bodies |= {path: without_jsdoc(body) for path, body in bodies.items() if path.endswith(".js")}
        self._files = {path: _file(path, body, "no-cache") for path, body in bodies.items()}
        self._files |= {
            f"{self.version}/{path}": _file(path, body, _FOR_GOOD) for path, body in bodies.items()
        }
        self._page = Page(bodies["index.html"].decode(), self.version, base_path, name)
        self._plain_page = _file("index.html", self._page.render(), "no-cache")
        self._wrong_address = Response(self._page.render(), _TYPES["html"], 404)

    def routes(self, previews: Previews) -> list[Route]:
        pages = ["/", *_PAGES, *(f"{page}/" for page in _PAGES)]
        return [
            Route("/static/{path:path}", self._static),
            *(Route(page, partial(self._any_page, previews)) for page in pages),
            Route("/{path:path}", self._no_page),
        ]

    async def _static(self, request: Request) -> Response:
        if (response := self._files.get(request.path_params["path"])) is None:
            raise not_found("page")
        return _unless_known(response, request)

    async def _any_page(self, previews: Previews, request: Request) -> Response:
        preview = await previews.of(request.scope["path"], request.query_params.get("seat"), address(request))
        page = _file("index.html", self._page.render(preview), "no-cache") if preview else self._plain_page
        return _unless_known(page, request)

    async def _no_page(self, request: Request) -> Response:
        if "text/html" not in request.headers.get("Accept", ""):
            raise not_found("page")
        return self._wrong_address  # The client has a page for that.


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    """In the same order on every machine, so that nodes agree on the version."""
    for item in sorted(folder.iterdir(), key=lambda item: item.name):
        if item.is_dir():
            yield from _read(item, f"{prefix}{item.name}/")
        else:
            yield prefix + item.name, item.read_bytes()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _file(path: str, body: bytes, caching: str) -> Response:
    headers = {"Cache-Control": caching, "ETag": f'W/"{_digest(body)}"'}
    return Response(body, _TYPES.get(path.rpartition(".")[2], "text/plain"), 200, headers).compressed(level=9)


def _unless_known(response: Response, request: Request) -> Response:
    if response.headers["ETag"] not in request.headers.get("If-None-Match", ""):
        return response
    headers = {name: response.headers[name] for name in ("Cache-Control", "ETag")}
    return Response(b"", response.headers["Content-Type"], 304, headers)
