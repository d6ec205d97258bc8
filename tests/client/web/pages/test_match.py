import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.harness import PHONE
from tests.client.web.playing import button, click_all, heading, lane
from tests.client.web.venue import BASE_PATH, check_look, page_of
from tests.support.peer import Peer
from tests.support.processes import Server
from tests.support.proxy import Proxy
from tests.support.races import secret_mines

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player


async def test_a_wait_outlasts_a_cut_link_and_ends_in_a_rated_duel(visit, server, player):
    async with Proxy(server.port) as proxy:
        page = await visit("match", url=proxy.url + BASE_PATH)
        await page.get_by_role("radio", name="Small").check()
        await check_look(page)
        await button(page, "Find an opponent").click()
        await expect(page.get_by_text("Your rating: 1000")).to_be_visible()
        async with page.expect_websocket():
            await proxy.cut()
        rival = await player("Henry")
        await rival.ok("queue", board="small")
        await page.wait_for_url("**/r/*")
        await expect(page.locator('.play .accepting [data-value="0"]').first).to_be_attached()
        await expect(lane(page, "Henry")).to_be_visible()
        assert (rival.room["rated"], rival.room["preset"]) == (True, "small")

        mines = await secret_mines(server, rival.room["id"])
        await click_all(page, [min(mines)])
        await expect(page.get_by_role("link", name="Find another duel")).to_be_visible()
        await rival.clear_board(mines)
        change = await rival.until(lambda: rival.seat()["rating_change"])
        await page.goto("leaderboard")
        rows = page.get_by_role("region", name="Ratings").locator("tbody tr")
        await expect(rows).to_contain_text([f"Henry 1{1000 + change}", "You"])
        await page.close()


async def test_cancelling_leaves_the_queue_and_a_long_wait_offers_a_computer(visit):
    page = await visit(None)
    await page.clock.install()
    async with page.expect_websocket() as opened:
        await page.goto("match?board=expert")
    await expect(page.get_by_text("Your rating")).to_be_visible()
    async with (await opened.value).expect_event("close"):
        await button(page, "Cancel").click()
    await button(page, "Find an opponent").click()
    await expect(page.get_by_text("Your rating")).to_be_visible()
    await page.clock.fast_forward(15_000)
    await expect(button(page, "Race a computer")).to_be_visible()
    await check_look(page)
    await button(page, "Race a computer").click()
    await page.get_by_role("button", name="Level 2").click()
    await expect(lane(page, "Computer 2")).to_be_visible()
    await expect(page.locator(".play .cell")).to_have_count(12 * 12)


async def test_someone_waiting_on_another_board_can_be_joined_and_their_leaving_is_told(visit, player):
    rival = await player("Henry")
    await rival.ok("queue", board="standard")
    page = await page_of(visit, await player("Ottie of the long name"), "match")
    await expect(button(page, "Play on Standard")).to_be_visible()
    await page.evaluate("navigator.wakeLock.request = async () => { window.awake = true }")
    await page.get_by_role("radio", name="Classic").check()
    await button(page, "Find an opponent").click()
    await expect(page.get_by_text("Someone is waiting on Standard (10×10, 18 mines).")).to_be_visible()
    assert await page.evaluate("window.awake")
    await button(page, "Switch to Standard").click()
    await expect(page.locator(".play .accepting")).to_be_attached()
    await page.set_viewport_size(PHONE["viewport"])
    rating = page.locator(".lane.mine").get_by_text("Rated 1000")
    await expect(rating).not_to_be_in_viewport()
    await rival.ok("leave")
    await expect(heading(page, "You win")).to_be_visible()
    await expect(page.locator(".room-outcome")).to_contain_text("Henry left.")


async def test_an_opponent_who_never_comes_puts_the_player_back_in_the_queue(visit, redis, tmp_path):
    with (
        Server(tmp_path / "stays", redis=redis.url) as node,
        Server(tmp_path / "stops", redis=redis.url) as doomed,
    ):
        absent = await (await Peer.open(doomed.ws_url)).hello(name="Absent")
        await absent.ok("queue", board="large")

        def relay(browser):
            """The other node stops just as the page asks, so its player still seems to be waiting."""
            upstream = browser.connect_to_server()

            def forward(frame):
                if b"queue" in frame:
                    doomed.kill()
                upstream.send(frame)

            browser.on_message(forward)

        page = await visit(None, url=node.url)
        await page.route_web_socket("**/ws*", relay)
        await page.goto("match?board=large")
        await expect(page.get_by_text("Your opponent never came")).to_be_visible()
        rival = await visit("match?board=large", url=node.url)
        await page.wait_for_url("**/r/*")
        await rival.wait_for_url(page.url)
        await rival.close()
        await page.close()
