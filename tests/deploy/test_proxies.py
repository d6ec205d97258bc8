"""Two nodes on one Redis, behind the proxies that the docs and the public set-up describe."""

import asyncio
import socket
import ssl
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.async_api import async_playwright, expect

from minerace_client import connect
from tests.client.web.harness import LAN_HOST, Visitors, launch
from tests.client.web.playing import LAYOUT, MINES, REST, button, choose_custom, click_all, heading, host_race
from tests.deploy.playing import check_race, sockets_on
from tests.deploy.programs import ROOT, lacking, program, run
from tests.deploy.proxies import PREFIX, Caddy, Nginx, PublicCaddy, two_nodes_behind
from tests.support.peer import Peer

TOKEN = "for-prometheus"
both_proxies = pytest.mark.parametrize("kind", [Nginx, Caddy])


@pytest.fixture(autouse=True)
def trust_the_certificate(tls, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", tls.ca)


def fetch(url, **headers):
    """The status, and the address that redirects led to."""
    try:
        with build_opener(ProxyHandler({})).open(Request(url, headers=headers), timeout=30) as response:
            return response.status, response.url
    except HTTPError as error:
        return error.code, error.url


async def test_the_browser_keeps_the_prefix_behind_tls(tmp_path, redis, tls):
    proxy = Nginx(tmp_path)
    base = proxy.url.replace("127.0.0.1", LAN_HOST)
    asked = []
    with two_nodes_behind(proxy, redis, tls) as (node, _):
        version = node.json("/api/info")["client_version"]
        async with async_playwright() as playwright, await launch(playwright) as browser:
            visit = Visitors(browser, base)
            ada, ben = [await visit(None, ignore_https_errors=True) for _ in range(2)]
            for page in (ada, ben):
                page.on("request", lambda request: asked.append(request.url))
                page.on("websocket", lambda websocket: asked.append(websocket.url.replace("wss:", "https:")))

            await ada.goto(base)
            link = f"{base}/r/{await host_race(ada)}"
            await expect(ada.get_by_label("Invite link")).to_have_value(link)
            await expect(ada.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
            await choose_custom(ada, layout=LAYOUT)
            await ada.get_by_label("Countdown").select_option(label="None")
            await ben.goto(link)
            await expect(button(ben, "I’m ready")).to_be_visible()
            await button(ada, "Start race").click()
            await expect(ben.locator('.play .accepting [data-value="0"]').first).to_be_attached()
            await click_all(ben, REST)

            async with connect(proxy.url) as watcher:
                await watcher.watch(link.replace(LAN_HOST, "127.0.0.1"))
                await watcher.until(lambda view: view.seats[1].status == "won")
            await ada.reload()
            await expect(ada.locator('.play .accepting [data-value="0"]').first).to_be_attached()
            await click_all(ada, MINES[:1])
            await expect(heading(ben, "You win")).to_be_visible()
            assert visit.problems == []
    assert {f"{base}/ws", f"{base}/static/{version}/main.js"} <= set(asked)
    assert [url for url in asked if not url.startswith((base, "data:"))] == []


@both_proxies
async def test_clients_on_different_nodes_play_one_race_under_the_prefix(kind, tmp_path, redis, tls):
    proxy = kind(tmp_path)
    with two_nodes_behind(proxy, redis, tls, "--metrics-token", TOKEN) as nodes:

        async def check_spread(step):
            assert [sockets_on(node, TOKEN) for node in nodes] == [1, 1]

        await check_race(proxy.url, check_spread)
        assert fetch(proxy.url) == (200, f"{proxy.url}/")
        assert fetch(f"{proxy.url}/metrics")[0] == 404


async def admitted(url, source, claimed):
    """Whether a caller from `source`, who claims another address, may become a new player."""
    secure = {"ssl": ssl.create_default_context()} if url.startswith("https") else {}
    peer = await Peer.open(
        f"ws{url.removeprefix('http')}/ws",
        local_addr=(source, 0),
        additional_headers={"X-Forwarded-For": claimed},
        **secure,
    )
    code = await peer.code("hello")
    await peer.drop()
    return {"ok": True, "rate_limited": False}[code]


@both_proxies
async def test_a_forwarded_address_is_believed_only_from_the_trusted_proxy(kind, tmp_path, redis, tls):
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            lacking("A second loopback address")
    proxy = kind(tmp_path)
    with two_nodes_behind(proxy, redis, tls, "--max-players-per-minute", "1", limits=True) as (node, _):
        # Each of the two nodes has an allowance of its own.
        for source in ("127.0.0.2", "127.0.0.3"):
            answers = [await admitted(proxy.url, source, f"203.0.113.{n}") for n in range(4)]
            assert answers == [True, True, False, False]

        assert [await admitted(node.url, "127.0.0.4", f"203.0.113.{n}") for n in range(2)] == [True, False]
        assert [await admitted(node.url, "127.0.0.1", f"203.0.113.{n}") for n in range(2)] == [True, True]


async def test_the_public_set_up_hides_metrics_and_a_rolling_restart(tmp_path, redis, tls):
    proxy = PublicCaddy(tmp_path)
    with two_nodes_behind(proxy, redis, tls, "--metrics-token", TOKEN) as nodes:
        assert [sockets_on(node, TOKEN) for node in nodes] == [0, 0]
        for path in ("/metrics", "/metrics?x", f"{PREFIX}/metrics"):
            assert fetch(proxy.url + path, Authorization=f"Bearer {TOKEN}")[0] == 404

        async def restart_in_turn(step):
            node = nodes[step // 2 % 2]
            if step < 4:
                await asyncio.to_thread(node.start if step % 2 else node.stop)
                assert [fetch(f"{proxy.url}/api/info")[0] for _ in range(4)] == [200] * 4

        await check_race(proxy.url, restart_in_turn)


def test_the_public_caddyfile_is_valid_and_serves_https(tmp_path):
    arguments = "--adapter", "caddyfile", "--config", ROOT / "deploy/Caddyfile"
    env = Caddy(tmp_path).env | {"MINERACE_DOMAIN": "mines.example.org"}
    run(program("caddy"), "validate", *arguments, **env)
    adapted = run(program("caddy"), "adapt", *arguments, **env)
    assert '"listen":[":443"]' in adapted
    assert '"host":["mines.example.org"]' in adapted
