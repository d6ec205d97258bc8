import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.playing import button
from tests.client.web.venue import check_look, overtaking_race, page_of, reveal
from tests.support.races import MINES, race

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player


async def test_the_score_is_in_the_lobby_the_result_and_on_the_page_with_the_whole_record(visit, player):
    ottie, henry = await player("Ottie"), await player("<b>Henry")
    await overtaking_race(ottie, henry)
    await ottie.ok("create", mode="solo", board="classic")
    for _ in range(15):
        await reveal(ottie, 0)
        await ottie.ok("start")
    created = await race(ottie, henry, start=False)

    page = await page_of(visit, henry, f"r/{created['invite']}")
    score = page.locator(".head-to-head")
    await expect(score).to_have_text("Head to headYou 0–1 Ottie")
    await ottie.ok("start")
    await ottie.phase("playing")
    await ottie.ok("end")
    await expect(score).to_have_text("Head to head · 1 drawYou 0–1 Ottie")
    await ottie.ok("start", retry=True)
    await ottie.phase("playing")
    await ottie.clear_board(MINES)
    await ottie.ok("end")
    await expect(score).to_contain_text("You 0–2 Ottie")
    await check_look(page)

    await page.goto(f"p/{ottie.me['player']}")
    rivals = page.get_by_role("region", name="Head to head").locator("tbody :is(th, td)")
    await expect(rivals).to_have_text(["<b>HenryYou", "2", "0", "1"])
    statistics = page.get_by_role("region", name="Statistics")
    await expect(statistics.locator("dd")).to_have_text(["15", "0 0%", "0", "0"])
    await statistics.get_by_label("Board").select_option(index=1)
    await expect(statistics.locator("dd")).to_have_text(["3", "2 66%", "1", "1"])
    await statistics.get_by_label("Progress").select_option("Efficiency")
    await expect(statistics.locator(".plot-dot")).to_have_count(2)
    games = page.get_by_role("region", name="Recent games")
    await button(games, "Show older games").click()
    await expect(games.locator("tbody tr")).to_have_count(18)
    await expect(games.get_by_title("Watch the replay")).to_have_count(3)
    await expect(button(games, "Show older games")).to_be_hidden()
    await check_look(page)
    async with page.expect_download() as download:
        await games.get_by_role("link", name="All games (CSV)").click()
    assert len((await (await download.value).path()).read_text().splitlines()) == 19
