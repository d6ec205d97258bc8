"""The options that say how the server is reached, and by whom."""

import contextlib
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

import click

from minerace.cli.storage import option, stack
from minerace.gateway.access import Exposure

_PATH = re.compile(r"[\w~-][\w.~-]*(/[\w~-][\w.~-]*)*", re.ASCII)

exposure_options = stack(
    option("--public-url", metavar="URL", help="The address that players use, if it is not this one."),
    option("--base-path", metavar="PATH", help="Serve under this path. The default is that of --public-url."),
    option("--trusted-proxy", metavar="CIDR", multiple=True, help="Believe X-Forwarded-For from here."),
    option("--allow-origin", metavar="URL", multiple=True, help="Let pages of this site connect; * for any."),
    option("--password", help="Make the server private. Prefer the variable: options show in `ps`."),
    option("--metrics-token", help="Serve /metrics to this bearer token. Without it, to this machine only."),
)


def read_exposure(options: dict[str, Any]) -> Exposure:
    site, public_path = _site_and_path(options["public_url"] or "")
    public_path = _path(public_path, "--public-url")
    base_path = _path(options["base_path"], "--base-path") if options["base_path"] else public_path
    return Exposure(
        base_path=base_path,
        public_url=f"{site}{public_path or base_path}/" if site else None,
        trusted_proxies=tuple(map(_network, _listed(options["trusted_proxy"]))),
        allowed_origins=tuple(_listed(options["allow_origin"])),
        password=_secret(options["password"], "--password"),
        metrics_token=_secret(options["metrics_token"], "--metrics-token"),
    )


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


def _secret(text: str | None, flag: str) -> str | None:
    """`--password "$MISSPELT"` must not start a server that is open to all."""
    if text is not None and not text.strip():
        raise click.ClickException(f"{flag} is blank. Give it a value, or leave it out.")
    return text and text.strip()


def _listed(values: tuple[str, ...]) -> list[str]:
    return " ".join(values).replace(",", " ").split()


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise click.ClickException(
            f"--trusted-proxy takes an address or a range like 10.0.0.0/8, not {text!r}."
        ) from None
