"""What a `--redis` URL says."""

import os
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from redis.asyncio.connection import SSLConnection, parse_url

_SENTINEL_PORT = 26379
_SENTINEL_LOGIN = {"sentinel_username": "username", "sentinel_password": "password"}
_TLS_FILES = "ssl_ca_certs", "ssl_certfile", "ssl_keyfile"

Endpoint = tuple[str, int]


class BadUrl(ValueError):
    """Its text says what is wrong, and quotes nothing that could be a password."""


@dataclass(frozen=True)
class Address:
    endpoints: list[Endpoint]
    """A Redis, some nodes of a Cluster, or the Sentinels. For a Unix socket, its path and 0."""
    service: str | None
    """The name under which Sentinel knows the primary."""
    options: dict[str, Any] = field(repr=False)
    """For a connection of redis-py."""
    sentinel_login: dict[str, str] = field(repr=False)
    doubts: tuple[str, ...] = ()
    """Mistakes that release 1.0 let pass, so that refusing them would stop a working server."""

    def __str__(self) -> str:
        return ",".join(map(show, self.endpoints))

    @property
    def login(self) -> dict[str, Any]:
        return {name: self.options[name] for name in ("username", "password") if name in self.options}

    @property
    def tls(self) -> dict[str, Any]:
        """For a client of redis-py."""
        if self.options.get("connection_class") is not SSLConnection:
            return {}
        return {"ssl": True} | {
            name: value for name, value in self.options.items() if name.startswith("ssl_")
        }


def show(endpoint: Endpoint) -> str:
    host, port = endpoint
    return host if not port else f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def parse(url: str) -> Address:
    """Raises `BadUrl`, or another `ValueError`, whose text may hold a password."""
    parts = urlsplit(_as_one_url(url))
    if parts.scheme == "unix":
        if "&" in parts.path:
            _refuse_option_in(parts.path)
        return Address([(parts.path, 0)], None, dict(parse_url(url)), {})
    if parts.scheme.removesuffix("+sentinel") not in ("redis", "rediss"):
        raise BadUrl("It does not begin with a known scheme")
    if "@" in parts.path + parts.query + parts.fragment:
        raise BadUrl("Part of the password would be taken for the host. Percent-encode it")
    if "," in parts.path or (parts.netloc.endswith(":") and parts.path.startswith("//")):
        raise BadUrl("The addresses after the first slash would be ignored")
    if parts.scheme.endswith("+sentinel"):
        return _parse_sentinel(parts)
    options = _options(parts)
    ignored = parts.path.strip("/") and "db" not in options
    doubts = ("The path of --redis is not a database number, so database 0 is used.",) if ignored else ()
    return Address(_endpoints(parts, 6379), None, options, {}, doubts)


def _as_one_url(url: str) -> str:
    """People also list whole URLs, each with the same scheme and login."""
    if not (start := re.match(r"(?!unix)[^/]*//([^/]*@)?", url)):
        return url
    addresses, mark, query = url[start.end() :].partition("?")
    return start[0] + re.sub(rf"(/0?)?\s*,\s*({re.escape(start[0])})?", ",", addresses) + mark + query


def _parse_sentinel(parts: SplitResult) -> Address:
    _refuse_option_in(parts.path)
    service, _, database = parts.path.strip("/").partition("/")
    if not service or not (database or "0").isdecimal():
        raise BadUrl("For Sentinel, its path is /SERVICE or /SERVICE/DATABASE")
    pairs = [pair.partition("=") for pair in parts.query.split("&")]
    login = {_SENTINEL_LOGIN[name]: unquote(value) for name, _, value in pairs if name in _SENTINEL_LOGIN}
    plain = parts._replace(
        scheme=parts.scheme.removesuffix("+sentinel"),
        path=f"/{database}",
        query="&".join("".join(pair) for pair in pairs if pair[0] not in _SENTINEL_LOGIN),
    )
    return Address(_endpoints(parts, _SENTINEL_PORT), unquote(service), _options(plain), login)


def _endpoints(parts: SplitResult, usual_port: int) -> list[Endpoint]:
    listed = parts.netloc.rpartition("@")[2]
    _refuse_option_in(listed)
    if ";" in listed:
        raise BadUrl("Addresses are separated by commas")
    hosts = [urlsplit(f"//{host}") for host in listed.replace(",", " ").split() or [""]]
    try:
        return [(unquote(host.hostname or "localhost"), host.port or usual_port) for host in hosts]
    except ValueError:
        raise BadUrl("A port is not a number up to 65535, or a password lacks its @HOST") from None


def _options(parts: SplitResult) -> dict[str, Any]:
    login, at, _ = parts.netloc.rpartition("@")
    options = dict(parse_url(parts._replace(netloc=f"{login}{at}host").geturl()))
    del options["host"]
    if parts.scheme == "redis" and any(name.startswith("ssl_") for name in options):
        raise BadUrl("Its ssl_ options need TLS, so write rediss for redis")
    for name in _TLS_FILES:
        if name in options and not os.access(str(options[name]), os.R_OK):
            raise BadUrl(f"The file of its option {name} is missing, or may not be read")
    return options


def _refuse_option_in(name: str) -> None:
    """Errors and the log show such a name, and the option may be a password."""
    if "=" in name:
        raise BadUrl("Its first option must follow a ?, and further ones an &")
