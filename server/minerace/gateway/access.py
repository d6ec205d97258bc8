"""Who is calling, and whether they may: addresses, origins, the password, and allowances per address."""

import base64
import hmac
import unicodedata
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import unquote, urlsplit

from websockets.datastructures import Headers

from minerace.gateway.web import Request
from minerace.hosting.limits import Limits
from minerace.protocol.refusals import Refusal
from minerace.runtime.rate_limits import Allowances

_COOKIE = "minerace_key"
_COOKIE_DAYS = 180
_PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Forwarded", "Via")
TOO_MANY_GUESSES = Refusal("rate_limited", "Too many wrong codes from this address. Wait a minute.")
NEEDS_PASSWORD = Refusal("not_allowed", "This server is private: give its password.", "password")
_WRONG_PASSWORD = Refusal("not_allowed", "That is not this server's password.", "password")


@dataclass(frozen=True)
class Exposure:
    """How the server is reached from outside."""

    base_path: str = ""
    """Empty, or like `/games/mines`."""
    public_url: str | None = None
    network_url: str | None = None
    """This machine's address on its network, if the server listens there."""
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    password: str | None = None
    metrics_token: str | None = None


class Access:
    def __init__(self, exposure: Exposure, limits: Limits, pepper: bytes) -> None:
        """`pepper` is a secret that all nodes share. Without it, a cookie is no way to test a password."""
        self.exposure = exposure
        self.new_players = Allowances(limits.players_per_minute)
        self.new_rooms = Allowances(limits.rooms_per_minute)
        self.wrong_codes = Allowances(limits.wrong_codes_per_minute)
        self.api_calls = Allowances(limits.api_calls_per_minute)
        origins = [*exposure.allowed_origins, *filter(None, [exposure.public_url])]
        self._origin_hosts = {_host(origin) for origin in origins}
        self._password = _normal(exposure.password) if exposure.password else None
        self._key = hmac.new(pepper, self._password, "sha256").hexdigest() if self._password else None

    def is_proxy(self, peer: str) -> bool:
        proxies = self.exposure.trusted_proxies
        return (
            bool(proxies) and (address := _parse(peer)) is not None and any(address in net for net in proxies)
        )

    def address(self, peer: str, headers: Headers | None = None) -> str:
        """The nearest hop that is not our own proxy. Anything further left was written by the caller."""
        hops = ",".join(headers.get_all("X-Forwarded-For")).split(",") if headers else []
        while self.is_proxy(peer) and hops and _parse(hops[-1].strip()):
            peer = hops.pop().strip()
        address = _parse(peer)
        # One household or machine has a whole /64.
        return str(
            IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address
        )

    def is_local(self, peer: str, headers: Headers) -> bool:
        exposure = self.exposure
        if exposure.trusted_proxies or exposure.public_url or any(name in headers for name in _PROXY_HEADERS):
            return False
        address = _parse(peer)
        return address is not None and address.is_loopback

    def allows_origin(self, request: Request, peer: str) -> bool:
        """A page of another site must not play in a visitor's name, or reach a server on their network."""
        origin = request.header("Origin")
        if not origin or "*" in self.exposure.allowed_origins:
            return True
        hosts = [request.header("Host"), request.header("X-Forwarded-Host") if self.is_proxy(peer) else ""]
        return (host := _host(origin)) != "" and (host in self._origin_hosts or host in map(_host, hosts))

    def check_request(self, request: Request) -> Refusal | None:
        """None if the server has no password, or the request proves it."""
        if self._key is None:
            return None
        if (password := credential(request)) is not None:
            return self.check_password(password, request.address)
        cookies = [
            cookie.strip().partition("=") for cookie in ";".join(request.headers.get_all("Cookie")).split(";")
        ]
        keys = [_normal(value) for name, _, value in cookies if name == _COOKIE]
        # A wrong cookie is not counted as a guess: every open tab sends one after the password has changed.
        return None if any(hmac.compare_digest(key, self._key.encode()) for key in keys) else NEEDS_PASSWORD

    def check_password(self, password: str, address: str) -> Refusal | None:
        if self._password is None:
            return None
        if not self.wrong_codes.has_some(address):
            return TOO_MANY_GUESSES
        if hmac.compare_digest(_normal(password), self._password):
            return None
        self.wrong_codes.charge(address, 1)
        return _WRONG_PASSWORD

    def login_headers(self, request: Request) -> dict[str, str]:
        if self._key is None:
            return {}
        secure = "; Secure" if request.header("X-Forwarded-Proto") == "https" else ""
        scope = f"Path={self.exposure.base_path}/; Max-Age={_COOKIE_DAYS * 86_400}; HttpOnly; SameSite=Lax"
        return {"Set-Cookie": f"{_COOKIE}={self._key}; {scope}{secure}"}

    def allows_metrics(self, request: Request) -> bool:
        token = self.exposure.metrics_token
        if token is None:
            return request.local and not self.exposure.base_path and self.check_request(request) is None
        return hmac.compare_digest(_normal(credential(request) or ""), _normal(token))


def credential(request: Request) -> str | None:
    scheme, _, value = request.header("Authorization").partition(" ")
    if scheme.lower() == "bearer":
        return unquote(value)
    if scheme.lower() != "basic":
        return None
    try:
        return base64.b64decode(value).decode().partition(":")[2]
    except ValueError:
        return ""


def _normal(secret: str) -> bytes:
    return unicodedata.normalize("NFC", secret.strip()).encode(errors="replace")


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _host(url_or_host: str) -> str:
    """Host and port, in a form that can be compared. Empty if there is none."""
    try:
        host = urlsplit(url_or_host if "//" in url_or_host else f"//{url_or_host}").netloc
    except ValueError:
        return ""
    return host.lower().removesuffix(":80").removesuffix(":443")
