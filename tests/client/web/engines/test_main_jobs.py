"""Racing, watching, co-op, solo and reconnecting, in the engines that the other tests do not use."""

import pytest

from minerace_client import connect
from tests.client.web.engines.tab import Tab
from tests.client.web.playing import LAYOUT, REST
from tests.support.proxy import Proxy

# In the light theme and in the dark.
COVERED_COLOURS = [125, 155, 224], [76, 100, 168]
OPEN_COLOURS = [251, 251, 253], [28, 35, 56]


@pytest.fixture
def tab(driver):
    yield Tab(driver)
    driver.get("about:blank")


async def test_a_race_is_won_across_a_dropped_link(tab, server):
    async with Proxy(server.port) as proxy, connect(server.url) as host:
        view = await host.create("race", layout=LAYOUT, countdown_ms=0)
        await tab.open(f"{proxy.url}/r/{view.invite}")
        await tab.click("button", "I’m ready")
        await host.until(lambda view: any(seat.ready for seat in view.seats.values()))
        await host.start()
        await host.reveal(12)
        await tab.expect_value(0, 0)
        await tab.expect_colour(0, *OPEN_COLOURS)
        await tab.expect_colour(13, *COVERED_COLOURS)

        proxy.upstream.clear()
        await tab.reveal(REST[0])
        await proxy.cut()
        await tab.find(".link-status", "Reconnecting…")
        proxy.mend()
        await tab.expect_value(REST[0], 1)
        for number in REST[1:]:
            await tab.reveal(number)
        await tab.find("h2", "You win")


async def test_a_race_is_watched(tab, server):
    async with connect(server.url, name="Ottie") as host:
        view = await host.create("race", layout=LAYOUT, countdown_ms=0)
        await host.start()
        await tab.open(f"{server.url}/r/{view.room.id}")
        await tab.click(".gallery-tile")
        await tab.expect_value(13, 9)
        await host.reveal(13)
        await tab.expect_value(13, 1)


async def test_a_board_is_cleared_together(tab, server):
    async with connect(server.url, name="Ottie") as host:
        view = await host.create("coop", layout=LAYOUT, countdown_ms=0)
        await host.start()
        await tab.open(f"{server.url}/r/{view.invite}")
        await tab.expect_value(0, 0)
        await host.reveal(REST[0])
        await tab.find(f'.marker.working[data-at="{REST[0]}"]', "Ot")
        await host.point(REST[1])
        await host.chat("this one")
        await tab.find(".teammate.pointing", "this one")
        for number in REST[1:]:
            await tab.reveal(number)
        await tab.find("h2", "Cleared together")


async def test_a_solo_game_outlasts_a_reload(tab, server):
    await tab.open(f"{server.url}/solo")
    await tab.reveal(40)
    await tab.expect_value(40, 0)
    await tab.open(f"{server.url}/solo")
    await tab.expect_value(40, 0)
    assert not tab.driver.find_element("id", "old-browser").is_displayed()
