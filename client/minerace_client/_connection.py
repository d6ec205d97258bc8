"""Keeps a socket under a session: connects, carries messages, and connects again."""

import asyncio
import logging
import random
import time
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidProxy, InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from minerace_client._address import Address, socket_url
from minerace_client._errors import Disconnected, MineraceError, Refused
from minerace_client._heartbeat import WatchedSocket
from minerace_client._proxies import socket_route
from minerace_client._session import Session

_log = logging.getLogger("minerace_client")

_FINAL_CLOSES = {
    **dict.fromkeys((1002, 1003, 1007, 1008, 1009), "The server could not read a message from this client."),
    4000: "This seat is now being played from somewhere else.",
    4003: "This player has been banned or deleted, or signed out from another device.",
}
_OVERLOADED = 1013
_OVERLOADED_WAIT_S = 5.0
_FIRST_WAIT_S, _LONGEST_WAIT_S = 0.1, 2.0


class _ConnectHereOnly(connect):
    """Follows no redirect, which could carry a proxy's login to another host."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


async def keep_connected(address: Address, session: Session, headers: dict[str, str]) -> None:
    """Run until cancelled or hopeless, then end the session. Only a server that has answered is retried."""
    error: MineraceError | None = None
    wait_s = _FIRST_WAIT_S
    try:
        while True:
            dropped = await _use_one_socket(address, session, headers)
            if dropped.close_code in _FINAL_CLOSES or not session.identity:
                raise dropped
            _log.info("%s Reconnecting.", dropped)
            # Only a socket that got us back in counts as a success, or accept-then-close would spin.
            wait_s = min(2 * wait_s, _LONGEST_WAIT_S) if session.state == "reconnecting" else _FIRST_WAIT_S
            session.lost()
            overloaded = dropped.close_code == _OVERLOADED
            await asyncio.sleep((_OVERLOADED_WAIT_S if overloaded else wait_s) * random.uniform(0.5, 1))
    except MineraceError as final:
        error = final
    except Exception as surprise:
        error = Disconnected(f"{address.url} sent a message that this client cannot read: {surprise!r}")
        error.__cause__ = surprise
    finally:
        session.end(error)


async def _use_one_socket(address: Address, session: Session, headers: dict[str, str]) -> Disconnected:
    route, began = socket_route(address), time.monotonic()
    try:
        socket = await (_ConnectHereOnly if headers else connect)(
            socket_url(address),
            subprotocols=[Subprotocol("minerace.v1")],
            additional_headers=headers,
            compression=None,
            proxy=route.proxy,
            create_connection=WatchedSocket,
            ping_interval=None,
            close_timeout=1,
        )
    except InvalidStatus as refusal:
        status = refusal.response.status_code
        if status == 401:
            raise Refused("not_allowed", f"{address.url} wants a password.", "password") from None
        return route.failed(f"it answered with HTTP status {status}")
    except InvalidProxy as error:
        return route.failed(f"the proxy's address is not valid: {error.msg}")
    except (OSError, EOFError, WebSocketException) as error:
        return route.failed(error)
    assert isinstance(socket, WatchedSocket)
    heartbeat = asyncio.create_task(socket.drop_when_silent(time.monotonic() - began))
    writer = asyncio.create_task(_write(socket, session))
    try:
        session.opened()
        while True:
            session.receive(msgpack.unpackb(await socket.recv(decode=False), strict_map_key=False))
    except ConnectionClosed as closed:
        code, reason = (closed.rcvd.code, closed.rcvd.reason) if closed.rcvd else (1006, "")
        otherwise = f"The connection to {address.url} closed: {reason or code}."
        return Disconnected(_FINAL_CLOSES.get(code, otherwise), code)
    finally:
        writer.cancel()
        heartbeat.cancel()
        await socket.close()


async def _write(socket: WatchedSocket, session: Session) -> None:
    outbox = session.outbox
    with suppress(ConnectionClosed):  # The reader meets it too, and reports it.
        while True:
            await session.sendable.wait()
            session.sendable.clear()
            if outbox.resend_in_s is not None:
                await asyncio.sleep(outbox.resend_in_s)
                outbox.resend()
            while request := outbox.take(session.room_id):
                socket.sent_bytes += len(request.data)
                await socket.send(request.data)
