"""The warning before a tournament's game ends for want of a move."""

import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.harness import shown_briefly
from tests.client.web.venue import page_of
from tests.support.tournaments import gather_entrants, in_game, mines_in

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player


async def test_whoever_is_left_alone_is_told_to_keep_moving(visit, server, player):
    ottie, henry = await player("Ottie"), await player("Henry")
    await gather_entrants(henry, [ottie, henry], board="large")
    await in_game(henry, 1)
    await ottie.drop()
    page = await page_of(visit, ottie, "help")
    await page.clock.install()
    await page.goto(f"r/{henry.room['id']}")
    async with server.store() as store:
        await henry.move("reveal", min(await mines_in(store, henry.room["id"])))
    await expect(page.get_by_text("Your opponent hit a mine")).to_be_visible()
    async with shown_briefly(page, ".toast", "Make a move soon"):
        await page.clock.fast_forward(45_000)
