import re

import pytest
from playwright.async_api import expect

from tests.client.web.playing import (
    COVERED,
    OPENED,
    REST,
    button,
    cell,
    choose_custom,
    click_all,
    expect_board,
    expect_value,
    finished_game,
    opened_solo,
    picture,
    play_solo,
)
from tests.client.web.winning import win

pytestmark = pytest.mark.asyncio(loop_scope="session")


def difficulty(page, name):
    return page.get_by_role("group", name="Difficulty").get_by_role("button", name=name)


async def choose(page, name):
    await difficulty(page, name).click()
    await expect(difficulty(page, name)).to_have_attribute("aria-pressed", "true")


async def open_corner(page):
    await cell(page, 0).click()
    await expect_value(page, 0, 0)
    return await picture(page)


async def test_a_flag_placed_before_the_first_reveal_survives_the_placing_of_mines(visit):
    page = await visit("solo")
    await cell(page, 80).click(button="right")
    await expect_value(page, 80, 10)
    assert (await open_corner(page)).endswith("F")
    await page.reload()
    await expect_value(page, 80, 10)
    await expect(page.get_by_label("Mines left")).to_have_text("9")


async def test_flags_inside_a_blank_region_stay_shut_and_counted(visit):
    page = await visit(None)
    await play_solo(page)
    for number in (5, 29):
        await cell(page, number).click(button="right")
    await cell(page, 0).click()
    await expect_board(page, ".....F 11111. ####1. ##211. ##1..F")
    await expect(page.get_by_label("Mines left")).to_have_text("1")


async def test_a_loss_shows_the_minefield_explains_itself_and_can_be_undone_or_retried(visit, server):
    page = await visit(None)
    await opened_solo(page)
    await cell(page, 24).click(button="right")
    await cell(page, 15).click()

    await expect_board(page, "...... 11111. *##X1. ##211. !*1...")
    await expect(page.get_by_label("Mines left")).to_have_text("2")
    review = server.json(f"/api/games/{(await finished_game(page, server))['id']}/review?seat=0")
    await expect(page.locator(".review")).to_have_text(review["summary"])
    await expect(page.get_by_label("was safe")).to_have_attribute(
        "data-cell", str(review["moves"][-1]["safe"]["cell"])
    )

    await button(page, "Undo").click()
    await expect_board(page, "...... 11111. ####1. ##211. F#1...")
    await expect(page.locator("[data-overlay]")).to_have_count(0)
    await cell(page, 12).click()
    await button(page, "Retry this board").click()
    await expect_board(page, COVERED)
    await click_all(page, [0, *REST])
    await expect(page.locator(".result")).to_contain_text(re.compile(r"Cleared in \d+\.\d\d s\s*Unranked"))
    await expect(page.locator(".best")).to_have_count(0)


async def test_a_pause_hides_the_grid_from_player_and_watcher_and_outlasts_a_reload(visit):
    page = await visit(None)
    await opened_solo(page)
    await button(page, "Let someone watch").click()
    link = await page.get_by_label("Link to watch").input_value()
    await page.keyboard.press("Escape")
    watcher = await page.context.new_page()
    await watcher.goto(link)
    await expect(page.get_by_text("1 watcher")).to_be_visible()

    await page.keyboard.press("p")
    await expect_board(page, COVERED)
    await expect(watcher.locator(".gallery-tile.unseen")).to_contain_text("Paused")
    await page.reload()
    await button(page, "Resume").click()
    await expect_board(page, OPENED)


async def test_each_difficulty_keeps_its_board_and_a_new_board_asks_first(visit):
    page = await visit("solo")
    await choose(page, "Expert")
    expert = await open_corner(page)
    await choose(page, "Large")
    large = await open_corner(page)
    await choose_custom(page, board="12x12/28")
    await expect_board(page, expert)

    await page.keyboard.press("F2")
    await button(page, "Cancel").click()
    await page.reload()
    await expect_board(page, expert)
    await page.keyboard.press("F2")
    await page.get_by_label("Always ask").uncheck()
    await page.locator("dialog [type=submit]").click()
    untouched = " ".join(["#" * 12] * 12)
    await expect_board(page, untouched)
    await open_corner(page)
    await page.keyboard.press("F2")
    await expect_board(page, untouched)

    await choose(page, "Large")
    await expect_board(page, large)


async def test_a_board_that_the_server_has_forgotten_is_replaced(visit):
    page = await visit("help")
    saved = '{"small": {"room": "zzzzzzzz", "paused": true}}'
    await page.evaluate("saved => localStorage.setItem('minerace:1:/:solo_boards', saved)", saved)
    await page.goto("solo")
    await open_corner(page)


async def test_a_no_guess_win_on_a_secret_board_is_a_best_time_that_the_browser_keeps(visit, server):
    page = await visit("solo")
    await page.get_by_label("No guessing").check()
    await choose(page, "Beginner")
    await cell(page, 27).click()
    await win(page, mines=10)

    game = await finished_game(page, server)
    assert game["no_guess"]
    await expect(page.locator(".result")).to_contain_text("Best time")
    await page.reload()
    await expect(difficulty(page, "Beginner")).to_contain_text(
        f"{game['seats'][0]['time_ms'] // 10 / 100:.2f} s"
    )
    await page.get_by_label("No guessing").uncheck()
    await expect(page.locator(".best")).to_have_count(0)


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
