"""The rhythm of practice, and what a player sets up once: look, cell size, keys."""

import re

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import NO_LONG_PRESSES, PHONE
from tests.client.web.playing import (
    COVERED,
    OPENED,
    REST,
    button,
    cell,
    choose,
    choose_custom,
    click_all,
    difficulty,
    expect_board,
    expect_value,
    heading,
    join_race,
    opened_solo,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


def figure(page, name):
    return page.locator(".figures div").filter(has=page.get_by_text(name, exact=True)).locator("dd")


async def test_a_result_gives_its_figures_and_one_key_starts_the_next_board(visit):
    page = await visit(None)
    await opened_solo(page)
    await cell(page, 12).click(button="right")
    await click_all(page, [13, 15])
    await expect(figure(page, "3BV")).to_have_text("2 of 6")
    await expect(figure(page, "Heading for")).to_have_text(re.compile(r"\d\.\d\d s"))
    await expect(figure(page, "Style")).to_have_text("Flags")

    await button(page, "Retry this board").press("Space")
    await expect_board(page, COVERED)
    await click_all(page, [0, *REST])
    await expect(figure(page, "Efficiency")).to_have_text("100%")
    await expect(figure(page, "Style")).to_have_text("No flags")
    await page.keyboard.press("Space")
    await expect_board(page, COVERED)

    await cell(page, 0).click(button="right")
    await expect_value(page, 0, 10)
    await page.keyboard.press("F2")
    await expect_board(page, COVERED)


async def test_hiding_sends_watchers_away_keeps_the_game_and_holds_for_other_boards(visit, server):
    page = await visit(None)
    await opened_solo(page)
    await expect(page.get_by_text("Public: anyone can watch")).to_be_visible()
    await button(page, "Let someone watch").click()
    room = (await page.get_by_label("Link to watch").input_value()).rsplit("/", 1)[1]
    await page.keyboard.press("Escape")
    async with connect(server.url) as watcher:
        await watcher.watch(room)
        await expect(page.get_by_text("1 watcher")).to_be_visible()
        await page.get_by_label("Hide my games").check()
        await expect(page.get_by_text("1 watcher")).to_have_count(0)
    await expect_board(page, OPENED)
    await choose(page, "Beginner")
    await expect(page.get_by_text("Hidden", exact=True)).to_be_visible()


async def test_keys_can_be_changed_and_act_under_the_mouse(visit):
    page = await visit(None)
    moves = await opened_solo(page)
    await button(page, "Preferences").click()
    await button(page, "Change keys").click()
    await button(page, "Flag F").click()
    await page.keyboard.press("r")
    await expect(button(page, "Reveal F")).to_be_visible()
    await expect(page.get_by_text("Flag is now on R. Reveal is now on F.")).to_be_visible()
    await page.get_by_label("Act on the cell under the mouse").check()
    await page.reload()
    await expect(page.locator(".accepting")).to_be_visible()
    await expect_board(page, OPENED)

    for number, key in ((12, "r"), (13, "f")):
        await cell(page, number).hover()
        await page.keyboard.press(key)
    await page.mouse.move(0, 0)
    await page.keyboard.press("f")
    await page.keyboard.press("ArrowRight")
    await page.keyboard.press("f")
    await expect_value(page, 14, 1)
    assert moves == [("flag", 12), ("reveal", 13), ("reveal", 14)]


async def test_the_look_the_cell_size_and_each_boards_zoom_are_remembered(visit):
    page = await visit("solo")
    await expect(difficulty(page, "Large")).to_contain_text("16×16, 40 minesIntermediate in other games")
    await button(page, "Preferences").click()
    await page.get_by_label("Board look").select_option("classic")
    await page.get_by_label("Cell size").select_option("24 px")
    await button(page, "Close").click()
    await button(page, "Zoom in").click()
    await page.reload()
    await expect(cell(page, 0)).to_have_css("width", "30px")
    centre_of_a_cell = "canvas => [...canvas.getContext('2d').getImageData(15, 15, 1, 1).data]"
    assert await page.locator(".play canvas").evaluate(centre_of_a_cell) == [192, 192, 192, 255]
    await page.keyboard.press("0")
    await expect(cell(page, 0)).to_have_css("width", "24px")


@pytest.mark.parametrize(("width", "height"), [(360, 740), (320, 568)])
async def test_on_a_phone_a_tall_board_shows_on_four_fifths_of_the_screen(visit, width, height):
    page = await visit("solo", **PHONE | NO_LONG_PRESSES | {"viewport": {"width": width, "height": height}})
    await choose(page, "Classic")
    await expect(page.locator(".play .cell:focus")).to_have_count(1)
    board, bar = [await page.locator(part).bounding_box() for part in (".board-frame", ".thumb-bar")]
    assert min(board["y"] + board["height"], bar["y"]) - max(board["y"], 0) >= 0.8 * height
    await expect(button(page, "New board")).to_be_in_viewport()

    await choose_custom(page, layout="\n".join(["*" + "." * 29] * 16))
    await cell(page, 450).tap()
    await button(page, "Retry this board").tap()
    await expect_value(page, 450, 9)
    await expect(page.locator(".board-frame")).to_be_in_viewport(ratio=0.99)
    await expect(button(page, "New board")).to_be_in_viewport()


async def test_so_does_any_board_on_a_phone_held_sideways(visit):
    page = await visit("solo", **PHONE | {"viewport": {"width": 740, "height": 360}})
    await expect(page.locator(".board-frame")).to_be_in_viewport(ratio=0.99)
    assert (await page.locator(".board-frame").bounding_box())["height"] >= 0.8 * 360
    await expect(button(page, "New board")).to_be_in_viewport()


async def test_so_does_a_tall_board_in_a_race(visit, server):
    page = await visit(None, **PHONE)
    async with connect(server.url) as host:
        await join_race(page, host, layout=None, board="classic", no_guess=False)
        await expect(page.locator(".play .board-frame")).to_be_in_viewport(ratio=1)
        assert (await page.locator(".play .board-frame").bounding_box())["height"] >= 0.8 * 740
        await expect(page.locator(".lane:not(.mine)")).to_be_in_viewport(ratio=0.75)


async def test_the_site_can_be_installed_and_takes_other_games_name_for_a_board(visit, server):
    page = await visit("leaderboard?board=Intermediate")
    await expect(heading(page, "Large · 16×16")).to_be_visible()
    devtools = await page.context.new_cdp_session(page)
    errors = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert (await devtools.send("Page.getAppManifest"))["manifest"]["startUrl"] == server.url.rstrip(
        "/"
    ) + "/"
