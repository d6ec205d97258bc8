"""The clocks that a player sees, on a server whose time the test can move on."""

import sys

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
from tests.support.processes import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Far more than the real seconds that a test spends, so that the two cannot be mistaken for each other.
HIDDEN_S = 600
SLACK_S = 100

SKIPPING = """
import os, sys
from minerace.cli import main
from minerace.hosting.owner import actor
from minerace.runtime.clock import Clock
actor.LEASE_MS = actor._OUTAGE_MS = 10**9  # Or the room would take a skip for an outage.
skipped, real = sys.argv.pop(1), Clock.now
Clock.now = lambda clock: real(clock) + os.path.getsize(skipped) * 1000
main()
"""


class SkippingServer(Server):
    """Its games' clock is ahead by a second for each byte in a file."""

    def command(self):
        self.skipped = self.folder / "skipped"
        self.skipped.touch()
        return [sys.executable, "-c", SKIPPING, str(self.skipped), *super().command()[3:]]

    def skip(self, seconds):
        with self.skipped.open("ab") as file:
            file.write(bytes(seconds))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with SkippingServer(tmp_path_factory.mktemp("skipping")) as running:
        yield running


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
        await watcher.watch(saved["layout"]["room"])
        server.skip(3)
        await set_hidden(page, True)
        await watcher.until(lambda view: view.room.phase == "paused")
        server.skip(HIDDEN_S)
        await set_hidden(page, False)
        await watcher.until(lambda view: view.room.phase == "playing")
    server.skip(2)
    await click_all(page, REST)
    await expect(heading(page, "Cleared in")).to_be_visible()
    assert await clock_reaches(page, 5) < SLACK_S


async def test_a_hidden_tab_does_not_stop_a_race_clock(visit, server):
    page = await visit(None)
    async with connect(server.url) as host:
        await join_race(page, host)
        await set_hidden(page, True)
        server.skip(HIDDEN_S)
        await set_hidden(page, False)
        assert await clock_reaches(page, HIDDEN_S) < HIDDEN_S + SLACK_S


async def test_the_clock_starts_at_the_first_reveal_and_runs_past_999(visit, server):
    page = await visit(None)
    await play_solo(page)
    server.skip(HIDDEN_S)
    await expect(page.get_by_role("timer")).to_have_text("0")
    await cell(page, 0).click()
    await expect_board(page, OPENED)
    server.skip(1200)
    await click_all(page, REST)

    time_ms = (await finished_game(page, server))["seats"][0]["time_ms"]
    assert 1200 <= time_ms // 1000 < 1200 + SLACK_S
    await expect(page.get_by_role("timer")).to_have_text(str(time_ms // 1000))
    await expect(heading(page, f"Cleared in {time_ms // 1000}.")).to_be_visible()
