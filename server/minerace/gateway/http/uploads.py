"""Request bodies that are files: read into memory, and so bounded in size and in number at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request

from minerace.gateway.http.responses import Problem

UPLOAD_PATH = b"/api/replays"
UPLOAD_S = 60.0
"""To send the body."""
SKIPPED_BYTES = 16 * 2**20
"""So much of a refused body is read and dropped. A sender that is cut off may never see the answer."""

_PER_ADDRESS = 8
_IN_ALL = 64


class Uploads:
    def __init__(self) -> None:
        self._under_way: Counter[str] = Counter()

    @contextmanager
    def place(self, address: str) -> Iterator[None]:
        if self._under_way[address] >= _PER_ADDRESS or self._under_way.total() >= _IN_ALL:
            message = "Too many files are being read at once. Try again in a moment."
            raise Problem(429, "rate_limited", message, {"Retry-After": "5"})
        self._under_way[address] += 1
        try:
            yield
        finally:
            self._under_way -= Counter([address])


async def file_body(request: Request, most_bytes: int) -> bytes | None:
    """None if it is longer than that."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            return None
    return bytes(body)
