"""Addresses and hosts, as peers, proxies and browsers write them."""

import re
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_LONGEST_ADDRESS = 80


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, as in `192.0.2.1:4711` and `[2001:db8::1]:4711`."""
    return _parse(text.strip()[:_LONGEST_ADDRESS])


@lru_cache(256)  # A connection's address is asked for several times in a row, and parsing it is slow.
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    found = _WITH_PORT.fullmatch(text)
    try:
        address = ip_address(found[1] or found[2] if found else text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def household(text: str) -> str:
    """What limits are counted by. One household or machine has a whole IPv6 /64."""
    address = parse_address(text)
    if isinstance(address, IPv6Address) and not address.is_loopback:
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def host_of(url_or_host: str) -> str:
    """Host and port, in a form that can be compared. Empty if there is none."""
    try:
        host = urlsplit(url_or_host if "//" in url_or_host else f"//{url_or_host}").netloc
    except ValueError:
        return ""
    return host.lower().removesuffix(":80").removesuffix(":443")
