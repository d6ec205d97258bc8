from playwright.async_api import async_playwright, expect

from tests.client.terminal.seated import terminal
from tests.client.walled import BEYOND_THE_WALL, LAYOUT
from tests.client.web.harness import Visitors, launch
from tests.client.web.playing import click_all


async def test_a_terminal_player_races_a_browser_player(server, tmp_path):
    async with (
        async_playwright() as playwright,
        await launch(playwright) as browser,
        terminal(server.url, tmp_path, "host", layout=LAYOUT, countdown_ms=0) as screen,
    ):
        page = await Visitors(browser, server.url)(f"r/{screen.client.view.invite}")
        rival = (await screen.client.until(lambda view: len(view.seats) == 2)).seats[1].name
        await screen.shows(rival[:10])
        screen.press("n")
        await expect(page.locator('.play .accepting [data-value="0"]').first).to_be_attached()
        await click_all(page, BEYOND_THE_WALL[:1])
        await screen.shows("25%")
        screen.press("end", *["space", "down"] * 4)
        await screen.shows("Cleared! The others are still racing.")
        await click_all(page, BEYOND_THE_WALL[1:])
        await screen.shows("You win.")
        await expect(page.locator(".room-outcome")).to_contain_text("2nd")
