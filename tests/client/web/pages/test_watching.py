import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.harness import shown_briefly
from tests.client.web.playing import heading
from tests.client.web.venue import check_look, next_frames, page_of, reveal
from tests.support.races import LAYOUT, MINES, SAFE, race

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player

_OVERFLOWING = """() => {
    const outside = (part, {top, left, bottom, right}) => {
        const box = part.getBoundingClientRect();
        return box.width && Math.max(top - box.top, left - box.left, box.bottom - bottom, box.right - right) > 1;
    };
    const parts = (selector, frame) => [...document.querySelectorAll(selector)]
        .filter(part => outside(part, document.querySelector(frame).getBoundingClientRect()));
    return [
        ...parts('.screen-main, .screen-standings', '.screen'),
        ...parts('.lane', '.screen-standings'),
        ...parts('.screen-join > *', '.screen-main'),
        ...parts('.gallery-tile, .screen-words > *', '.screen-stage'),
        ...(document.documentElement.scrollHeight > innerHeight ? [document.body] : []),
    ].map(part => part.className || part.tagName);
}"""


async def check_fit(page):
    for width, height in ((1280, 720), (1920, 1080)):
        await page.set_viewport_size({"width": width, "height": height})
        await next_frames(page)
        assert await page.evaluate(_OVERFLOWING) == []


async def test_tv_tunes_in_shows_the_result_and_moves_on(visit, player):
    await race(await player("Hermit"), await player("Recluse"), spectators="off")
    page = await visit(None)
    await page.add_init_script("navigator.wakeLock.request = async () => { window.awake = true }")
    await page.goto("tv")
    await expect(heading(page, "Nobody is playing just now")).to_be_visible()
    assert await page.evaluate("window.awake")
    await check_look(page)

    ottie, henry, bailey = [await player(name) for name in ("Ottie", "Henry", "Bailey")]
    await race(ottie, henry)
    boards = page.locator(".gallery-tile .name")
    await expect(boards).to_have_text(["Ottie", "Henry"])
    await reveal(henry, min(MINES))
    await expect(page.locator(".lane", has_text="Henry")).to_contain_text("Out")
    await check_look(page)
    await bailey.ok("create", mode="solo", layout=LAYOUT)
    await reveal(bailey, 0)
    async with shown_briefly(page, ".tv-result", "Ottie"):
        await reveal(ottie, *SAFE)
    await expect(boards).to_have_text(["Bailey"])
    await bailey.ok("leave")
    await expect(heading(page, "Nobody is playing just now")).to_be_visible()


async def test_the_big_screen_fits_a_full_room_through_a_series(visit, player):
    host, *guests = [await player(f"{'W' * 22}{number}") for number in range(32)]
    created = await race(host, *guests, start=False, series={"kind": "points", "target": 2})
    page = await visit(f"screen/{created['invite']}")
    await expect(page.locator(".screen-code")).to_have_text(created["invite"])
    await expect(page.locator(".qr")).to_have_js_property("complete", True)
    assert f"%2Fr%2F{created['invite']}" in await page.locator(".qr").get_attribute("src")
    await expect(page.locator(".lane")).to_have_count(32)
    await check_fit(page)

    leader = guests[-1]
    for result in (".screen-words table", ".podium"):
        await host.ok("start", layout=LAYOUT)
        await leader.phase("playing")
        await reveal(leader, SAFE[0])
        await expect(page.locator(".gallery-tile", has_text=leader.me["name"])).to_be_visible()
        await check_fit(page)
        await reveal(leader, *SAFE[1:])
        await host.ok("end")
        await leader.phase("finished")
        await expect(page.locator(result)).to_contain_text(leader.me["name"])
        await expect(page.locator(".screen-score").first).to_have_text(f"{leader.seat()['score']}pts")
        await check_fit(page)
    await check_look(page)


async def test_the_big_screen_keeps_the_invite_and_a_racers_own_board_to_itself(visit, player):
    host = await player("Ottie")
    created = await race(host, await player("Henry"), start=False, countdown_ms=60_000)
    stranger = await visit(f"screen/{created['room']}")
    await expect(heading(stranger, "On your marks")).to_be_visible()
    assert created["invite"] not in await stranger.content()
    await expect(stranger.locator(".qr")).to_have_count(0)
    await host.ok("start")
    await expect(stranger.locator(".countdown")).to_be_visible()
    await host.ok("end")
    await host.ok("configure", countdown_ms=0)
    await host.ok("start", layout=LAYOUT)
    await expect(stranger.locator(".gallery-tile")).to_have_count(2)

    own = await page_of(visit, host, f"screen/{created['invite']}")
    await expect(own.get_by_text("This browser is racing")).to_be_visible()
    await expect(own.locator(".gallery-tile")).to_have_count(0)
    await host.ok("configure", locked=True)
    await expect(own.locator(".qr")).to_be_hidden()


async def test_the_big_screen_marks_a_computer_racer_and_numbers_rounds_as_the_room_does(visit, player):
    host = await player("Ottie")
    created = await race(host, start=False, board="large", series={"kind": "wins", "target": 2})
    await host.ok("add_bot", level=1)
    page = await visit(f"screen/{created['invite']}", viewport={"width": 1280, "height": 720})
    for t in ("start", "end", "start"):
        await host.ok(t)
        await host.phase("finished" if t == "end" else "playing")
    await expect(heading(page, f"Round {host.room['series']['played'] + 1}")).to_be_visible()
    for part in (".lane", ".gallery-tile"):
        await expect(page.locator(part).get_by_text("Computer 1")).to_be_in_viewport(ratio=0.99)
