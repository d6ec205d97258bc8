"""A titled series with head starts: the host's page, a delayed racer, the screens and the results page."""

import base64
import re
from functools import partial

import msgpack
import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.harness import DESKTOP, PHONE
from tests.client.web.playing import (
    COVERED,
    LAYOUT,
    OPENED,
    REST,
    button,
    centre,
    click_all,
    expect_board,
    heading,
    lane,
)
from tests.client.web.pure import evaluate
from tests.client.web.venue import check_look, page_of, reveal
from tests.support.races import SAFE, race

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player

TITLE = "<b>Friday</b> & co"
_ALPHAS = """async ([png, points]) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), it => it.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return points.map(([x, y]) => context.getImageData(x, y, 1, 1).data[3]);
}"""


async def alphas(page, *points):
    png = base64.b64encode(await page.screenshot(omit_background=True)).decode()
    return await page.evaluate(_ALPHAS, [png, points])


async def test_a_host_who_sits_out_runs_a_titled_series_onto_a_stream_and_a_lasting_page(visit, player):
    ottie, henry, bailey = [await player(name) for name in ("Ottie", "Henry", "Bailey")]
    created = await race(ottie, henry, bailey, start=False, series={"kind": "wins", "target": 2})
    host = await page_of(visit, ottie, f"r/{created['invite']}")
    await expect(host.get_by_label("Countdown")).to_be_visible()
    await expect(host.get_by_label("Title")).to_be_hidden()
    await host.get_by_text("For an event").press("Enter")
    await host.get_by_label("Title").fill(TITLE)
    await host.get_by_label("Next round starts").select_option(label="By itself, after 2 minutes")
    await host.get_by_label("Host without racing").check()
    await expect(heading(host, "You’re hosting")).to_be_visible()
    await expect(heading(host, TITLE)).to_be_visible()
    await expect(host).to_have_title(f"{TITLE} · Race lobby · Minerace")
    await expect(host.get_by_text("it works for 90 days")).to_be_visible()

    await host.get_by_text("For a mixed group").click()
    await button(host, "Set head starts").click()
    for typed, problem in [("soon", "a number of seconds"), ("15:00", "shorter than the time limit")]:
        await host.get_by_label("Bailey", exact=True).fill(typed)
        await host.keyboard.press("Enter")
        await expect(host.locator("dialog .problem")).to_contain_text(f"The wait of Bailey must be {problem}")
    await host.get_by_label("Bailey", exact=True).fill("90")
    await host.keyboard.press("Enter")
    await expect(lane(host, "Bailey").get_by_text("Waits 90 s")).to_be_visible()
    for label, choice, problem in [
        ("Time limit", "1 minute", "A head start must be shorter than the time limit."),
        ("Teams", "2 teams", "Head starts cannot go with teams"),
    ]:
        await host.get_by_role("combobox", name=label).select_option(label=choice)
        await expect(host.locator(".room-stage .problem")).to_contain_text(problem)
    await button(host, "Overlay for a stream").click()
    assert created["invite"] not in await host.get_by_label("Overlay link").input_value()
    await host.keyboard.press("Escape")

    stream = await visit(f"screen/{created['invite']}?overlay=1", color_scheme="dark")
    await expect(lane(stream, "Bailey").get_by_text("+90 s")).to_be_in_viewport(ratio=1)
    await expect(stream.locator(".lane")).to_have_count(2)
    assert created["invite"] not in await stream.content()
    panel = await stream.locator(".screen-standings").bounding_box()
    assert await alphas(stream, (2, 2), (640, 400), (1270, 790), (panel["x"] + 8, panel["y"] + 30)) == [
        0,
        0,
        0,
        255,
    ]

    await button(host, "Start race").click()
    await henry.phase("playing")
    await expect(host.locator(".gallery-tile", has_text="Bailey")).to_contain_text("Waiting")
    await reveal(henry, *SAFE)
    await button(host, "End the round now").click()
    for page in (host, stream):
        await expect(page.locator(".next-round")).to_have_text(re.compile(r"Next round in \d:\d\d"))
        await expect(page.locator(".rounds tbody tr")).to_have_text(["1Henry 11st", "2Bailey 02nd"])
    await button(host, "Hold the next round").click()
    await expect(stream.locator(".next-round")).to_have_text("The next round is on hold")

    await button(host, "Settings").click()
    await host.locator("dialog").get_by_role("combobox", name="Watchers see").select_option(index=1)
    await host.keyboard.press("Escape")
    await host.set_viewport_size(PHONE["viewport"])
    await stream.goto(f"screen/{created['invite']}")
    await expect(stream.get_by_text("Scan to join")).to_be_visible()
    await expect(stream.locator(".next-round")).to_be_in_viewport(ratio=1)
    await host.evaluate("scrollTo(0, 0)")
    await expect(button(host, "Resume the countdown")).to_be_in_viewport(ratio=1)
    await host.set_viewport_size(DESKTOP["viewport"])
    await henry.ok("ready", on=True)
    await bailey.drop()
    await expect(host.get_by_text("Everyone here is ready. Bailey is away.")).to_be_visible()
    await expect(stream.locator(".lane.away .name")).to_have_text(["Bailey"])

    link = await host.get_by_role("link", name="Results page and CSV").get_attribute("href")
    await host.get_by_role("combobox", name="Series").select_option(label="Single rounds")
    await expect(host.get_by_label("Next round starts")).to_be_disabled()
    await expect(host.locator(".rounds")).to_have_count(0)
    await host.goto(link)
    await expect(heading(host, TITLE)).to_be_visible()
    await expect(host.get_by_text("Henry led with 1 win when it was stopped.")).to_be_visible()
    await expect(host.get_by_role("row", name="Bailey")).to_contain_text("Waited 90 s")
    await expect(host.get_by_text("These results are kept until")).to_be_visible()
    await check_look(host)
    async with host.expect_download() as download:
        await host.get_by_role("link", name="Download CSV").click()
    assert ",Henry,1," in (await (await download.value).path()).read_text()
    await host.get_by_role("link", name="Replay round 1").click()
    await expect(host.locator(".replay-results tr", has_text="Bailey")).to_contain_text("Waited 90 s")

    async def a_month_later(route):
        series = await (await route.fetch()).json()
        await route.fulfill(
            json=series | {"left_out": True, "rounds": [it | {"replay": False} for it in series["rounds"]]}
        )

    await host.route("**/api/series/*", a_month_later)
    await host.go_back()
    await expect(host.get_by_text("The replay is no longer kept")).to_be_visible()
    await expect(host.locator('main a[href^="g/"]')).to_have_count(0)
    await expect(host.get_by_text("More raced than are listed")).to_be_visible()


async def test_the_big_screen_shows_open_boards_first_and_ends_on_the_podium_and_the_table(visit, player):
    ottie, *others = [await player(name) for name in ("Ottie", "Henry", "Bailey", "Vole")]
    created = await race(ottie, *others, start=False, series={"kind": "points", "target": 2})
    await ottie.ok("handicap", seat=0, delay_ms=60_000)
    screen = await visit(f"screen/{created['room']}")
    for number in range(2):
        await ottie.ok("start", layout=LAYOUT)
        await expect(screen.locator(".gallery-tile:visible")).to_contain_text(["Henry", "Bailey", "Vole"])
        await reveal(others[0], *REST)
        await ottie.ok("end")
        await expect(screen.locator(".gallery-tile:visible")).to_have_count(0)
        if not number:
            parts = [lane(screen, "Ottie").locator(it) for it in (".name", ".delay-brief")]
            name, delay = [await it.bounding_box() for it in parts]
            assert delay["y"] > name["y"] + name["height"] / 2, "the delay takes the name's room"
    await expect(screen.locator(".podium")).to_be_visible()
    await screen.evaluate("() => { const then = performance.now(); performance.now = () => then + 15_000 }")
    await expect(screen.locator(".rounds tbody tr").first).to_have_text("1Henry 844")


async def test_a_delayed_racer_counts_down_alone_and_no_press_from_before_counts(visit, player):
    host = await player("Ottie")
    created = await host.ok("create", mode="race", layout=LAYOUT, countdown_ms=0)
    page = await visit(None, viewport=PHONE["viewport"])
    moves, held = [], []

    def relay(to_page):
        """Keeps the second round's opening from the page until it is let through."""
        to_server = to_page.connect_to_server()

        def up(frame):
            request = msgpack.unpackb(frame)
            moves.extend([(request["t"], request["cell"])] if "n" in request else [])
            to_server.send(frame)

        def down(frame):
            room = msgpack.unpackb(frame).get("room")
            opening = isinstance(room, dict) and room["round"] == 2 and room["start"] is not None
            if not pressed and (held or opening):
                held.append(partial(to_page.send, frame))
            else:
                to_page.send(frame)

        to_page.on_message(up)
        to_server.on_message(down)

    pressed = False
    await page.route_web_socket("**/ws", relay)
    await page.goto(f"r/{created['invite']}")
    await expect(button(page, "I’m ready")).to_be_visible()
    await host.ok("handicap", seat=1, delay_ms=60_000)
    await host.ok("start", layout=LAYOUT)
    await expect(page.get_by_text("Your board opens 60 s after the start")).to_be_visible()
    await expect(page.locator(".lane.mine").get_by_text("+60 s")).to_be_in_viewport(ratio=1)
    await expect_board(page, COVERED)
    spot = await centre(page, REST[0])
    await page.mouse.click(*spot)
    await page.mouse.click(*spot, button="right")
    await page.keyboard.press("f")
    await host.ok("end")

    await host.ok("handicap", seat=1, delay_ms=1000)
    await host.ok("start", layout=LAYOUT)
    await expect(page.get_by_text("Your board opens 1 s after the start")).to_be_visible()
    await page.mouse.move(*await centre(page, REST[0]))
    await page.mouse.down()
    pressed = True
    for send in held:
        send()
    await expect_board(page, OPENED)
    await page.mouse.up()
    await expect(page.locator(".countdown")).to_be_hidden()
    await click_all(page, REST[::-1])
    await expect(heading(page, "Cleared in")).to_be_visible()
    assert moves == [("reveal", cell) for cell in REST[::-1]]


async def test_a_series_of_teams_has_a_row_for_each_team_and_level_ones_share_a_rank():
    def result(team, points):
        return {"team": team, "points": points}

    series = {
        "standings": [{"name": name} for name in ("Ottie", "Henry", "Bailey", "Vole")],
        "rounds": [
            {"results": [result(1, 2), result(1, 2), result(0, 0), None]},
            {"results": [result(1, 0), result(0, 2), result(0, 2), result(2, 1)]},
        ],
    }
    (lines,) = evaluate("parts/event/lines.js", "it.linesOf", [series])
    assert [(it["rank"], it["name"], it["score"], it["members"]) for it in lines] == [
        (1, "Team A", 2, ["Henry", "Bailey"]),
        (1, "Team B", 2, ["Ottie", "Henry"]),
        (3, "Team C", 1, ["Vole"]),
    ]
    series["standings"][3] |= {"team": 2, "score": 7}  # Six are from rounds that are no longer listed.
    (lines,) = evaluate("parts/event/lines.js", "it.linesOf", [series])
    assert (lines[0]["name"], lines[0]["score"]) == ("Team C", 7)
