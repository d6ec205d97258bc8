import pytest
from playwright.async_api import expect

from tests.client.web.playing import (
    OPENED,
    button,
    cell,
    expect_board,
    expect_value,
    heading,
    opened_solo,
    play_solo,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def press(page, keys):
    for key in keys.split():
        await page.keyboard.press(key)


def spoken(page):
    return page.evaluate("document.activeElement.ariaLabel")


async def test_every_cell_is_reachable_and_says_its_place_and_state_but_no_mine(visit):
    page = await visit(None)
    await opened_solo(page)
    await expect(page.get_by_role("grid", name="Your board").get_by_role("gridcell")).to_have_count(30)
    await button(page, "Hint").focus()
    await press(page, "Tab Home PageUp")

    for y, row in enumerate(OPENED.split(), 1):
        for x, mark in enumerate(row, 1):
            state = {".": "blank", "#": "covered"}.get(mark, mark)
            assert await spoken(page) == f"{state}, row {y}, column {x}"
            await press(page, "ArrowRight")
        await press(page, "Home ArrowDown")

    await press(page, "End ArrowUp ArrowLeft")
    assert await spoken(page) == "1, row 4, column 5"
    await press(page, "Tab")
    await expect(button(page, "Reveal")).to_be_focused()


async def test_a_whole_game_by_keyboard_is_spoken(visit):
    page = await visit(None)
    moves = await play_solo(page)
    said = page.locator("#announcements p").last
    await cell(page, 0).focus()

    await press(page, "Enter")
    await expect(said).to_have_text("Opened 22 cells.")
    await press(page, "ArrowDown ArrowDown f")
    await expect(said).to_have_text("Flag on, 2 left.")
    assert await spoken(page) == "flagged, row 3, column 1"
    await press(page, "f f ArrowUp c ArrowDown ArrowDown r ArrowRight Space")
    await expect_board(page, "...... 11111. F1##1. 22211. ##1...")
    await press(page, "m ArrowDown Enter ArrowUp Enter")

    await expect(heading(page, "Cleared in")).to_be_visible()
    await expect(said).to_contain_text("You cleared the board in")
    kinds = "reveal flag unflag flag chord reveal reveal flag chord"
    assert [kind for kind, _ in moves] == kinds.split()


async def test_browser_shortcuts_and_text_fields_keep_their_keys(visit):
    page = await visit(None)
    moves = await opened_solo(page)
    await cell(page, 13).focus()
    await page.evaluate(
        "window.taken = []; addEventListener('keydown', e => e.defaultPrevented && taken.push(e.key))"
    )
    await press(page, "Control+f Control+c Alt+r Meta+u Control+Home")

    await button(page, "Custom board or seed").click()
    await page.get_by_label("Seed", exact=True).press_sequentially("pun frch")
    await expect(page.get_by_label("Seed", exact=True)).to_have_value("pun frch")
    await press(page, "Escape")
    assert await page.evaluate("taken") == []

    await cell(page, 13).press("r")
    await expect_value(page, 13, 1)
    assert moves == [("reveal", 13)]


async def test_a_bare_click_from_an_assistive_tool_plays(visit):
    page = await visit(None)
    await play_solo(page)
    await cell(page, 0).evaluate("cell => cell.click()")
    await expect_board(page, OPENED)
