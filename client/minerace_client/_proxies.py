"""The proxy that the environment names for a server. A failure says which setting was involved."""

import os
from dataclasses import dataclass
from importlib.util import find_spec
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from minerace_client._address import Address, is_loopback
from minerace_client._errors import Disconnected, unreachable


@dataclass(frozen=True, slots=True)
class Route:
    """The way to a server. A proxy's address can hold a password, so errors name only its setting."""

    server: str
    proxy: str | None = None
    advice: str = ""

    def failed(self, cause: object) -> Disconnected:
        error = unreachable(self.server, cause)
        return Disconnected(f"{error} {self.advice}") if self.advice else error


def socket_route(address: Address) -> Route:
    kinds = ("wss", "socks", "https") if address.url.startswith("https") else ("ws", "socks", "https", "http")
    socks = ("socks4", "socks4a", "socks5", "socks5h") if find_spec("python_socks") else ()
    return _route(address, kinds, ("http", "https", *socks))


def http_route(address: Address) -> Route:
    return _route(address, (urlsplit(address.url).scheme,), ("http", "https"))


def _route(address: Address, kinds: tuple[str, ...], schemes: tuple[str, ...]) -> Route:
    """Through the first of these kinds of proxy that is set and has one of these schemes."""
    server = urlsplit(address.url)
    if is_loopback(address) or proxy_bypass(server.netloc):
        return Route(address.url)
    proxies = getproxies()
    way_round = f"To connect directly, add {server.hostname} to NO_PROXY."
    faults = []
    for kind in filter(proxies.__contains__, kinds):
        proxy = _as_url(kind, proxies[kind])
        if fault := _fault(proxy, schemes):
            faults.append(f"{_setting(kind)} {fault}")
        else:
            return Route(
                address.url, proxy, f"It was tried through the proxy in {_setting(kind)}. {way_round}"
            )
    if faults:
        raise Route(address.url, advice=way_round).failed(faults[0])
    if unused := [_setting(kind) for kind in ("all", "socks") if kind in proxies]:
        advice = f"{unused[0]} is not used: name an HTTP proxy in {server.scheme.upper()}_PROXY."
        return Route(address.url, advice=advice)
    return Route(address.url)


def _as_url(kind: str, proxy: str) -> str:
    # The scheme is often left out, and a system's settings give a SOCKS proxy as http://.
    proxy = proxy.strip()
    if "://" in proxy and not proxy.startswith("http://"):
        return proxy
    return f"{'socks5h' if kind == 'socks' else 'http'}://{proxy.removeprefix('http://')}"


def _fault(proxy: str, schemes: tuple[str, ...]) -> str | None:
    try:
        parts = urlsplit(proxy)
        valid = parts.hostname and parts.port != 0 and parts.path in ("", "/")
    except ValueError:
        valid = False
    if proxy.startswith("socks") and proxy.partition(":")[0] not in schemes:
        return "names a SOCKS proxy, and this needs an HTTP proxy"
    if not valid or parts.scheme not in schemes or parts.query or parts.fragment:
        return "is not a proxy's address, such as http://proxy:3128"
    return None


def _setting(kind: str) -> str:
    names = (f"{kind}_proxy", f"{kind.upper()}_PROXY")
    return next((name for name in names if os.environ.get(name)), "the system's network settings")
