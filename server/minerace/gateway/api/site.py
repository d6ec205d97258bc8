"""The browser client's files, from a table made at start-up. No path in a request ever reaches the disk."""

import hashlib
import html
import re
from importlib.resources import files
from importlib.resources.abc import Traversable

from minerace.gateway.web import Request, Response, not_found

_PAGES = re.compile(r"/(solo|tv|match|leaderboard|help|(r|screen|g|c|p)/[^/]+)?/?")
_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
    "woff2": "font/woff2",
}


class Site:
    def __init__(self, base_path: str) -> None:
        root = files("minerace_client") / "web"
        self._files: dict[str, Response] = {}
        self._add(root, "/static")
        base = f'<base href="{html.escape(base_path)}/">'.encode()
        self._page = _file("index.html", (root / "index.html").read_bytes().replace(b'<base href="/">', base))

    def get(self, request: Request) -> Response:
        if request.path.startswith("/static/"):
            response = self._files.get(request.path)
        elif _PAGES.fullmatch(request.path):
            response = self._page
        elif "text/html" in request.header("Accept"):
            # The client has a page for a wrong address.
            return Response(self._page.body, self._page.content_type, 404)
        else:
            response = None
        if response is None:
            raise not_found("page")
        if response.headers["ETag"] in request.header("If-None-Match"):
            return Response(b"", response.content_type, 304, response.headers)
        return response

    def _add(self, folder: Traversable, path: str) -> None:
        for item in folder.iterdir():
            if item.is_dir():
                self._add(item, f"{path}/{item.name}")
            else:
                self._files[f"{path}/{item.name}"] = _file(item.name, item.read_bytes())


def _file(name: str, body: bytes) -> Response:
    content_type = _TYPES.get(name.rpartition(".")[2], "text/plain; charset=utf-8")
    # Asked for again on each visit, so that an upgrade never leaves a browser with a mix of old and new files.
    headers = {"Cache-Control": "no-cache", "ETag": f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'}
    return Response(body, content_type, headers=headers).compressed(level=9)
