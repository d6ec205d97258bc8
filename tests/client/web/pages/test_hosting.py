"""A room off its happy path: ties, leavers, double clicks, a full room, and a host on a phone."""

import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.harness import shown_briefly
from tests.client.web.playing import button, heading, lane
from tests.client.web.venue import page_of, reveal
from tests.support.races import LAYOUT, SAFE, race

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player


async def test_a_host_on_a_small_phone_removes_a_racer_and_ends_in_a_tie(visit, player):
    host, henry, bailey = [await player(name) for name in ("Ottie", "Henry", "Bailey")]
    created = await race(host, henry, bailey, start=False)
    page = await page_of(visit, host, f"r/{created['invite']}")
    await page.set_viewport_size({"width": 320, "height": 568})
    await expect(lane(page, "Ottie")).to_contain_text("Host")
    await button(page, "Start race").evaluate("start => (start.click(), start.click())")
    await bailey.phase("playing")
    await reveal(bailey, SAFE[0])
    await button(page, "Room menu").click()
    await button(page, "Manage racers").click()
    await button(page.get_by_role("dialog"), "Manage Bailey").click()
    await button(page, "Remove from the room").click()
    await expect(lane(page.get_by_role("dialog"), "Bailey")).to_contain_text("Removed")
    await button(page.get_by_role("dialog", name="Racers"), "Close").click()
    await expect(page.locator(".toast")).to_have_count(0)

    await button(page, "Room menu").click()
    await button(page, "End the round now").click()
    await expect(heading(page, "It’s a tie")).to_be_visible()
    await expect(page.locator(".lane-place")).to_have_text(["1", "1", "3"])
    await page.get_by_role("link", name="Replay").click()
    await expect(heading(page, "It’s a tie")).to_be_visible()
    await expect(page.locator(".replay-results tbody tr").last).to_contain_text("Removed")


async def test_a_name_that_is_being_typed_outlasts_the_start(visit, player):
    host = await player("Ottie")
    created = await race(host, start=False)
    page = await visit(f"r/{created['invite']}")
    await button(page, "Change your name").click()
    name = page.get_by_label("Name", exact=True)
    await name.fill("Henry")
    await host.ok("start", layout=LAYOUT)
    await expect(page.locator(".play .accepting")).to_be_attached()
    async with shown_briefly(page, ".toast", "Saved"):
        await button(page, "Save").click()
    await host.ok("end")
    await expect(page.locator(".lane.mine")).to_contain_text("Henry")


async def test_a_full_room_offers_a_seat_only_once_there_is_one(visit, player):
    host, *guests = [await player(f"Guest {number}") for number in range(32)]
    created = await race(host, *guests, start=False)
    page = await visit(f"r/{created['invite']}")
    await expect(page.get_by_text("You are watching instead.")).to_be_visible()
    await expect(heading(page, "You are watching")).to_be_visible()
    await expect(button(page, "Take a seat")).to_have_count(0)
    await guests[0].ok("leave")
    await button(page, "Take a seat").click()
    await expect(page.locator(".lane.mine")).to_be_attached()
