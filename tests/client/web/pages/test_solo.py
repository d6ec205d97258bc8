import re

import pytest
from playwright.async_api import expect

from tests.client.web.playing import (
    COVERED,
    LAYOUT,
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
    finished_game,
    opened_solo,
    picture,
    play_solo,
)
from tests.client.web.winning import win

pytestmark = pytest.mark.asyncio(loop_scope="session")

STORED = "minerace:1:/:"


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
    await expect(page.locator(".result")).to_contain_text(
        re.compile(r"Cleared in \d+\.\d\d s.*Unranked: .+ known")
    )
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
    await expect(page.get_by_label("Mines left")).to_have_text("–")
    await button(page, "Resume").click()
    await expect_board(page, OPENED)


async def test_each_difficulty_keeps_its_board_and_a_new_board_can_ask_first(visit):
    page = await visit("solo")
    await choose(page, "Expert")
    expert = await open_corner(page)
    await choose(page, "Large")
    await expect(page.locator(".play .cell:focus")).to_have_count(1)
    large = await open_corner(page)
    await choose_custom(page, board="12x12/28")
    await expect_board(page, expert)

    await button(page, "Preferences").click()
    await page.get_by_label("Ask before a new board").check()
    await button(page, "Close").click()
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


async def test_a_win_on_a_secret_board_is_a_best_time_that_follows_the_player(visit, server):
    page = await visit("solo")
    await page.get_by_label("No guessing").check()
    await choose(page, "Standard")
    await cell(page, 27).click()
    await expect_value(page, 27, 0)
    await button(page, "Pause").click()
    await page.reload()
    await button(page, "Resume").click()
    await win(page, mines=18)

    game = await finished_game(page, server)
    assert game["no_guess"]
    await expect(page.locator(".result")).to_contain_text("Best time")
    table = await page.locator(".result").get_by_role("link", name="No guessing").get_attribute("href")
    (entry,) = [it for it in server.json(f"/api/{table}")["entries"] if it["game"] == game["id"]]
    best = f"{entry['time_ms'] // 10 / 100:.2f} s"
    await expect(page.locator(".result")).to_contain_text(f"as {best}, since pauses count")
    await expect(page.locator(".best")).to_contain_text(best)
    await expect(page.locator(".figures")).to_contain_text(re.compile(r"First winYour place\d+(st|nd|rd|th)"))
    await expect(page.locator(".confetti i").first).to_have_css("opacity", "0")  # Motion is reduced here.
    await page.get_by_label("No guessing").uncheck()
    await expect(page.locator(".best")).to_have_count(0)

    identity = await page.evaluate(f"localStorage['{STORED}identity']")
    await page.evaluate(f"localStorage.removeItem('{STORED}identity')")
    await page.context.clear_cookies()
    await page.reload()
    await page.get_by_label("No guessing").check()
    await choose(page, "Large")
    await expect(page.locator(".best")).to_have_count(0)

    await page.goto("help")
    await page.evaluate(f"it => {{ localStorage.clear(); localStorage['{STORED}identity'] = it }}", identity)
    await page.goto("solo")
    await page.get_by_label("No guessing").check()
    await expect(difficulty(page, "Standard")).to_contain_text(best)


async def test_the_best_times_and_boards_that_the_first_release_stored_still_show(visit):
    page = await visit("help")
    stored = {
        "best_times": {"20x12/30": {"time_ms": 12340, "game": "X"}, "small": {"time_ms": 5000, "game": "Y"}},
        "solo_boards": {"20x12/30": {"room": "zzzzzzzz", "paused": False}},
    }
    for key, value in stored.items():
        await page.evaluate(f"it => localStorage['{STORED}{key}'] = JSON.stringify(it)", value)
    await page.goto("solo")
    await expect(difficulty(page, "Small")).to_contain_text("5.00 s")
    await expect(difficulty(page, "Custom")).to_contain_text("20×12, 30 minesBest time 12.34 s")


async def test_a_custom_board_and_a_layout_stay_listed_until_they_are_finished(visit):
    page = await visit(None)
    await opened_solo(page)
    await choose_custom(page, board="20x12/60")
    custom = await open_corner(page)
    await choose(page, "Beginner")
    await page.reload()
    await choose(page, "Custom")
    await expect_board(page, custom)
    await choose(page, "Layout")
    await expect_board(page, OPENED)

    await cell(page, 12).click()
    await button(page, "Play again").click()
    await expect(difficulty(page, "Custom 6×5")).to_have_attribute("aria-pressed", "true")
    await choose_custom(page, layout=LAYOUT)
    await click_all(page, [0, 12])
    await expect(page.locator(".result")).to_contain_text("You hit a mine")
    await choose(page, "Beginner")
    await expect(difficulty(page, "Layout")).to_have_count(0)


async def test_a_seed_marks_a_start_cell_and_flags_there_can_be_undone(visit):
    page = await visit("solo")
    await choose_custom(page, board="9x9/10", seed="friday")
    await expect(page.locator(".hint")).to_contain_text("the same board as everyone")
    await expect(button(page, "Undo")).to_be_disabled()
    for _ in range(2):
        await cell(page, 0).click(button="right")
    for value in (10, 9):
        await button(page, "Undo").click()
        await expect_value(page, 0, value)
    await expect(button(page, "Undo")).to_be_disabled()
    await page.reload()
    await expect(page.locator("[data-overlay=safe]")).to_have_attribute("data-cell", "40")


async def test_the_custom_board_dialog_refuses_in_plain_words_and_changes_nothing(visit):
    page = await visit("solo")
    await button(page, "Custom board or seed").click()
    for label, value, words in (
        ("Height", "", "Enter a whole number for the height."),
        ("Height", "200", "Height must be from 4 to 100, not 200."),
        ("Seed", "x" * 201, "A seed can have up to 200 characters, and this one has 201."),
        ("Height", "20", "A seed can have"),
        ("Seed", "a\tb", "invisible character"),
    ):
        await page.get_by_label(label, exact=True).fill(value)
        await button(page, "Play").click()
        await expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()
    await expect(page.locator(".play .cell")).to_have_count(81)
