import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import NO_LONG_PRESSES, PHONE, scrolls_sideways, stop_clock
from tests.client.web.playing import (
    OPENED,
    button,
    cell,
    centre,
    choose_custom,
    expect_board,
    expect_value,
    join_race,
    opened_solo,
    picture,
    pressed,
    record_moves,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def fingers(page):
    """Real touches, which Chromium may turn into scrolling: `await touch("Start", (x, y))`."""
    devtools = await page.context.new_cdp_session(page)

    async def touch(phase, *points):
        places = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        await devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": places})

    return touch


async def phone_with_still_time(visit):
    """A solo game whose timers fire only when the test says, so a slow machine makes no tap a long press."""
    page = await visit(None, **PHONE)
    await page.clock.install(time=0)
    moves = await opened_solo(page)
    await stop_clock(page)
    return page, moves, await fingers(page)


@pytest.mark.parametrize("menu", [True, False], ids=["android", "ios"])
async def test_a_long_press_flags_once_and_reveals_nothing(visit, menu):
    page = await visit(None, **PHONE)
    moves = await opened_solo(page)
    touch = await fingers(page)
    if not menu:
        await page.evaluate("addEventListener('contextmenu', e => e.stopImmediatePropagation(), true)")

    await touch("Start", await centre(page, 15))
    await expect_value(page, 15, 10)
    if menu:
        fire = (
            "cell => cell.dispatchEvent(new PointerEvent('contextmenu', {bubbles: true, cancelable: true}))"
        )
        assert await cell(page, 15).evaluate(fire) is False
    await touch("End")

    await cell(page, 13).press("r")
    await expect_board(page, "...... 11111. #1#F1. ##211. ##1...")
    assert moves == [("flag", 15), ("reveal", 13)]


async def test_a_long_press_on_a_2_with_no_flags_opens_nothing(visit):
    page, _, touch = await phone_with_still_time(visit)
    await touch("Start", await centre(page, 20))
    await expect(pressed(page)).to_have_count(5)
    await page.clock.run_for(1000)
    await touch("End")

    await cell(page, 24).press("r")
    await expect_value(page, 24, 1)
    assert await picture(page) == "...... 11111. ####1. ##211. 1#1..."
    await expect(pressed(page)).to_have_count(0)


async def test_the_long_press_delay_is_adjustable(visit):
    page, _, touch = await phone_with_still_time(visit)
    await button(page, "Preferences").tap()
    await page.get_by_label("Long-press delay").fill("700")
    await button(page, "Close").tap()

    await touch("Start", await centre(page, 15))
    await expect(pressed(page)).to_have_count(1)
    await page.clock.run_for(650)
    assert await picture(page) == OPENED
    await page.clock.run_for(50)
    assert await picture(page) == "...... 11111. ###F1. ##211. ##1..."


async def test_the_tap_mode_switch_and_expand_number_are_within_reach(visit):
    page, moves, _ = await phone_with_still_time(visit)
    await page.evaluate("scrollTo(0, 0)")
    switch = await button(page, "Flag").bounding_box()
    assert 600 < switch["y"] <= 740 - switch["height"]

    await button(page, "Flag").tap()
    await cell(page, 8).tap()
    await cell(page, 15).tap()
    await expect(button(page, "Expand number")).to_be_disabled()
    await cell(page, 8).focus()
    await button(page, "Expand number").tap()
    await button(page, "Reveal").tap()
    await cell(page, 24).tap()

    await expect_value(page, 24, 1)
    assert await picture(page) == "...... 11111. #11F1. ##211. 1#1..."
    assert moves == [("chord", 8), ("flag", 15), ("chord", 8), ("reveal", 24)]


async def test_a_big_board_scrolls_and_zooms_inside_its_area_without_opening_a_cell(visit):
    page = await visit(None, **PHONE)
    moves = record_moves(page)
    await page.clock.install(time=0)
    await page.goto("solo")
    await choose_custom(page, board="classic")
    await page.evaluate("scrollTo(0, 0)")
    await stop_clock(page)
    touch = await fingers(page)
    scroller = page.locator(".board-scroller")
    width = "cell => cell.offsetWidth"

    scrolled = await scroller.evaluate("scroller => scroller.scrollLeft")
    await touch("Start", (300, 300))
    for x in range(280, 60, -40):
        await touch("Move", (x, 300))
    await touch("End")
    await expect(scroller).not_to_have_js_property("scrollLeft", scrolled)

    before = await cell(page, 0).evaluate(width)
    await touch("Start", (150, 300), (210, 300))
    for spread in (50, 70, 90):
        await touch("Move", (180 - spread, 300), (180 + spread, 300))
    await touch("End")
    pinched = await cell(page, 0).evaluate(width)
    await button(page, "Zoom out").tap()
    assert before < await cell(page, 0).evaluate(width) < pinched
    assert not await scrolls_sideways(page)

    await cell(page, 0).press("r")
    await expect_value(page, 0, 0)
    assert moves == [("reveal", 0)]


async def test_an_abandoned_pinch_and_a_slow_drag_make_no_move_but_a_wobble_still_flags(visit):
    page, moves, touch = await phone_with_still_time(visit)
    (x, y), other = await centre(page, 12), await centre(page, 25)
    await touch("Start", (x, y), other)
    await page.clock.run_for(500)
    await touch("End")

    for path in ([3 * step for step in range(1, 21)], [2, -1, 1, 0]):
        await page.clock.run_for(500)
        await touch("Start", (x, y))
        for along in path:
            await page.clock.run_for(100)
            await touch("Move", (x + along, y))
        await touch("End")
        x, y = await centre(page, 15)

    await cell(page, 13).press("r")
    await expect_value(page, 13, 1)
    assert moves == [("flag", 15), ("reveal", 13)]


async def test_a_touch_that_stops_the_page_gliding_makes_no_move_and_the_next_one_does(visit):
    page, moves, touch = await phone_with_still_time(visit)
    for top in (0, 5, 10, 15):
        await page.evaluate("top => scrollTo(0, top)", top)
        await page.evaluate("document.dispatchEvent(new Event('scroll'))")
        await page.clock.run_for(16)
    for number in (12, 13):
        await touch("Start", await centre(page, number))
        await touch("End")
        await page.clock.run_for(200)
    await expect_value(page, 13, 1)
    assert moves == [("reveal", 13)]


async def test_a_racer_who_hits_a_mine_on_a_phone_still_sees_it(visit, server):
    page = await visit(None, **PHONE | NO_LONG_PRESSES)
    async with connect(server.url) as host:
        await join_race(page, host)
        await cell(page, 12).tap()
        await expect(page.locator(".room-outcome")).to_be_in_viewport()
        (_, mine_y), notice = await centre(page, 12), await page.locator(".room-outcome").bounding_box()
        assert 0 < mine_y < notice["y"]
