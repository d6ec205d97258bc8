"""Server addresses and links, as people type and paste them."""

import ipaddress
import re
import unicodedata
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, unquote, urlsplit

DEFAULT_SERVER = "localhost:8765"
_DEFAULT_PORT = 8765
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_SCHEME_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-f:.]+")
_CHALLENGE = re.compile(r"/c/((?:[\s-]*[^\W_]){10})$")
_PAGE = re.compile(
    r"/(?:(?:r|screen)/(?P<room>[^/]+)|(?:g|c|api/games)/(?P<game>[^/.]+)(?:\.\w+)?"
    r"|t/(?P<tournament>(?:(?:[\s-]*[^\W_]){6}){1,2})"
    r"|s/[^\W_]{12}|p/[^/]+|ws|solo|daily|tv|match|leaderboard|help|index\.html)$"
)


@dataclass(frozen=True, slots=True)
class Address:
    """A server, and the room, challenge or tournament, or the game and seat that a link names."""

    url: str
    """Such as `https://example.org/games/mines`. Two spellings of one server give the same text."""
    room: str | None = None
    game: str | None = None
    seat: int | None = None
    challenge: str | None = None
    tournament: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a server's address or a link to any of its pages. Raises `ValueError` for anything else."""
        # Chat programs wrap links in brackets, and sentences end after them.
        clean = unicodedata.normalize("NFKC", text).strip().lstrip("<(\"'").rstrip(">)\"'.,!")
        if "@" in clean.split("://")[-1].split("/")[0]:
            raise ValueError("give the server's password by itself, not in its address")
        try:
            parts = urlsplit(clean if "://" in clean else f"//{clean}")
            host, port = parts.hostname or "", parts.port
            valid = _HOST.fullmatch(host) and parts.scheme in ("", *_SCHEMES)
            host = host.encode("idna").decode()
            path = unquote(parts.path.encode()).rstrip("/")
        except ValueError:
            valid = False
        if not valid:
            raise ValueError(
                f"{text[:80]!r} is not a server's address, such as {DEFAULT_SERVER} or https://example.org/mines"
            )
        if parts.scheme:
            scheme = _SCHEMES[parts.scheme]
        else:
            port = port or (_DEFAULT_PORT if _is_nearby(host) else 443)
            scheme = "https" if port == 443 else "http"
        place = f"[{host}]" if ":" in host else host
        if port not in (None, _SCHEME_PORTS[scheme]):
            place += f":{port}"
        page = _PAGE.search(path)
        url = f"{scheme}://{place}{quote(path[: page.start()] if page else path)}"
        if challenge := _CHALLENGE.search(path):
            return cls(url, challenge=challenge[1])
        if page and page["tournament"]:
            return cls(url, tournament=page["tournament"])
        seat = re.search(r"\bseat=([0-9]{1,9})", parts.query)
        return cls(url, page["room"], page["game"], int(seat[1]) if seat else None) if page else cls(url)

    def room_link(self, code: str) -> str:
        return f"{self.url}/r/{quote(code, safe='')}"

    def challenge_link(self, code: str) -> str:
        return f"{self.url}/c/{quote(code, safe='')}"

    def series_link(self, series: str) -> str:
        return f"{self.url}/s/{quote(series, safe='')}"

    def tournament_link(self, code: str) -> str:
        return f"{self.url}/t/{quote(code, safe='')}"

    def game_link(self, game: str) -> str:
        return f"{self.url}/g/{quote(game, safe='')}"


def socket_url(address: Address) -> str:
    return f"ws{address.url.removeprefix('http')}/ws"


def is_loopback(address: Address) -> bool:
    """Whether the server is this machine, so that its links work for nobody else."""
    host = urlsplit(address.url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _is_nearby(host: str) -> bool:
    """A number or a local name has no certificate, so it is a plain `minerace serve`."""
    return "." not in host or host.endswith((".local", ".localhost")) or host.replace(".", "").isdigit()
