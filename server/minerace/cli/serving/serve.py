"""`minerace serve`, and its options."""

import socket
from dataclasses import fields, replace
from typing import Any

import click

from minerace.cli.options import option, stack, stray_variables
from minerace.cli.serving import network, process, supervisor
from minerace.cli.serving.daily import daily_options, read_schedule
from minerace.cli.serving.exposure import exposure_options, exposure_warnings, read_exposure
from minerace.cli.storage import Location, lifetime_options, read_lifetimes, store_options
from minerace.gateway.api.server.metrics import WorkerGroup
from minerace.hosting.limits import Limits

address_options = stack(
    option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 lets other machines in."),
    option(
        "--port", type=click.IntRange(0, 65535), metavar="PORT", default=8765, help="For HTTP and WebSocket."
    ),
)
server_options = stack(
    store_options,
    option(
        "--wait-for-replica", is_flag=True, help="Acknowledge a move only once a replica of Redis has it."
    ),
    option("--no-rate-limits", is_flag=True, help="Lift the limits per connection and per address."),
    exposure_options,
    option(
        "--log-format", type=click.Choice(["text", "json"]), default="text", help="The form of log lines."
    ),
    option(
        "--tick-ms",
        type=click.IntRange(1, 1000),
        metavar="MS",
        help="Fix the time between updates to others.",
    ),
    daily_options,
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
        supervisor.supervise(config, listener, workers)
    else:
        process.serve(config, listener, WorkerGroup())


def prepare(host: str, port: int, options: dict[str, Any]) -> tuple[process.Config, socket.socket]:
    if options["wait_for_replica"] and not options["redis"]:
        raise click.ClickException("--wait-for-replica needs --redis: the embedded store has no replica.")
    limits = Limits(**{limit.name: options[f"max_{limit.name}"] for limit in fields(Limits)})
    strays = stray_variables(serve)
    exposure = read_exposure(options, strays)
    warnings = [
        f"{stray} is not a setting, and is ignored." + (f" Did you mean {meant}?" if meant else "")
        for stray, meant in strays.items()
    ]
    warnings += exposure_warnings(exposure)
    files, sockets = network.allow_many_sockets(limits.connections)
    if sockets < limits.connections:
        warnings.append(
            f"--max-connections is {limits.connections:,}, but the system allows only {files:,} open files, "
            f"so it is lowered to {sockets:,}. Raise the hard limit: `ulimit -Hn`, or LimitNOFILE in systemd."
        )
        limits = replace(limits, connections=sockets)
    listener = network.listen(host.strip().strip("[]"), port)
    config = process.Config(
        Location(options["redis"], options["data_dir"], options["wait_for_replica"]),
        read_lifetimes(options),
        limits.lifted() if options["no_rate_limits"] else limits,
        replace(exposure, network_url=network.network_url(listener, exposure.base_path)),
        options["tick_ms"],
        read_schedule(options),
        json_logs=options["log_format"] == "json",
        warnings=warnings,
    )
    return config, listener
