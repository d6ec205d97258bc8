"""Play through a proxy that delays, holds and cuts the link."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import shown_briefly
from tests.client.web.playing import (
    COVERED,
    OPENED,
    button,
    cell,
    click_all,
    expect_board,
    expect_value,
    finished_game,
    heading,
    join_race,
    opened_solo,
    picture,
    pressed,
)
from tests.support.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")

AT_LEAST_150_MS = re.compile(r"^(1[5-9]\d|[2-9]\d\d|\d{4,}) ms$")


def status(page):
    return page.locator(".link-status")


@asynccontextmanager
async def cut_off_after_a_move(visit, server):
    """A solo game whose reveal of cell 13 never reached the server."""
    async with Proxy(server.port) as proxy:
        page = await visit(None, url=proxy.url)
        await opened_solo(page)
        proxy.upstream.clear()
        await cell(page, 13).click()
        await proxy.cut()
        yield proxy, page


async def test_a_whole_race_over_a_slow_link_that_is_cut_loses_and_doubles_no_click(visit, server):
    async with Proxy(server.port, round_trip_ms=150) as proxy, connect(server.url) as host:
        page = await visit(None, url=proxy.url)
        await join_race(page, host)
        await host.reveal(12)
        await expect(status(page)).to_have_text(AT_LEAST_150_MS)

        # The server never gets these.
        proxy.upstream.clear()
        await cell(page, 15).click(button="right")
        await cell(page, 8).click()
        assert await picture(page) == "...... 11111. ###F1. ##211. ##1..."
        assert await pressed(page).count() == 2
        await proxy.cut()
        await expect(status(page)).to_have_text("Reconnecting…")
        await cell(page, 18).click()
        proxy.mend()
        await expect_board(page, "...... 11111. #11F1. 2#211. ##1...")

        # The server gets these, but its answers are lost.
        proxy.downstream.clear()
        for number in (12, 25, 25):
            await cell(page, number).click(button="right")
        await cell(page, 19).click()
        await host.until(lambda view: view.seats[1].progress == 80)
        await proxy.cut()
        proxy.mend()
        await cell(page, 24).click()

        await expect(heading(page, "You win")).to_be_visible()
        moves = (await finished_game(page, server))["seats"][1]["moves"]
        played = "reveal 0, flag 15, chord 8, reveal 18, flag 12, flag 25, unflag 25, reveal 19, reveal 24"
        assert ", ".join(f"{kind} {number}" for _, kind, number in moves) == played


async def test_moves_that_never_left_the_page_outlast_a_reload_and_count_once(visit, server):
    async with Proxy(server.port) as proxy, connect(server.url) as host:
        page = await visit(None, url=proxy.url)
        await join_race(page, host)
        await host.reveal(12)

        # The first arrives but is not answered, and the others do not arrive.
        proxy.downstream.clear()
        before = host.view.seats[1].progress
        await cell(page, 13).click()
        await host.until(lambda view: view.seats[1].progress > before)
        proxy.upstream.clear()
        await proxy.cut()
        await cell(page, 15).click(button="right")
        await cell(page, 14).click()
        address = page.url
        await page.goto("about:blank")
        proxy.mend()
        await page.goto(address)
        await expect_board(page, "...... 11111. #11F1. ##211. ##1...")
        await click_all(page, [18, 19, 24])

        moves = (await finished_game(page, server))["seats"][1]["moves"]
        assert [number for _, _, number in moves] == [0, 13, 15, 14, 18, 19, 24]


async def test_moves_made_before_an_undo_or_a_new_board_is_answered_count(visit, server):
    async with Proxy(server.port) as proxy:
        page = await visit(None, url=proxy.url)
        await opened_solo(page)
        await cell(page, 12).click()
        await expect(heading(page, "You hit a mine")).to_be_visible()
        proxy.upstream.clear()
        await page.keyboard.press("u")
        assert await picture(page) == OPENED
        await cell(page, 12).click(button="right")
        await cell(page, 15).click()
        proxy.mend()
        await expect_board(page, "...... 11111. F##X1. ##211. #*1...")

        proxy.upstream.clear()
        await page.keyboard.press("F2")
        await page.keyboard.press("F2")
        assert await picture(page) == COVERED
        await cell(page, 29).click(button="right")
        await cell(page, 0).click()
        await expect(pressed(page)).to_have_count(1)
        proxy.mend()
        await expect_value(page, 0, 0)
        await expect_value(page, 29, 10)

        proxy.upstream.clear()
        await page.keyboard.press("F2")
        await cell(page, 28).click(button="right")
        await expect_value(page, 28, 10)
        await page.keyboard.press("F2")
        proxy.mend()
        await expect_board(page, COVERED)
        await page.close()


async def test_a_refused_flag_is_drawn_at_once_and_then_rolls_back(visit, server):
    async with Proxy(server.port) as proxy:
        page = await visit(None, url=proxy.url)
        await opened_solo(page)
        proxy.upstream.clear()
        for number in (12, 13, 14, 15):
            await cell(page, number).click(button="right")
        assert await picture(page) == "...... 11111. FFFF1. ##211. ##1..."
        async with shown_briefly(page, ".toast", "flag"):
            proxy.mend()
            await expect_board(page, "...... 11111. FFF#1. ##211. ##1...")
        await page.close()


async def test_a_solo_grid_is_hidden_while_the_link_is_down_and_keeps_the_moves_made_before(visit, server):
    async with cut_off_after_a_move(visit, server) as (proxy, page):
        await expect(heading(page, "Not connected")).to_be_visible()
        assert await picture(page) == COVERED
        await page.keyboard.press("ArrowLeft")
        await page.keyboard.press("r")
        proxy.mend()
        await expect_board(page, "...... 11111. #1##1. ##211. ##1...")
        await expect(cell(page, 12)).to_be_focused()

        proxy.upstream.clear()
        await cell(page, 14).click()
        await proxy.cut()
        await expect(heading(page, "Not connected")).to_be_visible()
        await button(page, "Pause").click()
        proxy.mend()
        await expect(status(page)).to_contain_text("ms")
        await button(page, "Resume").click()
        await click_all(page, [18, 19, 24])

        moves = (await finished_game(page, server))["seats"][0]["moves"]
        assert [number for _, kind, number in moves if kind == "reveal"] == [0, 13, 14, 18, 19, 24]


async def test_a_link_that_goes_silent_is_given_up_and_replaced(visit, server):
    async with Proxy(server.port) as proxy:
        page = await visit(None, url=proxy.url)
        await page.clock.install()
        await opened_solo(page)
        proxy.downstream.clear()
        await page.clock.run_for(13_000)
        await expect(status(page)).to_have_text("Reconnecting…")
        proxy.mend()
        await cell(page, 13).click()
        await expect_value(page, 13, 1)


async def test_the_countdown_goes_by_the_servers_clock_not_the_devices(visit, server):
    page = await visit(None)
    await page.clock.set_system_time("2001-01-01")
    async with connect(server.url) as host:
        view = await host.create("race", board="small", countdown_ms=60_000)
        await page.goto(f"r/{view.invite}")
        await expect(button(page, "I’m ready")).to_be_visible()
        await host.start()
        assert 30 <= int(await page.locator(".countdown b").inner_text()) <= 61


async def test_moves_made_around_a_change_of_board_never_land_on_the_next_one(visit, server):
    async with cut_off_after_a_move(visit, server) as (proxy, page):
        await page.get_by_role("button", name="Beginner").click()
        proxy.mend()
        await expect_board(page, " ".join(["#" * 8] * 8))

        proxy.upstream.clear()
        await page.get_by_role("button", name="Small").click()
        await cell(page, 0).click()
        proxy.mend()
        await expect(page.get_by_role("gridcell")).to_have_count(81)
        await cell(page, 80).click(button="right")
        await button(page, "Hint").click()
        await expect(page.locator(".hint .notice")).to_be_visible()
        assert (await picture(page)).replace(" ", "") == "#" * 80 + "F"

        saved = await page.evaluate("JSON.parse(localStorage['minerace:1:/:solo_boards'])")
        token = await page.evaluate("JSON.parse(localStorage['minerace:1:/:identity']).token")
        async with connect(server.url, token=token) as same_player:
            await same_player.join(saved["layout"]["room"])
            await same_player.pause(False)
            assert same_player.view.me.cells[13] == 1
