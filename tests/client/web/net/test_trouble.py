"""What the page says and does when something between it and the server is wrong."""

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import shown_briefly
from tests.client.web.nginx import WEBSOCKETS, Nginx
from tests.client.web.playing import button, cell, expect_value, host_race, join_race, opened_solo
from tests.support.processes import Server
from tests.support.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")


def sockets_of(page):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    return sockets


async def test_a_proxy_that_drops_the_upgrade_header_is_named(visit, server, tmp_path):
    with Nginx(tmp_path, [server], directives="") as proxy:
        page = await visit(url=proxy.url)
        async with shown_briefly(page, ".toast", "WebSocket does not get through. A proxy"):
            await button(page, "Race a friend").click()
        await page.get_by_role("link", name="Play solo").click()
        await expect(page.locator(".loading")).to_contain_text("WebSocket does not get through. A proxy")
        await page.goto("match?board=small")
        await expect(page.locator(".link-status")).to_contain_text("WebSocket does not get through. A proxy")


async def test_a_wait_with_no_known_cause_is_explained_too(visit):
    page = await visit(None)
    await page.clock.install()
    await page.route("**/api/info", lambda route: None)
    await page.goto("solo")
    await expect(page.locator(".loading")).to_have_text("Loading…")
    await page.clock.run_for(15_000)
    assert "The server may be busy" in await page.locator(".loading").inner_text()


async def test_the_password_works_behind_a_login_of_the_proxy(visit, tmp_path):
    visit.expect_errors("401")
    (tmp_path / "users").write_text("guest:{PLAIN}door\n")
    login = f"{WEBSOCKETS} auth_basic private; auth_basic_user_file {tmp_path}/users;"
    with Server(tmp_path, "--password", "sesame") as server, Nginx(tmp_path, [server], login) as proxy:
        page = await visit(url=proxy.url, http_credentials={"username": "guest", "password": "door"})
        await page.get_by_label("Password").fill("sesame")
        await button(page, "Enter").click()
        await host_race(page)
        await page.close()


async def test_a_browser_that_drops_the_cookie_is_told_so(visit, tmp_path):
    visit.expect_errors("401")
    no_cookie = "proxy_hide_header Set-Cookie;"
    with Server(tmp_path, "--password", "sesame") as server, Nginx(tmp_path, [server], no_cookie) as proxy:
        page = await visit(url=proxy.url)
        await page.get_by_label("Password").fill("sesame")
        await button(page, "Enter").click()
        await expect(page.locator("dialog .problem")).to_contain_text("blocks the cookie")
        await page.close()


async def test_a_dead_socket_is_replaced_once_http_answers_and_a_stalled_link_is_kept(visit, server):
    async with Proxy(server.port) as proxy, connect(server.url) as host:
        page = await visit(None, url=proxy.url)
        sockets = sockets_of(page)
        await join_race(page, host)
        status = page.locator(".link-status")

        proxy.downstream.clear()
        await cell(page, 13).click()
        await expect(status).to_have_text("No answer yet…")
        proxy.mend()
        await expect_value(page, 13, 1)
        assert len(sockets) == 1

        # As after a change of network: what the old socket sends goes nowhere, but new connections work.
        await page.evaluate("""() => {
            const send = WebSocket.prototype.send;
            let dead;
            WebSocket.prototype.send = function (bytes) { if (this !== (dead ??= this)) send.call(this, bytes) };
        }""")
        events = []
        page.on("request", lambda request: events.append(request.url.rpartition("/")[2]))
        page.on("websocket", lambda socket: events.append("ws"))
        await cell(page, 14).click()
        await expect_value(page, 14, 1)
        # Waiting out the longest silence would open the socket without asking first.
        assert events[:2] == ["healthz", "ws"]
        await page.close()


async def test_a_move_made_while_the_socket_closes_waits_for_the_next_one(visit, server):
    async with Proxy(server.port) as proxy, connect(server.url) as host:
        page = await visit(None, url=proxy.url)
        await page.add_init_script("""
            globalThis.WebSocket = class extends WebSocket {
                constructor(...options) { globalThis.socket = super(...options) }
            }""")
        await join_race(page, host)
        proxy.downstream.clear()  # The closing handshake cannot end.
        await page.evaluate("socket.close(1000)")
        await cell(page, 13).click()
        proxy.mend()
        await expect_value(page, 13, 1)
        await page.close()


async def test_a_server_that_is_down_is_polled_and_gets_no_sockets(visit, tmp_path):
    with Server(tmp_path) as server:
        page = await visit(None, url=server.url)
        await opened_solo(page)
        sockets = sockets_of(page)
        server.kill()
        for _ in range(3):
            await page.wait_for_event("requestfailed", lambda request: request.url.endswith("/healthz"))
        assert len(sockets) <= 1


async def test_moves_that_the_rate_limit_puts_off_are_said_to_wait_and_are_not_lost(visit, tmp_path):
    with Server(
        tmp_path, "--max-messages-per-second", "5", "--max-message-burst", "20", limits=True
    ) as server:
        async with Proxy(server.port) as proxy, connect(server.url) as host:
            page = await visit(None, url=proxy.url)
            await join_race(page, host)
            await cell(page, 15).focus()
            async with shown_briefly(page, ".link-status", "Too fast for the server…"):
                proxy.upstream.clear()  # They arrive as one burst, however slowly they are typed.
                await page.keyboard.type("f" * 51)
                proxy.mend()
            await expect(page.locator(".link-status")).to_contain_text("ms")
            await expect_value(page, 15, 10)
            await page.close()
