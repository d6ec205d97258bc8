"""`minerace demo`: a server with bot races going, so that there is something to watch."""

import asyncio
import random
import tempfile
from pathlib import Path
from typing import Any

import click

from minerace.cli.serving import network, process
from minerace.cli.serving.serve import address_options, prepare, server_options
from minerace.gateway.api.server.metrics import WorkerGroup
from minerace.rules.board import PRESETS
from minerace.solver.hints import hint
from minerace_client import Client, MineraceError, connect

_RACES = {"large": (2, 3, 3, 4), "classic": (4, 4, 5), "small": (1, 2, 2)}
"""Each race's preset, and the levels of its computer racers."""

_MOVE_EVERY_S = (0.15, 0.6)
_BETWEEN_ROUNDS_S = 8


@click.command()
@address_options
@server_options
def demo(host: str, port: int, **options: Any) -> None:
    """Run a server with bots racing. It keeps nothing unless given --data-dir or --redis."""
    with tempfile.TemporaryDirectory(prefix="minerace-demo-") as scratch:
        config, listener = prepare(host, port, options | {"data_dir": options["data_dir"] or Path(scratch)})
        url = network.own_url(listener, config.exposure.base_path)

        async def races() -> None:
            await asyncio.gather(*(_host(url, config.exposure.password, preset) for preset in _RACES))

        process.serve(config, listener, WorkerGroup(), races)


async def _host(url: str, password: str | None, preset: str) -> None:
    """A room needs a host, so each has a bot that plays over the protocol like any other client."""
    async with connect(url, name="Demo bot", bot=True, password=password) as client:
        while True:
            try:
                await client.create("race", board=preset, series={"kind": "wins", "target": 3})
                for level in _RACES[preset]:
                    await client.add_bot(level)
                while True:
                    await _race(client, preset)
                    await asyncio.sleep(_BETWEEN_ROUNDS_S)
            except MineraceError:
                await asyncio.sleep(_BETWEEN_ROUNDS_S)  # The operator closed the room, say. Open another.


async def _race(client: Client, preset: str) -> None:
    await client.start()
    await client.until(lambda view: view.room.phase != "countdown")
    while (me := client.view.me) and me.status == "playing" and me.cells:
        found = await asyncio.to_thread(hint, PRESETS[preset], bytes(me.cells), safe_start=True)
        await asyncio.sleep(random.uniform(*_MOVE_EVERY_S))
        if client.view.room.phase == "playing":
            await (client.flag(found.cell) if found.risk == 1 else client.reveal(found.cell))
    await client.until(lambda view: view.room.phase == "finished")
