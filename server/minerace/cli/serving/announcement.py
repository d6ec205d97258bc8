"""The first lines of the log: where the server is, who can get in, and what may go wrong later."""

import logging
import socket
from collections.abc import Iterator

from minerace.cli.serving import network
from minerace.gateway.access import Exposure
from minerace.runtime.build import build_name
from minerace.store.contract import Store

log = logging.getLogger(__name__)


async def announce(exposure: Exposure, listener: socket.socket, store: Store, warnings: list[str]) -> None:
    log.info("Minerace is at %s", exposure.public_url or network.own_url(listener, exposure.base_path))
    if exposure.password:
        log.info("It is private: players need its password.")
    if exposure.user_header:
        log.info("Players sign on at the proxy, which names them in %s.", exposure.user_header)
    elif not exposure.password:
        log.info("It is open: whoever can reach it can play. MINERACE_PASSWORD makes it private.")
    if not exposure.public_url:
        for line in _how_friends_get_in(exposure, listener):
            log.info(line)
    log.info("Games are kept in %s", store.name)
    log.info("It runs on %s.", build_name())
    for warning in (*warnings, *await store.backend.warnings()):
        log.warning(warning)


def _how_friends_get_in(exposure: Exposure, listener: socket.socket) -> Iterator[str]:
    if network.is_private(listener):
        yield "Only this machine can reach it. To let friends in: --host 0.0.0.0 (or make run HOST=0.0.0.0)"
        return
    yield f"Friends on this network can open {exposure.network_url or 'it at the address of this machine'}"
    urls = network.adapter_urls(listener, exposure.base_path)
    if others := [f"{url} ({adapter.name})" for url, adapter in urls if url != exposure.network_url]:
        yield f"It is also at {', '.join(others)}. To put one of these in invites, give it as --public-url."
