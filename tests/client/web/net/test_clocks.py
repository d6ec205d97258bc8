"""The clocks that a player sees."""

import asyncio

import msgpack
import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.playing import (
    OPENED,
    REST,
    cell,
    click_all,
    expect_board,
    finished_game,
    heading,
    join_race,
    play_solo,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Far more than the real seconds that a test spends, so that the two cannot be mistaken for each other.
SKIP_S = 1200
SLACK_S = 100
# Long enough for a running clock to show another second.
A_TICK_MS = 1100


class Skipping:
    """Adds `seconds` to the server's time, and to every finishing time, in the frames that a page gets."""

    seconds = 0

    @classmethod
    async def for_page(cls, page):
        skipping = cls()
        await page.route_web_socket("**/ws", skipping.carry)
        return skipping

    def carry(self, socket):
        def shifted(fields):
            times = [name for name in ("now", "time_ms") if fields.get(name) is not None]
            return fields | {name: fields[name] + self.seconds * 1000 for name in times}

        socket.connect_to_server().on_message(
            lambda frame: socket.send(msgpack.packb(msgpack.unpackb(frame, object_hook=shifted)))
        )


async def set_hidden(page, hidden):
    """Headless Chromium has no tabs to switch between, so say what it would say."""
    await page.evaluate(
        """hidden => {
            Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
            document.dispatchEvent(new Event('visibilitychange'));
        }""",
        hidden,
    )


async def clock_reaches(page, seconds):
    await page.wait_for_function("s => +document.querySelector('[role=timer]').textContent >= s", arg=seconds)
    return int(await page.get_by_role("timer").inner_text())


async def test_a_hidden_tab_stops_a_solo_clock(visit, server):
    page = await visit(None)
    await play_solo(page)
    await cell(page, 0).click()
    await expect_board(page, OPENED)
    async with connect(server.url) as watcher:
        saved = await page.evaluate("JSON.parse(localStorage['minerace:1:/:solo_boards'])")
        began = (await watcher.watch(saved["layout"]["room"])).room.starts_at
        await set_hidden(page, True)
        stopped_ms = (await watcher.until(lambda view: view.room.phase == "paused")).seats[0].time_ms
        await asyncio.sleep(A_TICK_MS / 1000)
        await expect(page.get_by_role("timer")).to_have_text(str(stopped_ms // 1000))
        await set_hidden(page, False)
        resumed = await watcher.until(lambda view: view.room.phase == "playing")
        assert resumed.room.starts_at >= began + A_TICK_MS - 10
        await clock_reaches(page, stopped_ms // 1000 + 1)


async def test_a_hidden_tab_does_not_stop_a_race_clock(visit, server):
    page = await visit(None)
    skipping = await Skipping.for_page(page)
    async with connect(server.url) as host:
        await join_race(page, host)
        await set_hidden(page, True)
        skipping.seconds = SKIP_S
        await set_hidden(page, False)
        assert await clock_reaches(page, SKIP_S) < SKIP_S + SLACK_S


async def test_the_clock_starts_at_the_first_reveal_and_runs_past_999(visit, server):
    page = await visit(None)
    skipping = await Skipping.for_page(page)
    await play_solo(page)
    await expect(cell(page, 0)).to_be_visible()
    await asyncio.sleep(A_TICK_MS / 1000)
    assert await page.get_by_role("timer").inner_text() == "0"
    await cell(page, 0).click()
    await expect_board(page, OPENED)
    skipping.seconds = SKIP_S
    assert await clock_reaches(page, SKIP_S) < SKIP_S + SLACK_S
    await click_all(page, REST)

    seconds = (await finished_game(page, server))["seats"][0]["time_ms"] // 1000 + SKIP_S
    await expect(page.get_by_role("timer")).to_have_text(str(seconds))
    await expect(heading(page, f"Cleared in {seconds}.")).to_be_visible()
