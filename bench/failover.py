"""`python -m bench.failover`: how long after `kill -9` of a room's owner its next move is acknowledged."""

import asyncio
import statistics
import tempfile
from pathlib import Path
from time import perf_counter

import click

from tests.support.peer import Peer
from tests.support.processes import Redis, Server
from tests.support.races import SAFE, race
from tests.support.redis_setups import Cluster, Sentinel

_STORES = {"One Redis": Redis, "Sentinel": Sentinel, "Cluster": Cluster}


@click.command(context_settings={"show_default": True})
@click.option("--kills", default=10, type=click.IntRange(1, 1000), help="On each kind of store.")
def main(kills: int) -> None:
    """Measure the wait of a player on another node, and of one who was on the dead node and reconnects."""
    click.echo(
        "| Store | On another node: median | Worst | Reconnecting: median | Worst |\n|---|---|---|---|---|"
    )
    for name, kind in _STORES.items():
        with (
            tempfile.TemporaryDirectory() as folder,
            kind(Path(folder, "store")) as store,
            Server(Path(folder), redis=store.url) as survivor,
        ):
            waits = []
            for _ in range(kills):
                with Server(Path(folder), redis=store.url) as owner:
                    waits.append(asyncio.run(_waits_s(owner, survivor)))
        cells = [
            f"{pick(each):.2f} s" for each in zip(*waits, strict=True) for pick in (statistics.median, max)
        ]
        click.echo(f"| {' | '.join([name, *cells])} |")


async def _waits_s(owner: Server, survivor: Server) -> tuple[float, float]:
    ada, ben = [await (await Peer.open(node.ws_url)).hello() for node in (owner, survivor)]
    room = (await race(ada, ben))["room"]

    async def move(peer: Peer) -> float:
        await peer.ok("reveal", cell=SAFE[0], n=1)
        waited_s = perf_counter() - killed_at
        await peer.drop()
        return waited_s

    async def reconnect_and_move() -> float:
        await ada.closed()  # The browser tries again at once, and the Python client within 0.1 s.
        again = await (await Peer.open(survivor.ws_url)).hello(token=ada.me["token"])
        await again.ok("join", room=room)
        return await move(again)

    killed_at = perf_counter()
    owner.kill()
    return await asyncio.gather(move(ben), reconnect_and_move())


if __name__ == "__main__":
    main(prog_name="python -m bench.failover")
