"""The page on servers that restart, stall, want a password, or live under a path."""

import signal

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.playing import (
    COVERED,
    REST,
    button,
    cell,
    click_all,
    expect_board,
    expect_value,
    heading,
    host_race,
    join_race,
    lane,
    opened_solo,
)
from tests.client.web.winning import win
from tests.support.processes import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_race_and_its_winner_outlast_a_killed_server(visit, tmp_path):
    with Server(tmp_path) as server:
        page = await visit(url=server.url)
        await host_race(page)
        await page.get_by_label("Countdown").select_option(label="None")
        await button(page, "Start race").click()
        await expect(page.locator('.play [data-value="0"]').first).to_be_attached()
        name = await page.locator(".lane .name").inner_text()

        server.kill()
        await expect(page.locator(".link-status")).to_have_text("Reconnecting…")
        await button(page, "Preferences").click()
        await button(page, "Change name").click()
        await button(page, "Save").click()
        await expect(page.locator("dialog .problem")).to_contain_text("The server cannot be reached")
        await button(page, "Cancel").click()
        await button(page, "Close").click()
        server.start()
        await expect(page.locator(".link-status")).to_contain_text("ms")
        await win(page, mines=18)
        await expect(heading(page, "You cleared it in")).to_be_visible()

        await page.get_by_role("link", name="Minerace").click()
        await expect(page.get_by_role("table", name="Fastest times")).to_contain_text(name)


async def test_the_page_says_when_the_server_is_waiting_and_loses_no_move(visit, tmp_path, redis):
    with Server(tmp_path, redis=redis.url) as server:
        page = await visit(None, url=server.url)
        async with connect(server.url) as host:
            await join_race(page, host)
            redis.signal(signal.SIGSTOP)
            await click_all(page, REST)
            await expect(page.locator(".link-status")).to_have_text("The server is waiting…")
            redis.signal(signal.SIGCONT)
            await expect(heading(page, "Cleared in")).to_be_visible()
            await expect(page.locator(".link-status")).to_contain_text("ms")
        await page.close()


async def test_a_private_server_under_a_base_path(visit, tmp_path):
    visit.expect_errors("401")
    password = "sésame 100%"
    with Server(tmp_path, "--password", password, "--base-path", "/games/mines") as server:
        base = f"{server.url}/games/mines/"
        page = await visit(None, url=base)
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.on("websocket", lambda socket: requested.append(socket.url.replace("ws", "http", 1)))
        await page.goto("./")
        await button(page, "Cancel").click()
        await button(page, "Enter the password").click()
        await page.get_by_label("Password").fill("wrong")
        await button(page, "Enter").click()
        await expect(page.get_by_text("That is not the password.")).to_be_visible()
        await page.get_by_label("Password").fill(password)
        await button(page, "Enter").click()
        invite = await host_race(page)
        await expect(page.get_by_label("Invite link")).to_have_value(f"{base}r/{invite}")

        # Now only the socket finds out that the password is needed.
        await page.context.clear_cookies()
        await page.get_by_role("link", name="Solo").click()
        await page.get_by_label("Password").fill(password)
        await button(page, "Enter").click()
        await cell(page, 0).click()
        await expect_value(page, 0, 0)
        assert [url for url in requested if not url.startswith((base, "data:"))] == []
        await page.close()


@pytest.mark.parametrize(
    ("code", "notice"),
    [(1012, None), (4999, None), (4003, "banned or deleted"), (1009, "did not understand")],
)
async def test_a_close_code_decides_whether_the_page_reconnects(visit, code, notice):
    page = await visit(None)
    await page.add_init_script("""
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) { window.socket = this; send.call(this, data) };
    """)
    await opened_solo(page)
    await page.evaluate("code => socket.dispatchEvent(new CloseEvent('close', {code}))", code)
    if notice:
        await expect(page.get_by_role("alert")).to_contain_text(notice)
        await expect(page.locator(".link-status")).to_have_text("Disconnected")
        await expect_board(page, COVERED)
    else:
        await cell(page, 13).click()
        await expect_value(page, 13, 1)


async def test_a_rated_duel_shows_ratings_and_their_change(visit, server):
    async with connect(server.url, name="Rival") as rival:
        page = await visit("help")
        async with connect(server.url, name="Mine") as mine:
            for player in (rival, mine):
                await player.queue("small")
            view = await mine.until(lambda view: view.room.rated)
            identity = {"token": mine.token, "player": mine.player, "name": mine.name}
        await page.evaluate("it => localStorage['minerace:1:/:identity'] = JSON.stringify(it)", identity)
        await page.goto(f"r/{view.room.id}")
        await expect(heading(page, "Rated duel")).to_be_visible()
        await expect(button(page, "Settings")).to_have_count(0)
        await rival.until(lambda view: view.room.phase == "playing")
        await rival.leave()
        await expect(lane(page, "Mine")).to_contain_text("+")
        await expect(page.get_by_role("link", name="Find another duel")).to_have_attribute(
            "href", "match?board=small"
        )
