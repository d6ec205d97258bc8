import re

import pytest
from playwright.async_api import expect

from tests.client.web.harness import PHONE
from tests.client.web.playing import (
    button,
    cell,
    choose,
    click_all,
    opened_solo,
    play_solo,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_wrong_flag_on_the_cell_that_was_safe_is_not_hidden_by_a_tick(visit):
    page = await visit(None)
    await play_solo(page, "S...\n....\n..*.\n*...\n....\n..*.")
    await cell(page, 0).click()
    for number in (11, 13):
        await cell(page, number).click(button="right")
    await cell(page, 10).click()
    marked = page.get_by_label("wrong flag, was safe")
    await expect(marked).to_be_visible()
    background = "cell => getComputedStyle(cell, '::after').backgroundColor"
    assert await marked.evaluate(background) == "rgba(0, 0, 0, 0)"


async def test_on_a_small_phone_a_hint_comes_into_view_and_large_text_fits(visit):
    page = await visit("solo", **PHONE)
    for name, width, height in (("Classic", 360, 740), ("Small", 360, 640), ("Large", 320, 568)):
        await page.set_viewport_size({"width": width, "height": height})
        await choose(page, name)
        await button(page, "Hint").tap()
        await expect(page.locator(".hint .notice")).to_be_in_viewport(ratio=1)
        bar = await page.locator(".thumb-bar").bounding_box()
        for part in (".hint .notice", ".cell:focus"):
            box = await page.locator(part).bounding_box()
            assert 0 <= box["y"] <= bar["y"] - box["height"], (name, part)

    await page.evaluate("document.documentElement.style.fontSize = '200%'")
    edges = "parts => parts.map(part => Math.round(part.getBoundingClientRect().right))"
    assert max(await page.locator(".play .button, .gauge, .solo-options *").evaluate_all(edges)) <= 320


async def test_a_hint_marks_its_cell_and_reasons_until_the_next_move(visit):
    page = await visit(None)
    await opened_solo(page)
    await page.keyboard.press("h")
    await expect(page.locator("[data-overlay=reason]").first).to_be_visible()
    await expect(page.locator("[data-overlay=safe], [data-overlay=mine]")).to_be_focused()
    await expect(page.locator(".hint")).to_contain_text(re.compile(r"row \d, column \d\. \w+"))
    await page.keyboard.press("f")
    await expect(page.locator("[data-overlay]")).to_have_count(0)


async def test_a_hint_names_the_mine_count_where_only_that_settles_the_ending(visit):
    page = await visit(None)
    await play_solo(page, "..*.....\n***.....\n........\n.......S\n")
    await cell(page, 31).click()
    await button(page, "Hint").click()
    await expect(page.locator(".hint")).to_contain_text(re.compile("count|mines (are )?left", re.I))


async def test_a_hint_says_when_a_guess_is_needed(visit):
    page = await visit(None)
    await play_solo(page, "*....\n.....\n**...\n**..S\n")
    await cell(page, 19).click()
    await click_all(page, [1, 6])
    await button(page, "Hint").click()
    await expect(page.locator("[data-overlay=guess]")).to_have_attribute("data-text", "50%")


async def test_a_hint_never_rounds_a_small_risk_down_to_none(visit):
    page = await visit(None)
    await play_solo(page, "\n".join(["S*" + "." * 14, *["." * 16] * 14, "." * 15 + "*"]))
    await cell(page, 0).click()
    await button(page, "Hint").click()
    await expect(page.locator("[data-overlay=guess]")).to_have_attribute("data-text", "1%")
