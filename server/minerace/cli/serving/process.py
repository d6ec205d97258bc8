"""One serving process, from opening the store to handing its rooms over."""

import asyncio
import contextlib
import gc
import logging
import secrets
import signal
import socket
import sys
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from minerace.cli import storage
from minerace.cli.serving import logs
from minerace.cli.serving.announcement import announce
from minerace.gateway.access import Access, Exposure
from minerace.gateway.api.app import create_app
from minerace.gateway.api.server.metrics import SHARE_EVERY_S, MetricsPage, WorkerGroup
from minerace.gateway.api.server.site import Site
from minerace.gateway.server import Gateway
from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.rules.daily.schedule import Schedule
from minerace.store.collection import Collection
from minerace.store.contract import Store
from minerace.store.lifetimes import Lifetimes

log = logging.getLogger(__name__)

Companion = Callable[[], Coroutine[Any, Any, None]]
"""Runs beside the server for as long as that does."""


@dataclass(frozen=True)
class Config:
    location: storage.Location
    lifetimes: Lifetimes
    limits: Limits
    exposure: Exposure
    tick_ms: int | None
    schedule: Schedule
    json_logs: bool
    warnings: list[str]
    """What is doubtful about the options, for the log."""


def serve(
    config: Config, listener: socket.socket, group: WorkerGroup, companion: Companion | None = None
) -> None:
    logs.configure(config.json_logs)
    if sys.platform == "win32":
        storage.run(_serve(config, listener, group, companion))
    else:
        import uvloop

        storage.run(_serve(config, listener, group, companion), uvloop.new_event_loop)


async def _serve(
    config: Config, listener: socket.socket, group: WorkerGroup, companion: Companion | None
) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with contextlib.suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with config.location.open(serving=True) as store:
        access = Access(
            config.exposure, config.limits, await _pepper(store) if config.exposure.password else b""
        )
        node = Node(store, config.limits, config.lifetimes, config.tick_ms, config.schedule)
        metrics_page = MetricsPage(store.documents, group)
        site = Site(config.exposure.base_path, config.exposure.name)
        app = create_app(node, access, site, metrics_page)
        gateway = Gateway(node, access, config.limits, app, site.headers)
        try:
            await node.start()
            await gateway.start(listener)
            if group.size > 1:
                node.tasks.every(SHARE_EVERY_S, metrics_page.share)
            else:
                await announce(config.exposure, listener, store, config.warnings)
            if companion:
                node.tasks.spawn(companion())
            gc.freeze()  # What start-up made lives for ever: no collection need look at it again.
            gc.set_threshold(20_000, 10, 20)  # Moves make no cycles, and a full collection stalls every room.
            await stop.wait()
            log.info("Stopping. Games are kept, and clients will reconnect.")
        finally:
            gateway.stop_serving()
            await node.stop()
            await gateway.drop_connections()


async def _pepper(store: Store) -> bytes:
    collection = Collection(store.documents, "secret", bytes)
    return await collection.update("cookie", lambda kept: kept or secrets.token_bytes(32)) or b""
