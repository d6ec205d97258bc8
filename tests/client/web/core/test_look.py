import itertools
import math

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import DESKTOP, PHONE, accessibility_faults, scrolls_sideways
from tests.client.web.playing import (
    LAYOUT,
    OPENED,
    REST,
    button,
    cell,
    click_all,
    expect_board,
    expect_value,
    heading,
    host_race,
    join_race,
    opened_solo,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

# How a full loss of the red or the green cones mixes linear RGB (Viénot, Brettel and Mollon, 1999).
DICHROMACIES = [
    [(0.11238, 0.88762, 0), (0.11238, 0.88762, 0), (0.00401, -0.00401, 1)],
    [(0.29275, 0.70725, 0), (0.29275, 0.70725, 0), (-0.02234, 0.02234, 1)],
]


@pytest.mark.parametrize(
    ("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
async def test_no_page_has_a_serious_accessibility_fault_or_scrolls_sideways(visit, server, device, scheme):
    page = await visit("help", color_scheme=scheme, **device)

    async def check(landmark):
        await expect(landmark).to_be_visible()
        assert await accessibility_faults(page) == []
        assert not await scrolls_sideways(page)

    await check(heading(page, "Tactics"))
    await opened_solo(page)
    await cell(page, 15).click()
    await check(page.get_by_label("was safe"))
    await button(page, "Preferences").click()
    await check(heading(page, "Preferences"))
    await page.goto("./")
    await check(heading(page, "Daily board"))
    await host_race(page)
    await check(page.get_by_label("Invite link"))

    async with connect(server.url, name="W" * 24) as host:
        await join_race(page, host, series={"kind": "wins", "target": 1})
        await host.chat("w" * 200)
        await check(page.locator(".chat-log p"))
        await host.reveal(12)
        await click_all(page, REST)
        await check(page.get_by_role("list", name="Podium"))
        view = await host.create("race", layout=LAYOUT, countdown_ms=0)
        await host.start()
        await page.goto(f"r/{view.room.id}")
        await page.locator(".gallery-tile").click()
        await check(page.get_by_role("grid"))
    await page.goto("r/nowhere")
    await check(heading(page, "Nothing to see here"))


async def test_the_board_stays_put_on_a_phone_whatever_the_others_do(visit, server):
    page = await visit(None, **PHONE)
    async with connect(server.url, name="A rather long name") as host, connect(server.url) as other:
        view = await host.create("race", layout=LAYOUT, countdown_ms=0)
        await page.goto(f"r/{view.invite}")
        await expect(button(page, "I’m ready")).to_be_visible()
        await host.start()
        await expect_board(page, OPENED)
        await cell(page, 13).hover()
        before = await cell(page, 0).bounding_box()

        await other.watch(view.room.id)
        await expect(page.get_by_text("1 watching")).to_be_in_viewport()
        assert await cell(page, 0).bounding_box() == before
        await other.join(view.invite)
        for number in REST:
            await host.reveal(number)
        await expect(page.locator(".deadline.hurry")).to_be_visible()
        assert await cell(page, 0).bounding_box() == before


@pytest.mark.parametrize("path", ["", "solo"])
async def test_a_first_page_is_under_150_kb_and_all_from_the_server(visit, server, path):
    page = await visit(path)
    await expect(page.locator(".hero, .solo")).to_be_visible()
    loaded = await page.evaluate(
        "['navigation', 'resource'].flatMap(it => performance.getEntriesByType(it)).map(it => it.toJSON())"
    )
    assert all(entry["name"].startswith(server.url) for entry in loaded)
    assert 20_000 < sum(entry["transferSize"] for entry in loaded) < 150_000


async def test_the_theme_follows_the_device_until_one_is_chosen(visit):
    page = await visit("help", color_scheme="dark")
    body = page.locator("body")
    await expect(body).to_have_css("background-color", "rgb(13, 17, 30)")
    await button(page, "Preferences").click()
    await page.get_by_label("Theme").select_option("light")
    await page.reload()
    await expect(body).to_have_css("background-color", "rgb(244, 242, 237)")


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "blast")])
async def test_animations_respect_reduced_motion(visit, motion, animation):
    page = await visit(None, reduced_motion=motion)
    await opened_solo(page)
    await cell(page, 15).click()
    await expect(page.locator('.cell[data-value="12"]')).to_have_css("animation-name", animation)


async def test_there_is_no_sound_until_it_is_asked_for(visit):
    page = await visit(None)
    await page.add_init_script("window.tones = 0; OscillatorNode.prototype.stop = () => tones++")
    await opened_solo(page)
    assert await page.evaluate("tones") == 0
    await button(page, "Preferences").click()
    await page.get_by_label("Sounds").check()
    await button(page, "Close").click()
    await cell(page, 13).click()
    await expect_value(page, 13, 1)
    assert await page.evaluate("tones") == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_common_numbers_differ_for_colour_blind_eyes(visit, scheme):
    page = await visit("help", color_scheme=scheme)
    colours = await page.evaluate("""() => [1, 2, 3, 4, 5].map(number => {
        document.body.style.color = `var(--number-${number})`;
        return getComputedStyle(document.body).color.match(/\\d+/g).map(Number);
    })""")
    for matrix in DICHROMACIES:
        seen = [as_seen(colour, matrix) for colour in colours]
        for (a, first), (b, second) in itertools.combinations(enumerate(seen, 1), 2):
            assert math.dist(first, second) > 50, f"{a} and {b}"


def as_seen(colour, matrix):
    linear = [(channel / 255) ** 2.2 for channel in colour]
    mixed = [sum(share * light for share, light in zip(row, linear, strict=True)) for row in matrix]
    return [255 * max(0, light) ** (1 / 2.2) for light in mixed]
