"""`minerace serve`, and its options."""

import re
import socket
from dataclasses import fields, replace
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

import click

from minerace.cli import crew, network, process
from minerace.cli.storage import Location, lifetime_options, option, read_lifetimes, stack, store_options
from minerace.gateway.access import Exposure
from minerace.gateway.scrape import Crew
from minerace.hosting.limits import Limits

address_options = stack(
    option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 lets other machines in."),
    option(
        "--port", type=click.IntRange(0, 65535), metavar="PORT", default=8765, help="For HTTP and WebSocket."
    ),
)
server_options = stack(
    store_options,
    option("--no-rate-limits", is_flag=True, help="Lift the limits per connection and per address."),
    option("--public-url", metavar="URL", help="The address that players use, if it is not this one."),
    option("--base-path", metavar="PATH", help="Serve under this path. The default is that of --public-url."),
    option("--trusted-proxy", metavar="CIDR", multiple=True, help="Believe X-Forwarded-For from here."),
    option("--allow-origin", metavar="URL", multiple=True, help="Let pages of this site connect; * for any."),
    option("--password", help="Make the server private. Prefer the variable: options show in `ps`."),
    option("--metrics-token", help="Serve /metrics to this bearer token. Without it, to this machine only."),
    option(
        "--log-format", type=click.Choice(["text", "json"]), default="text", help="The form of log lines."
    ),
    option(
        "--tick-ms",
        type=click.IntRange(1, 1000),
        metavar="MS",
        help="Fix the time between updates to others.",
    ),
    lifetime_options,
    *(
        option(
            f"--max-{limit.name.replace('_', '-')}",
            type=click.IntRange(1),
            metavar="N",
            default=limit.default,
            help=f"{limit.metadata['meaning']}.",
        )
        for limit in fields(Limits)
    ),
)


@click.command()
@address_options
@option(
    "--workers", type=click.IntRange(1, 256), metavar="N", default=1, help="Serving processes; needs --redis."
)
@server_options
def serve(host: str, port: int, workers: int, **options: Any) -> None:
    """Run the server."""
    if workers > 1 and not options["redis"]:
        raise click.ClickException("--workers needs --redis: the embedded store serves one process.")
    config, listener = prepare(host, port, options)
    if workers > 1:
        crew.supervise(config, listener, workers)
    else:
        process.serve(config, listener, Crew())


def prepare(host: str, port: int, options: dict[str, Any]) -> tuple[process.Config, socket.socket]:
    limits = Limits(**{limit.name: options[f"max_{limit.name}"] for limit in fields(Limits)})
    exposure = _exposure(options)
    listener = network.listen(host.strip().strip("[]"), port)
    config = process.Config(
        Location(options["redis"], options["data_dir"]),
        read_lifetimes(options),
        limits.lifted() if options["no_rate_limits"] else limits,
        replace(exposure, network_url=network.network_url(listener, exposure.base_path)),
        options["tick_ms"],
        json_logs=options["log_format"] == "json",
    )
    return config, listener


def _exposure(options: dict[str, Any]) -> Exposure:
    public_url = (options["public_url"] or "").strip().rstrip("/")
    if public_url and not re.fullmatch(
        r"https?://[^/?#\s\[\]]+(/[^?#\s]*)?|https?://\[[0-9a-fA-F:]+\]\S*", public_url
    ):
        raise click.ClickException("--public-url takes an address such as https://example.org/mines.")
    path = (options["base_path"] or urlsplit(public_url).path).strip().strip("/")
    if path and not re.fullmatch(r"[\w~-][\w.~-]*(/[\w~-][\w.~-]*)*", path, re.ASCII):
        raise click.ClickException(
            "--base-path takes a path of letters, digits and .-_~ such as /games/mines."
        )
    base_path = f"/{path}" if path else ""
    if public_url and not urlsplit(public_url).path:
        public_url += base_path
    return Exposure(
        base_path=base_path,
        public_url=f"{public_url}/" if public_url else None,
        trusted_proxies=tuple(map(_network, _listed(options["trusted_proxy"]))),
        allowed_origins=tuple(_listed(options["allow_origin"])),
        password=(options["password"] or "").strip() or None,
        metrics_token=(options["metrics_token"] or "").strip() or None,
    )


def _listed(values: tuple[str, ...]) -> list[str]:
    return " ".join(values).replace(",", " ").split()


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise click.ClickException(
            f"--trusted-proxy takes an address or a range like 10.0.0.0/8, not {text!r}."
        ) from None
