"""Proxy settings in the environment work, or the error names them."""

import asyncio
import os

import pytest

from minerace_client import Api, Disconnected, connect
from tests.support.processes import free_port

# This machine, in a spelling that the client takes for another's, so that proxies apply.
HOST = "127.1"


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


async def by_socket(address):
    async with connect(address) as client:
        await client.ping()


async def by_http(address):
    await Api(address).info()


both_ways = pytest.mark.parametrize("reach", [by_socket, by_http])


@pytest.fixture
async def http_proxy(server):
    """Its port, and the requests that it got. It passes them all to the server."""
    requests = []

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def serve(reader, writer):
        method, target, rest = (await reader.readuntil(b"\r\n\r\n")).split(b" ", 2)
        requests.append(target.decode())
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", server.port)
        if method == b"CONNECT":
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            server_writer.write(b"GET /" + target.split(b"/", 3)[3] + b" " + rest)
        await asyncio.gather(pipe(reader, server_writer), pipe(server_reader, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
        yield listener.sockets[0].getsockname()[1], requests


@both_ways
@pytest.mark.parametrize("scheme", ["http://", ""])
async def test_an_http_proxy_is_used(monkeypatch, http_proxy, reach, scheme):
    port, requests = http_proxy
    monkeypatch.setenv("HTTP_PROXY", f"{scheme}127.0.0.1:{port}")
    await reach(address := f"{HOST}:{free_port()}")
    assert [address in target for target in requests] == [True]


@both_ways
@pytest.mark.parametrize(
    ("setting", "proxy", "message"),
    [
        ("http_proxy", "socks5h://me:secret@127.0.0.1:PORT", "http_proxy names a SOCKS proxy.*NO_PROXY"),
        ("HTTP_PROXY", "http://me:secret@127.0.0.1:PORT", "through the proxy in HTTP_PROXY"),
        ("HTTP_PROXY", "http://secret@127.0.0.1:PORT", "through the proxy in HTTP_PROXY"),
        ("HTTP_PROXY", "http://me:secret@127.0.0.1:port", "HTTP_PROXY is not a proxy's address"),
        ("ALL_PROXY", "socks5://me:secret@127.0.0.1:PORT", "ALL_PROXY is not used"),
        ("SOCKS_PROXY", "127.0.0.1:PORT", "SOCKS_PROXY"),
    ],
)
async def test_a_failure_names_the_setting_but_not_its_password(monkeypatch, reach, setting, proxy, message):
    monkeypatch.setenv(setting, proxy.replace("PORT", str(free_port())))
    with pytest.raises(Disconnected, match=message) as failure:
        await reach(f"{HOST}:{free_port()}")
    assert "secret" not in str(failure.value)


@both_ways
async def test_this_machine_and_hosts_in_no_proxy_are_reached_directly(monkeypatch, server, reach):
    monkeypatch.setenv("HTTP_PROXY", f"socks5://127.0.0.1:{free_port()}")
    await reach(server.url)
    monkeypatch.setenv("NO_PROXY", HOST)
    await reach(f"{HOST}:{server.port}")
