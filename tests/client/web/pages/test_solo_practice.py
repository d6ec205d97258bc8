"""Instant practice, and playing on from a review."""

import pytest
from playwright.async_api import expect

from tests.client.web.playing import (
    OPENED,
    button,
    cell,
    click_all,
    difficulty,
    expect_board,
    expect_value,
    finished_game,
    heading,
    opened_solo,
    picture,
)
from tests.client.web.winning import win
from tests.support.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_slow_line_is_offered_instant_practice_which_draws_without_the_server(visit, server):
    async with Proxy(server.port, round_trip_ms=90) as proxy:
        page = await visit(None, url=proxy.url, preferences={"instant": None})
        await opened_solo(page)
        await button(page, "Turn on").click()
        await expect(page.get_by_text("Instant: unranked")).to_be_visible()
        await expect(button(page, "No thanks")).to_have_count(0)

        proxy.upstream.clear()
        await cell(page, 12).click(button="right")
        await click_all(page, [6, 18, 15, 14])
        assert await picture(page) == "...... 11111. F1#X1. 2#211. #*1..."
        proxy.mend()
        await expect(heading(page, "You hit a mine")).to_be_visible()
        await expect_board(page, "...... 11111. F1#X1. 2#211. #*1...")
        game = await finished_game(page, server)
        assert (game["instant"], game["seats"][0]["clicks"]) == (True, 5)
        await page.close()


async def test_an_instant_win_is_a_best_time_under_its_own_label(visit):
    page = await visit("solo")
    await page.get_by_label("No guessing").check()
    await page.get_by_label("Instant practice").check()
    await difficulty(page, "Standard").click()
    await expect(page.locator(".play .cell")).to_have_count(100)
    await expect(page.get_by_text("Instant: unranked")).to_be_visible()
    await cell(page, 27).click()
    await expect_value(page, 27, 0)
    await win(page, mines=18)
    await expect(page.locator(".result")).to_contain_text("Best time, instant")
    await expect(page.locator(".result")).to_contain_text("Unranked: instant practice")
    best = await page.locator(".best", has_text="instant").text_content()
    await button(page, "Play again").click()
    await expect(page.locator(".result > *")).to_have_count(0)
    await page.evaluate("localStorage.removeItem('minerace:1:/:best_times')")
    await page.reload()
    await expect(page.locator(".best")).to_have_text(best)
    await page.get_by_label("Instant practice").uncheck()
    await button(page, "New board").click()
    await expect(page.locator(".best")).to_have_count(0)


async def test_a_review_plays_on_from_before_the_mistake(visit):
    page = await visit(None)
    await opened_solo(page)
    await click_all(page, [13, 15])
    await page.get_by_role("link", name="Replay").click()
    await page.get_by_role("link", name="Play from here").click()
    position = OPENED.replace("####1.", "#1##1.")
    await expect_board(page, position)
    await expect(page.get_by_text("Played on: unranked")).to_be_visible()
    await expect(button(page, "Undo")).to_be_disabled()
    await cell(page, 14).click()
    await expect_value(page, 14, 1)
    await page.reload()
    await expect_value(page, 14, 1)
    await cell(page, 12).click()
    await expect(page.locator(".figures")).to_contain_text("1 of 4")
    await button(page, "Retry this position").click()
    await expect_board(page, position)
