import time

import pytest
from playwright.async_api import expect

from minerace.store.leaderboards import week_of
from tests.client.web import venue
from tests.client.web.playing import button, heading
from tests.client.web.venue import BASE_PATH, check_look, let_pass, overtaking_race, page_of
from tests.support.races import race, secret_mines

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player

# A much quicker win on `beginner` is taken for a program's, and listed with the bots.
HUMAN_MS = 3000


async def ranked_win(server, peer, ms=0):
    """Boards with a 3BV under 5 do not count, so this plays until one does."""
    while True:
        peer.n = 0
        created = await race(peer, board="beginner")
        await let_pass(peer, ms)
        await peer.clear_board(await secret_mines(server, created["room"]))
        await peer.phase("finished")
        if server.json(f"/api/games/{peer.room['game']}")["bbbv"] >= 5:
            return peer.room["game"]


async def test_the_leaderboard_filters_and_leads_to_players_and_replays(visit, server, player):
    await ranked_win(server, await player("Script", bot=True))
    week = week_of(time.time_ns() // 10**6)
    game = await ranked_win(server, await player("W" * 24), HUMAN_MS)
    page = await visit(None)
    last_played = '{"board": "beginner", "no_guess": false}'
    await page.add_init_script(f"localStorage['minerace:1:{BASE_PATH}/:last_played'] = '{last_played}'")
    await page.goto("leaderboard?board=nonsense")
    times = page.get_by_role("region", name="Fastest times")
    await expect(page.get_by_role("radio", name="Beginner 8×8, 10 mines")).to_be_checked()
    await expect(times).to_contain_text("No times yet")
    await expect(button(times, "Beginner · 8×8, 10 mines · No guessing")).to_be_visible()
    presets = [preset["name"].capitalize() for preset in server.json("/api/info")["presets"]]
    await expect(page.locator(".preset-picker b")).to_have_text(presets)

    await page.get_by_label("Kind of board").select_option("No guessing")
    await page.get_by_label("Players").select_option("Bots")
    await expect(times.locator("tbody th")).to_have_text(["Script"])
    await page.get_by_role("radio", name="Classic").check()
    await page.get_by_label("Period").select_option("This week")
    await expect(times).to_contain_text("No times this week")
    await page.get_by_role("radio", name="Beginner").check()
    await page.get_by_label("Players").select_option("People")
    await page.reload()
    await expect(page.get_by_label("Period")).to_have_value("week")
    names = times.locator("tbody th")
    await expect(names.or_(times.get_by_text("No times this week"))).to_be_visible()
    # The table starts afresh as Monday begins, which may be just now.
    assert await names.all_inner_texts() == ["W" * 24] or week_of(time.time_ns() // 10**6) > week
    await page.get_by_label("Period").select_option("All time")
    await expect(times.locator("tbody th")).to_have_text(["W" * 24])
    await expect(times.get_by_title("Watch the replay")).to_have_attribute("href", f"g/{game}?seat=0")
    await check_look(page)

    await times.get_by_role("link", name="W" * 24).click()
    await expect(page.get_by_role("region", name="Records")).to_contain_text("8×8, 10 mines")
    await expect(page.locator(".plot-dot")).to_have_count(1)
    await expect(button(page, "Make a code")).to_have_count(0)
    await check_look(page)
    await page.get_by_role("region", name="Recent games").get_by_title("Watch the replay").first.click()
    await expect(heading(page, "cleared it in")).to_be_visible()
    await page.get_by_role("link", name="Beginner · 8×8, 10 mines · No guessing").click()
    await expect(times.locator("tbody th")).to_have_text(["W" * 24])

    # Neither opens on the empty board that was last played.
    for path in ("leaderboard", "./"):
        await page.goto(path)
        await expect(times.locator("tbody th")).to_contain_text(["W" * 24])


async def test_a_leaderboard_that_fails_can_be_tried_again(visit):
    visit.expect_errors("ERR_FAILED")
    page = await visit(None)
    await page.route("**/api/leaderboard?*", lambda route: route.abort(), times=1)
    await page.goto("leaderboard?board=classic")
    await expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    await button(page, "Try again").click()
    await expect(page.get_by_text("No times yet")).to_be_visible()


async def test_a_player_is_renamed_and_carried_to_another_device_once(visit, player):
    ottie = await player("Ottie")
    await overtaking_race(ottie, await player("Henry"))
    home = await page_of(visit, ottie, "p/me")
    await expect(home.get_by_role("region", name="Recent games")).to_contain_text("known board")
    await expect(home.get_by_label("Board", exact=True)).to_contain_text("Known boards")
    await button(home, "Change name").click()
    await home.get_by_label("Name", exact=True).fill("<i>Sea Ottie")
    await button(home, "Save").click()
    await expect(heading(home, "<i>Sea Ottie")).to_be_visible()
    await button(home, "Make a code").click()
    code = await home.locator(".transfer-code").inner_text()
    link = await home.get_by_label("Link with the code").input_value()

    away = await visit("leaderboard")
    await away.get_by_role("link", name="Your page").click()
    await button(away, "Enter a code").click()
    await expect(away.get_by_text("This replaces any identity in this browser")).to_be_visible()
    await check_look(away)
    await away.get_by_label("One-time code").fill(f" {code[:4].lower()}-{code[4:]} ")
    await button(away, "Become that player").click()
    await expect(heading(away, "<i>Sea Ottie")).to_be_visible()
    await expect(button(away, "Change name")).to_be_visible()
    await expect(away.get_by_role("region", name="Recent games")).to_contain_text("1st of 2")

    late = await page_of(visit, await player("Bailey"), link)
    await expect(late.get_by_text("This replaces the identity in this browser, Bailey.")).to_be_visible()
    await button(late, "Become that player").click()
    await expect(late.locator("dialog .problem")).to_contain_text("code")
    await late.goto("p/me")
    await expect(heading(late, "Bailey")).to_be_visible()
