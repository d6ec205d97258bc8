import pytest
from playwright.async_api import expect

from tests.client.web.harness import stop_clock
from tests.client.web.playing import (
    OPENED,
    button,
    cell,
    centre,
    choose_custom,
    expect_board,
    expect_value,
    opened_solo,
    picture,
    play_solo,
    pressed,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

FLAGGED = "...... 11111. ###F1. ##211. ##1..."
CHORDED = "...... 11111. #11F1. ##211. ##1..."


async def test_a_press_follows_the_drag_and_reveals_where_it_is_let_go(visit):
    page = await visit(None)
    moves = await opened_solo(page)

    await page.mouse.move(*await centre(page, 12))
    await page.mouse.down()
    await expect(pressed(page)).to_have_attribute("data-cell", "12")
    await page.mouse.move(5, 5)
    await expect(pressed(page)).to_have_count(0)
    await page.mouse.up()

    await page.mouse.move(*await centre(page, 12))
    await page.mouse.down()
    await page.mouse.move(*await centre(page, 13), steps=3)
    await expect(pressed(page)).to_have_attribute("data-cell", "13")
    assert await picture(page) == OPENED
    await page.mouse.up()

    await expect_board(page, "...... 11111. #1##1. ##211. ##1...")
    assert moves == [("reveal", 13)]
    assert await page.evaluate("getSelection().toString()") == ""


async def test_every_way_to_chord_sends_one_chord_and_leaves_nothing_pressed(visit):
    page = await visit(None)
    moves = await opened_solo(page)
    await cell(page, 15).click(button="right")
    await page.mouse.move(*await centre(page, 8))
    ways = [
        "+left -left",
        "+middle -middle",
        "+Shift +left -left -Shift",
        "+left +right -left -right",
        "+left +right -right -left",
        "+right +left -left -right",
        "+right +left -right -left",
    ]
    for way in ways:
        moves.clear()
        for step in way.split():
            device, key = (page.keyboard, "key") if "Shift" in step else (page.mouse, "button")
            await (device.down if step[0] == "+" else device.up)(**{key: step[1:]})
        await expect_board(page, CHORDED)
        await expect(pressed(page)).to_have_count(0)
        await page.keyboard.press("u")
        await expect_board(page, FLAGGED)
        assert moves[-2:] == [("chord", 8), ("undo", None)], way
        assert moves[:-2] in ([], [("flag", 15)]), way


async def test_a_flag_goes_down_with_the_right_button_and_the_left_then_completes_a_chord(visit):
    page = await visit(None)
    moves = await opened_solo(page)
    await page.evaluate("addEventListener('contextmenu', e => { window.menu = !e.defaultPrevented })")

    await page.mouse.move(*await centre(page, 15))
    await page.mouse.down(button="right")
    assert await picture(page) == FLAGGED
    await page.mouse.move(*await centre(page, 8))
    await page.mouse.down()
    await expect(pressed(page)).to_have_count(2)
    await page.mouse.up()
    await page.mouse.up(button="right")

    await expect_board(page, CHORDED)
    assert moves == [("flag", 15), ("chord", 8)]
    assert await page.evaluate("window.menu") is False


async def test_the_second_click_on_resume_or_cancel_does_not_reach_the_board_under_it(visit):
    page = await visit(None, preferences={"confirm_new_board": True})
    await page.clock.install(time=0)
    moves = await play_solo(page, "\n".join(["S*" + "." * 28, *["." * 30] * 14, "." * 29 + "*"]))
    await cell(page, 0).click()
    await expect_value(page, 0, 1)
    await stop_clock(page)
    for opener, closer in (("Pause", "Resume"), ("New board", "Cancel")):
        await button(page, opener).click()
        box = await button(page, closer).bounding_box()
        point = [box["x"] + 10, box["y"] + 10]
        await page.mouse.click(*point)
        await expect_value(page, 0, 1)
        assert await page.evaluate("point => document.elementFromPoint(...point).matches('.cell')", point)
        await page.clock.run_for(150)
        await page.mouse.click(*point)

    await cell(page, 2).click()
    await expect_value(page, 2, 1)
    assert moves == [("reveal", 0), ("reveal", 2)]


async def test_a_move_repaints_only_the_cells_that_it_changes(visit):
    page = await visit(None)
    await opened_solo(page)
    await page.evaluate("""() => {
        window.painted = [];
        const {prototype} = CanvasRenderingContext2D, {drawImage} = prototype;
        prototype.drawImage = function (...call) {
            const [x, y, size] = call.slice(5);
            painted.push([x / size, y / size]);
            drawImage.apply(this, call);
        };
    }""")
    await cell(page, 13).click()
    await expect_value(page, 13, 1)
    assert await page.evaluate("painted") == [[1, 2]]


async def test_what_is_painted_lies_under_its_cell_after_scrolling_and_zooming(visit):
    page = await visit("solo", device_scale_factor=1.5)
    await choose_custom(page, board="100x100/2000")
    colour_under = """cell => {
        const canvas = document.querySelector('.play canvas');
        const inner = cell.getBoundingClientRect(), outer = canvas.getBoundingClientRect();
        const scale = canvas.width / outer.width;
        const x = (inner.x + inner.width * 0.8 - outer.x) * scale;
        const y = (inner.y + inner.height * 0.75 - outer.y) * scale;
        return canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3).join();
    }"""
    covered, flagged = "125,155,224", "49,70,138"
    for number, key in ((9797, "+"), (303, "-"), (5080, "-")):
        await page.keyboard.press(key)
        await cell(page, number).click(button="right")
        await page.evaluate(
            "new Promise(requestAnimationFrame)"
        )  # The canvas follows a scroll in the next frame.
        assert await cell(page, number).evaluate(colour_under) == flagged
        assert await cell(page, number + 101).evaluate(colour_under) == covered
