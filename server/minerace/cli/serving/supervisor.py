"""`--workers N`: several serving processes on one port. To each other they are ordinary nodes."""

import asyncio
import logging
import multiprocessing
import os
import secrets
import signal
import socket
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import click

from minerace.cli import storage
from minerace.cli.serving import logs, process
from minerace.cli.serving.announcement import announce
from minerace.gateway.api.server.metrics import WorkerGroup

log = logging.getLogger(__name__)

_RESTART_AFTER_S = 1.0
_STOP_WITHIN_S = 4.5


def supervise(config: process.Config, listener: socket.socket, size: int) -> None:
    """Keep `size` workers running until told to stop."""
    logs.configure(config.json_logs)
    storage.run(_announce(config, listener))
    group_id = secrets.token_hex(6)

    def start(index: int) -> BaseProcess:
        arguments = config, listener, WorkerGroup(group_id, size, index)
        worker = multiprocessing.get_context("spawn").Process(target=_work, args=arguments)
        worker.start()
        return worker

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    try:
        workers.extend(map(start, range(size)))
        while True:
            wait([worker.sentinel for worker in workers])
            time.sleep(_RESTART_AFTER_S)
            for index, worker in enumerate(workers):
                if worker.exitcode is not None:
                    log.warning("Worker %d ended with status %d. Starting another.", index, worker.exitcode)
                    workers[index] = start(index)
    except KeyboardInterrupt:
        listener.close()
    finally:
        _stop(workers)


async def _announce(config: process.Config, listener: socket.socket) -> None:
    async with config.location.open() as store:
        if store.check_can_serve:  # Here too, or workers would fail and be started again for ever.
            await store.check_can_serve()
        await announce(config.exposure, listener, store, config.warnings)


def _stop(workers: list[BaseProcess]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    deadline = time.monotonic() + _STOP_WITHIN_S
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()


def _work(config: process.Config, listener: socket.socket, group: WorkerGroup) -> None:
    try:
        process.serve(config, listener, group, _stop_with_supervisor)
    except click.ClickException as error:
        log.error(error.message)
        raise SystemExit(1) from None


async def _stop_with_supervisor() -> None:
    """If the supervisor is killed, workers left behind would keep the port from its successor."""
    supervisor = multiprocessing.parent_process()
    while supervisor and supervisor.is_alive():
        await asyncio.sleep(0.25)
    os.kill(os.getpid(), signal.SIGTERM)
