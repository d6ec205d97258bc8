"""The options that say how the server is reached, and by whom."""

import contextlib
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from minerace.cli.options import option, stack
from minerace.cli.serving.password import read_password, secret
from minerace.gateway.access import Exposure
from minerace.gateway.addresses import host_of
from minerace.gateway.http.page import PRODUCT
from minerace.protocol.text import visible_text

_NAME_LENGTH = 40
_PATH = re.compile(r"[\w~-][\w.~-]*(/[\w~-][\w.~-]*)*", re.ASCII)
_HEADER = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")

exposure_options = stack(
    # MINERACE_NAME is the player's name in `minerace play`.
    option("--name", envvar="MINERACE_SERVER_NAME", default=PRODUCT, help="What pages and previews call it."),
    option("--public-url", metavar="URL", help="The address that players use, if it is not this one."),
    option("--base-path", metavar="PATH", help="Serve under this path. The default is that of --public-url."),
    option("--trusted-proxy", metavar="CIDR", multiple=True, help="Believe X-Forwarded-For from here."),
    option(
        "--user-header", metavar="NAME", help="Let a trusted proxy say in this header who each player is."
    ),
    option("--allow-origin", metavar="URL", multiple=True, help="Let pages of this site connect; * for any."),
    option("--password", help="Make the server private. Prefer the variable: options show in `ps`."),
    option(
        "--password-file",
        type=click.Path(readable=False, path_type=Path),
        help="A file that holds it.",
    ),
    option("--metrics-token", help="Serve /metrics to this bearer token. Without it, to this machine only."),
)


def read_exposure(options: dict[str, Any], strays: dict[str, str | None]) -> Exposure:
    site, public_path = _site_and_path(options["public_url"] or "")
    public_path = _path(public_path, "--public-url")
    base_path = _path(options["base_path"], "--base-path") if options["base_path"] else public_path
    proxies = tuple(map(_network, _listed(options["trusted_proxy"])))
    return Exposure(
        base_path=base_path,
        name=_name(options["name"]),
        public_url=f"{site}{public_path or base_path}/" if site else None,
        trusted_proxies=proxies,
        allowed_origins=tuple(map(_origin, _listed(options["allow_origin"]))),
        password=read_password(options["password"], options["password_file"], strays),
        metrics_token=secret(options["metrics_token"], "--metrics-token"),
        user_header=_user_header(options["user_header"], proxies, strays),
    )


def exposure_warnings(exposure: Exposure) -> list[str]:
    if any(network.prefixlen == 0 for network in exposure.trusted_proxies):
        return ["--trusted-proxy holds every address, so any player can claim another and escape the limits."]
    if (exposure.public_url or "").startswith("https:") and not exposure.trusted_proxies:
        return [
            "HTTPS needs a proxy, but no --trusted-proxy is given: all players will share one address's limits."
        ]
    return []


def _name(text: str) -> str:
    try:
        return visible_text(text.encode(errors="replace").decode(), "--name", _NAME_LENGTH)
    except ValueError as error:
        raise click.ClickException(f"{error}.".replace("`", "")) from None


def _site_and_path(public_url: str) -> tuple[str, str]:
    if not (url := public_url.strip()):
        return "", ""
    with contextlib.suppress(ValueError):  # From a port that is no number, or brackets around no address.
        parts = urlsplit(url)
        plain = url.isprintable() and not re.search(r"[ ?#@]", url)
        if plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc}", parts.path
    raise click.ClickException("--public-url takes an address such as https://example.org/mines.")


def _path(text: str, flag: str) -> str:
    path = text.strip().strip("/")
    if path and not _PATH.fullmatch(path):
        raise click.ClickException(f"{flag} takes a path of letters, digits and .-_~ such as /games/mines.")
    return f"/{path}" if path else ""


def _user_header(
    text: str | None, proxies: tuple[IPv4Network | IPv6Network, ...], strays: dict[str, str | None]
) -> str | None:
    if text is None:
        if stray := next((name for name, meant in strays.items() if meant == "MINERACE_USER_HEADER"), None):
            raise click.ClickException(f"{stray} is not a setting. Did you mean MINERACE_USER_HEADER?")
        return None
    name = text.strip().removesuffix(":")
    if not _HEADER.fullmatch(name):
        raise click.ClickException(f"--user-header takes a header's name, such as Remote-User, not {text!r}.")
    if not proxies or any(network.prefixlen == 0 for network in proxies):
        raise click.ClickException(
            "--user-header needs a --trusted-proxy that holds only the proxy, or anyone could be any player."
        )
    return name


def _origin(text: str) -> str:
    if text != "*" and (not host_of(text) or "*" in text):
        raise click.ClickException(
            f"--allow-origin takes a site such as https://example.org, or *, not {text!r}."
        )
    return text


def _listed(values: tuple[str, ...]) -> list[str]:
    return " ".join(values).replace(",", " ").split()


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise click.ClickException(
            f"--trusted-proxy takes an address or a range like 10.0.0.0/8, not {text!r}."
        ) from None
