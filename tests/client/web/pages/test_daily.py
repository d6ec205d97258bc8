import re

import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.harness import shown_briefly
from tests.client.web.playing import button, heading
from tests.client.web.venue import BASE_PATH, check_look
from tests.client.web.winning import win
from tests.support.daily import midday_options, strike_midnight
from tests.support.processes import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")
player = venue.player


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("daily"), "--base-path", BASE_PATH, *midday_options()) as running:
        running.url += BASE_PATH
        yield running


async def test_playing_sharing_and_coming_back_the_next_day(visit, server, player):
    rival = await player("<b>Henry</b>")
    await rival.ok("create", mode="daily")
    await rival.ok("leave")
    day = rival.room["day"]
    page = await visit("daily", permissions=["clipboard-read", "clipboard-write"])
    await expect(page.get_by_text("a second identity")).to_be_visible()
    await expect(page.get_by_role("row", name="<b>Henry</b>")).to_contain_text("Not cleared")
    await button(page, "Play today’s board").click()
    await page.wait_for_url("**/r/*")
    await page.goto("daily")
    await page.get_by_role("link", name="Return to your attempt").click()
    await win(page, 10)

    async with shown_briefly(page, ".toast", "Copied."):
        await button(page, "Copy your result").click()
    copied = await page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"Minerace daily {day}\n🏁 Cleared in [\d.]+ s.*\nhttp\S+{BASE_PATH}/daily", copied)
    await page.get_by_role("link", name="See the table").click()
    await expect(page.get_by_role("region", name="Your days")).to_contain_text("Streak1")
    await check_look(page)

    await strike_midnight(server)
    await page.evaluate("localStorage.clear()")  # As Safari does after a week: the cookie is left.
    await page.goto("daily")
    await expect(page.get_by_role("region", name="Your days")).to_contain_text("Streak1")
    await expect(heading(page, "Today’s board is waiting")).to_be_visible()
    await page.goto(f"daily?day={day}")
    await page.get_by_role("link", name="Not cleared").click()
    await expect(page.get_by_text(rival.room["commitment"])).to_be_attached()
    await page.go_back()
    await button(page, "Play it, unranked").click()
    await expect(page.get_by_text("Board may be known: unranked")).to_be_visible()
    await page.get_by_role("button", name="Room menu").click()
    await expect(page.get_by_text(rival.room["commitment"])).to_be_attached()
