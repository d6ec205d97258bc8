"""Who is calling, and whether they may: addresses, origins, the password, and allowances per address."""

import base64
import hmac
import unicodedata
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from typing import Literal
from urllib.parse import unquote

from starlette.requests import HTTPConnection

from minerace.gateway.addresses import host_of, household, parse_address
from minerace.gateway.http.page import PRODUCT
from minerace.hosting.limits import Limits
from minerace.protocol.refusals import Refusal
from minerace.runtime.rate_limits import Allowances

_COOKIE = "minerace_key"
_COOKIE_DAYS = 180
_MOST_KNOWN_LOGINS = 1000
_PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Forwarded", "Via")
TOO_MANY_GUESSES = Refusal("rate_limited", "Too many wrong codes from this address. Wait a minute.")
NEEDS_PASSWORD = Refusal("not_allowed", "This server is private: give its password.", "password")
_WRONG_PASSWORD = Refusal("not_allowed", "That is not this server's password.", "password")

Source = Literal["direct", "forwarded", "untrusted_proxy", "trusted_proxy"]
"""Whose address a request is charged to: the caller's own, as connected or as forwarded, or else a proxy's."""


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
    name: str = PRODUCT
    """What its pages and previews call it."""
    user_header: str | None = None
    """The header in which a trusted proxy says who each player is."""


class Access:
    def __init__(self, exposure: Exposure, limits: Limits, pepper: bytes) -> None:
        """`pepper` is a secret that all nodes share. Without it, a cookie is no way to test a password."""
        self.exposure = exposure
        self.new_players = Allowances(limits.players_per_minute)
        self.player_changes = Allowances(limits.players_per_minute)
        self.new_rooms = Allowances(limits.rooms_per_minute)
        self.wrong_codes = Allowances(limits.wrong_codes_per_minute)
        self.api_calls = Allowances(limits.api_calls_per_minute)
        self.replay_bytes = Allowances(limits.replay_bytes_per_minute)
        self._origin_hosts = {host_of(origin) for origin in exposure.allowed_origins} - {""}
        self._password = _normal(exposure.password) if exposure.password else None
        self._key = hmac.new(pepper, self._password, "sha256").hexdigest() if self._password else None
        self._known_logins: set[int] = set()

    def is_proxy(self, peer: str) -> bool:
        proxies = self.exposure.trusted_proxies
        address = parse_address(peer) if proxies else None
        return address is not None and any(address in network for network in proxies)

    def address_of(self, request: HTTPConnection) -> str:
        return household(self._nearest_stranger(request))

    def source_of(self, request: HTTPConnection) -> Source:
        if not self.is_proxy(_peer(request)):
            return "untrusted_proxy" if _is_forwarded(request) else "direct"
        nearest = _header(request, "X-Forwarded-For").rpartition(",")[2]
        return "forwarded" if parse_address(nearest) else "trusted_proxy"

    def _nearest_stranger(self, request: HTTPConnection) -> str:
        """The nearest hop that is not our own proxy. Anything further left was written by the caller."""
        hop, hops = _peer(request), _header(request, "X-Forwarded-For").split(",")
        while self.is_proxy(hop) and hops and parse_address(hops[-1]):
            hop = hops.pop()
        return hop

    def is_local(self, request: HTTPConnection) -> bool:
        """It comes from this machine, and through no proxy that we know of."""
        if self.exposure.trusted_proxies or self.exposure.public_url or _is_forwarded(request):
            return False
        address = parse_address(_peer(request))
        return address is not None and address.is_loopback

    def allows_origin(self, request: HTTPConnection) -> bool:
        """A page of another site must not play in a visitor's name, or reach a server on their network."""
        named = host_of(_header(request, "Origin")) in self._origin_hosts
        return named or "*" in self.exposure.allowed_origins or self.is_own_origin(request)

    def is_own_origin(self, request: HTTPConnection) -> bool:
        """From one of our pages, or from no page. Only these may use what a browser sends by itself."""
        if not (origin := _header(request, "Origin")):
            return True
        hosts = [_header(request, "Host"), self.exposure.public_url or ""]
        if self.is_proxy(_peer(request)):
            hosts += _header(request, "X-Forwarded-Host").replace(",", " ").split()
        return (host := host_of(origin)) != "" and host in map(host_of, hosts)

    def user_of(self, request: HTTPConnection) -> bytes | None:
        """Whom a trusted proxy names, if it names just one."""
        name = self.exposure.user_header
        values = request.headers.getlist(name) if name and self.is_proxy(_peer(request)) else []
        user = values[0].encode("latin-1").strip() if len(values) == 1 else None
        # When its sign-on names nobody, an older Caddy sends the placeholder itself.
        return user if user and not user.startswith(b"{http.") and self.is_own_origin(request) else None

    def check_request(self, request: HTTPConnection) -> Refusal | None:
        """None if the server has no password, or the request proves it."""
        keys = map(_normal, cookies(request, _COOKIE))
        if self._key is None or any(hmac.compare_digest(key, self._key.encode()) for key in keys):
            return None
        # A wrong cookie is not counted as a guess: every open tab sends one after the password has changed.
        if (password := _credential(request)) is None:
            return NEEDS_PASSWORD
        # A browser repeats a proxy's Basic login with every request. That is one guess, not many.
        login = _header(request, "Authorization")
        if hash(login) in self._known_logins:
            return _WRONG_PASSWORD
        refusal = self.check_password(password, self.address_of(request))
        if refusal is _WRONG_PASSWORD and login.lower().startswith("basic "):
            if len(self._known_logins) >= _MOST_KNOWN_LOGINS:
                self._known_logins.pop()
            self._known_logins.add(hash(login))
        return refusal

    def check_password(self, password: str, address: str) -> Refusal | None:
        if self._password is None:
            return None
        if not self.wrong_codes.has_some(address):
            return TOO_MANY_GUESSES
        if hmac.compare_digest(_normal(password), self._password):
            return None
        self.wrong_codes.charge(address, 1)
        return _WRONG_PASSWORD

    def login_headers(self, request: HTTPConnection) -> dict[str, str]:
        return self.cookie_headers(request, _COOKIE, self._key, _COOKIE_DAYS) if self._key else {}

    def cookie_headers(self, request: HTTPConnection, name: str, value: str, days: int) -> dict[str, str]:
        secure = "; Secure" if _is_https(request) else ""
        scope = f"Path={self.exposure.base_path}/; Max-Age={days * 86_400}; HttpOnly; SameSite=Lax"
        return {"Set-Cookie": f"{name}={value}; {scope}{secure}"}

    def allows_metrics(self, request: HTTPConnection) -> bool:
        token = self.exposure.metrics_token
        if token is None:
            return (
                self.is_local(request) and not self.exposure.base_path and self.check_request(request) is None
            )
        return hmac.compare_digest(_normal(_credential(request) or ""), _normal(token))


def _is_https(request: HTTPConnection) -> bool:
    """Each of several proxies may add a word. The first is how the browser came."""
    forwarded = _header(request, "X-Forwarded-Proto").partition(",")[0].strip().lower()
    return forwarded == "https" or _header(request, "Origin").startswith("https://")


def _is_forwarded(request: HTTPConnection) -> bool:
    return any(name in request.headers for name in _PROXY_HEADERS)


def _peer(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def _header(request: HTTPConnection, name: str) -> str:
    return ", ".join(request.headers.getlist(name))


def cookies(request: HTTPConnection, name: str) -> list[str]:
    """Servers under different paths of one site each set a cookie of this name. The nearest comes first."""
    pairs = [pair.strip().partition("=") for pair in ";".join(request.headers.getlist("Cookie")).split(";")]
    return [value for found, _, value in pairs if found == name]


def _credential(request: HTTPConnection) -> str | None:
    scheme, _, value = _header(request, "Authorization").partition(" ")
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
