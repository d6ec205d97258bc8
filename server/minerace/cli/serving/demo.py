"""`minerace demo`: a server with bots playing, so that there is something to watch."""

import tempfile
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from minerace.cli.serving import demo_games, network, process
from minerace.cli.serving.serve import address_options, prepare, server_options
from minerace.gateway.api.server.metrics import WorkerGroup

_GROWING = ("keep_replay_days", "keep_results_days", "keep_race_room_days")
"""The lifetimes of what the bots add without end."""
_KEPT_DAYS = 2 / 24


@click.command()
@address_options
@server_options
def demo(host: str, port: int, **options: Any) -> None:
    """Run a server with bots in races, teams and a tournament. It keeps nothing unless given --data-dir or --redis."""
    if not (options["data_dir"] or options["redis"]):
        source = click.get_current_context().get_parameter_source
        options |= {name: _KEPT_DAYS for name in _GROWING if source(name) is ParameterSource.DEFAULT}
    with tempfile.TemporaryDirectory(prefix="minerace-demo-") as scratch:
        config, listener = prepare(host, port, options | {"data_dir": options["data_dir"] or Path(scratch)})
        exposure = config.exposure
        url = network.own_url(listener, exposure.base_path)
        games = demo_games.Games(url, exposure.public_url or url, exposure.password)
        process.serve(config, listener, WorkerGroup(), games.run)
