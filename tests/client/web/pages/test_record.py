import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.playing import button
from tests.client.web.venue import check_look, overtaking_race, page_of, reveal
from tests.support.races import MINES, race

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player


async def test_the_score_is_in_the_lobby_the_result_and_on_the_page_with_the_whole_record(visit, player):
    otter, heron = await player("Otter"), await player("<b>Heron")
    await overtaking_race(otter, heron)
    await otter.ok("create", mode="solo", board="classic")
    for _ in range(15):
        await reveal(otter, 0)
        await otter.ok("start")
    created = await race(otter, heron, start=False)

    page = await page_of(visit, heron, f"r/{created['invite']}")
    score = page.locator(".head-to-head")
    await expect(score).to_have_text("Head to headYou 0–1 Otter")
    await otter.ok("start")
    await otter.phase("playing")
    await otter.ok("end")
    await expect(score).to_have_text("Head to head · 1 drawYou 0–1 Otter")
    await otter.ok("start", retry=True)
    await otter.phase("playing")
    await otter.clear_board(MINES)
    await otter.ok("end")
    await expect(score).to_contain_text("You 0–2 Otter")
    await check_look(page)

    await page.goto(f"p/{otter.me['player']}")
    rivals = page.get_by_role("region", name="Head to head").locator("tbody :is(th, td)")
    await expect(rivals).to_have_text(["<b>HeronYou", "2", "0", "1"])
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
