"""A tournament in the browser: making it, being carried through it, its big screen and its results."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.harness import PHONE
from tests.client.web.playing import button, heading
from tests.client.web.venue import check_look, next_frames, page_of
from tests.client.web.winning import win as win_in_page
from tests.support.tournaments import bracket, finished, gather_entrants, in_game, win

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player

# Headless tabs are never hidden, and have no loudspeaker.
HIDDEN = """
    Object.defineProperty(document, 'hidden', { value: true });
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };
"""


def link(page, name):
    return page.get_by_role("link", name=name)


async def test_an_organiser_on_a_phone_makes_starts_and_cancels_one(visit, player):
    page = await visit("t", **PHONE, timezone_id="Asia/Tokyo")
    await page.get_by_label("Title").fill("<b>Cup</b>")
    await page.get_by_label("Your name").fill("Ottie")
    await page.get_by_label("Start time").fill("2020-01-01T20:00")
    await button(page, "Make the tournament").click()
    await expect(page.locator(".problem")).to_have_text("That start time has passed.")
    day = await page.evaluate("new Date(Date.now() + 3 * 864e5).toISOString().slice(0, 10)")
    await page.get_by_label("Start time").fill(f"{day}T09:00")
    await button(page, "Make the tournament").dblclick()
    await expect(heading(page, "You are in")).to_be_visible()
    await expect(heading(page, "<b>Cup</b>")).to_be_visible()
    await expect(button(page, "Start tournament")).to_be_disabled()

    guests = [await player(name) for name in ("Henry", "Bailey", "Vole")]
    for guest in guests:
        await guest.ok("enter_tournament", tournament=page.url)
    assert bracket(guests[0])["starts_at"] % 86_400_000 == 0  # Nine in Tokyo is midnight in UTC.
    assert bracket(guests[0])["organiser"]["name"] == "Ottie"
    for control in ("Withdraw Vole", "Withdraw"):
        await button(page, control).click()
        await button(page.get_by_role("dialog"), "Withdraw").click()
        await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(heading(page, "Players: 2")).to_be_visible()

    await button(page, "Start tournament").click()
    await button(page, "Start").click()
    await expect(link(page, "Watch live: Henry v Bailey")).to_be_visible()
    await button(page, "Cancel tournament").click()
    await button(page, "End it").click()
    await expect(heading(page, "Cancelled")).to_be_visible()
    await link(page, "Minerace").click()
    await link(page, "<b>Cup</b>").click()
    await expect(page.locator(".bracket-note")).to_have_text(re.compile("Not (finished|played)"))
    assert page.url.endswith((await finished(guests[0]))["id"])


async def test_a_player_is_carried_from_wherever_they_are_to_the_podium(visit, server, player):
    organiser, henry, bailey = [await player(name) for name in ("Stina", "Henry", "Bailey")]
    created = await gather_entrants(organiser, [], start=False, best_of=3)
    page = await visit(f"r/{created['invite']}")
    await page.get_by_label("Your name").fill("Ottie")
    await button(page, "Enter the tournament").click()
    await expect(heading(page, "You are in")).to_be_visible()
    for peer in (henry, bailey):
        await peer.ok("enter_tournament", tournament=created["invite"])
    screen = await visit(f"screen/{created['invite']}")
    await expect(screen.locator(".screen-code")).to_have_text(created["invite"])
    await expect(screen.locator(".tournament-entrants li")).to_have_text(["Bailey", "Henry", "Ottie"])

    await organiser.ok("start_tournament", tournament=created["tournament"])
    await expect(heading(page, "You have a bye")).to_be_visible()
    await link(page, "Watch their match").click()
    await win(server, henry, 1)
    for watcher, score in ((page, ".match-score"), (screen, ".feed h2")):
        await expect(watcher.locator(score)).to_have_text(re.compile(r"Henry ?1–0 ?Bailey"))

    # Elsewhere on the site, after a reload, in a tab that is hidden.
    await page.add_init_script(HIDDEN)
    async with page.expect_websocket() as background:
        await page.goto("help")
    await heading(page, "In a tournament").click()
    entries, slow = await page.evaluate("history.length"), asyncio.Event()

    async def hold_up(route):
        await slow.wait()
        await route.continue_()

    await page.route("**/api/info", hold_up)
    await bailey.ok("withdraw", tournament=created["tournament"])
    await in_game(henry, 2)
    # What happens in the room while its page loads must not start the loading again.
    async with (await background.value).expect_event("framereceived", lambda frame: b"Good luck" in frame):
        await henry.ok("chat", text="Good luck")
    assert await page.evaluate("history.length") == entries + 1
    slow.set()
    await expect(heading(page, "Final · 0–0")).to_be_visible()
    assert await page.evaluate("tones") > 0
    await expect(page.locator(".play .accepting")).to_be_attached()
    await button(page, "Room menu").click()
    await button(page, "Give up this game").click()
    await expect(page.get_by_role("dialog")).to_contain_text("The match goes on")
    await button(page, "Give up").click()

    await in_game(henry, 2, game=2)
    await expect(heading(page, "Final · 0–1")).to_be_visible()
    await expect(page.locator(".play .accepting")).to_be_attached()
    await henry.ok("leave")
    await expect(heading(page, "Final · 1–1")).to_be_visible()
    await in_game(henry, 2, game=3)
    await page.reload()
    await win_in_page(page, 10)
    await expect(heading(page, "You won the tournament")).to_be_visible()
    await expect(screen.locator(".podium-names")).to_have_text(["Ottie", "Henry", "Bailey"])

    await link(page, "Replay").click()
    await link(page, "See the tournament").click()
    await expect(page.locator(".bracket-match > p:first-child")).to_have_text(
        ["Ottie.", re.compile("Henry won against Bailey at [12]–0."), "Ottie beat Henry 2–1."]
    )
    await expect(page.locator(".bracket-note").nth(1)).to_contain_text("Walkover: Bailey is withdrawn")
    await expect(page.get_by_text("This page is kept until")).to_be_visible()
    async with page.expect_download() as download:
        await link(page, "Standings CSV").click()
    assert "Ottie" in (await (await download.value).path()).read_text().splitlines()[1]
    await check_look(page)
    await link(page, "Game 3 of Ottie v Henry").click()
    await expect(heading(page, "Ottie wins")).to_be_visible()


async def test_of_two_tabs_the_later_plays_and_the_other_offers_to(visit, player):
    organiser, ottie, henry = [await player(name) for name in ("Stina", "Ottie", "Henry")]
    created = await gather_entrants(organiser, [ottie, henry], start=False)
    await ottie.drop()
    first = await page_of(visit, ottie, f"t/{created['tournament']}")
    await expect(button(first, "Withdraw")).to_be_visible()
    second = await first.context.new_page()
    await second.goto(first.url)
    await expect(button(second, "Withdraw")).to_be_visible()
    await next_frames(first)  # It has now heard of the second.
    await organiser.ok("start_tournament", tournament=created["tournament"])
    await expect(second.locator(".play .accepting")).to_be_attached()
    await link(first, "Play here").click()
    await expect(first.locator(".play .accepting")).to_be_attached()
    await expect(second.get_by_text("Your seat is open in another tab")).to_be_visible()
    await organiser.ok("cancel_tournament", tournament=created["tournament"])
    await expect(heading(first, "Cancelled")).to_be_visible()


async def test_a_large_bracket_opens_at_your_place_and_finds_anyone(visit, player):
    organiser, *entrants = [await player(f"Player {number}") for number in range(41)]
    created = await gather_entrants(organiser, entrants, break_ms=3_600_000, countdown_ms=60_000)
    page = await page_of(visit, entrants[1], f"t/{created['tournament']}")
    await expect(heading(page, "You have a bye")).to_be_visible()
    await expect(page.locator(".bracket h3")).to_have_text(
        ["Round 2", "Round 3", "Quarter-finals", "Semi-finals"]
    )
    await expect(page.locator(".marked")).to_have_text(re.compile("Player 2$"))
    await expect(page.get_by_label("Section")).to_have_value("1")
    await page.get_by_label("Find a player").select_option(label="Player 40")
    await expect(page.locator(".marked", has_text="Player 40")).to_be_visible()
    await expect(page.get_by_label("From")).to_have_value("1")
    await button(page, "Show all 40").click()
    await expect(page.locator(".tournament-standings tbody tr")).to_have_count(40)
    await check_look(page)
    await organiser.ok("cancel_tournament", tournament=created["tournament"])
