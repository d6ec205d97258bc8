import re

import msgpack
import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.harness import NO_LONG_PRESSES, PHONE
from tests.client.web.playing import button, cell, centre, expect_value, heading, lane, pressed
from tests.client.web.venue import check_look, let_pass, page_of, reveal
from tests.support.races import MINES, SAFE, race

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player

FLAG = 10
SEEN_MS = 400
"""By when the page takes it that a teammate's move has been seen."""


def record_requests(page):
    sent = []

    def note(frame):
        request = msgpack.unpackb(frame)
        if "cell" in request:
            sent.append({name: request[name] for name in ("t", "cell", "on", "flags") if name in request})

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return sent


def marker(page, kind, number):
    return page.locator(f'.play .marker.{kind}[data-at="{number}"]')


def member(page, name):
    return page.locator(".member", has_text=name)


async def test_a_latecomer_shares_a_board_without_crossing_a_teammate(visit, player):
    ada, cy = await player("Ada"), await player("Cy")
    created = await race(ada, cy, mode="coop")
    await reveal(ada, 3)
    ben = await visit(None)
    sent = record_requests(ben)
    await ben.goto(f"r/{created['invite']}")
    await expect_value(ben, 3, 3)
    await expect(marker(ben, "working", 3)).to_have_text("Ad")

    # Ada opens the cell under Ben's pressed button. Letting go must not chord there.
    for mine in (4, 16):
        await ada.move("flag", mine, on=True)
    await expect_value(ben, 16, FLAG)
    await let_pass(ada, SEEN_MS)
    await ben.mouse.move(*await centre(ben, 11))
    await ben.mouse.down()
    await expect(pressed(ben)).to_have_count(1)
    await reveal(ada, 11)
    await expect_value(ben, 11, 2)
    await let_pass(ada, SEEN_MS)
    await ben.mouse.up()
    # These would do nothing here, and might do something by the time that they arrived.
    await cell(ben, 4).click()
    await cell(ben, 3).click()
    await cell(ben, 21).click(modifiers=["Alt"])
    await cell(ben, 22).press("x")
    await cell(ben, 11).click()
    await expect_value(ben, 17, 1)
    assert sent == [
        {"t": "point", "cell": 21},
        {"t": "point", "cell": 22},
        {"t": "chord", "cell": 11, "flags": [4, 16]},
    ]
    await expect(marker(ben, "pointing", 22)).to_be_visible()

    await reveal(cy, 2)
    await expect(member(ben, "Cy")).to_contain_text("Frozen")
    await expect(ben.get_by_role("button", name="Cy frozen")).to_be_visible()
    await expect(ben.locator("#announcements")).to_contain_text("Cy hit a mine, and is frozen.")
    await check_look(ben)
    await cell(ben, 35).click()
    await expect_value(ben, 35, 1)
    await reveal(ada, *SAFE[:-1])
    await expect(heading(ben, "Cleared together in")).to_be_visible()
    await expect(ben.locator(".room-outcome")).to_contain_text("Your share: 4 cells, 27%.")
    await expect(member(ben, "Ada")).to_contain_text("11 cells · 73%")
    await expect(ben.get_by_text("Unranked: the board was shared")).to_be_visible()
    await expect(button(ben, "Challenge a friend")).to_have_count(0)
    await expect(ben.locator(".toast")).to_have_count(0)

    await ben.get_by_role("link", name="Replay", exact=True).click()
    await expect(ben.locator(".replay-moments").first).to_contain_text("Cy")
    await button(ben, "Next move").click()
    await expect(ben.locator(".replay-commentary")).to_contain_text(re.compile("Ada.*row 1, column 4"))
    await button(ben, "Mine odds").click()
    await expect(ben.locator('[data-overlay="risk"]').first).to_be_attached()
    await expect(button(ben, "Challenge a friend")).to_have_count(0)
    await check_look(ben)
    await ben.goto("p/me")
    await expect(ben.get_by_text("Co-op, 3 players")).to_be_visible()


async def test_a_phone_finds_a_point_on_a_large_board_and_points_back(visit, player):
    ada, ben = await player("Ada"), await visit(**PHONE | NO_LONG_PRESSES)
    await button(ben, "Co-op, teams or a tournament").tap()
    await expect(ben.get_by_role("link", name="Tournament")).to_have_attribute("href", "t")
    await ben.get_by_role("button", name="Up to 16").tap()
    await expect(heading(ben, "Co-op lobby")).to_be_visible()
    await ada.ok("join", room=ben.url.rsplit("/", 1)[1])
    await expect(button(ben, "Add a computer racer")).to_be_visible()
    await button(ben, "Manage Ada").tap()
    await button(ben, "Make host").tap()
    await ada.until(lambda: ada.room["host"] == 1)
    await ada.ok("configure", layout="S" + "." * 39 + ("\n" + "*." * 20) * 29, countdown_ms=0)
    await ada.ok("start")
    await expect_value(ben, 0, 1)

    far = 40 * 30 - 1
    await ada.ok("point", cell=far)
    pointer = ben.get_by_role("button", name="Ada points")
    await expect(pointer.locator(".icon")).to_be_visible()
    await expect(cell(ben, far)).not_to_be_in_viewport()
    await pointer.tap()
    await expect(cell(ben, far)).to_be_in_viewport()
    await expect(pointer.locator(".icon")).to_have_count(0)

    await let_pass(ada, 600)  # A tap this soon could be the second half of a double tap.
    await button(ben, "Point").tap()
    await cell(ben, far - 1).tap()
    await expect(marker(ben, "pointing", far - 1)).to_be_visible()
    await cell(ben, far).tap()
    await expect_value(ben, far, 2)
    await expect_value(ben, far - 1, 9)

    await cell(ben, 0).press("g")
    await expect(cell(ben, far)).to_be_focused()
    await ada.ok("chat", text="take the top")
    await expect(ben.locator(".teammate").get_by_text("take the top")).to_be_in_viewport(ratio=1)


async def test_teams_are_picked_talk_among_themselves_and_win_a_series(visit, player):
    host, ben, cy, di = [await player(name) for name in ("Ada", "Ben", "Cy", "Di")]
    series = {"kind": "wins", "target": 1}
    created = await race(host, ben, cy, di, start=False, teams=2, series=series)
    ada = await page_of(visit, host, f"r/{created['invite']}")
    screen = await visit(f"screen/{created['room']}")
    await button(ada, "Join Team B").press("Enter")
    await expect(heading(ada, "You’re in Team B")).to_be_visible()
    await expect(button(ada, "Join Team B")).to_be_focused()
    await button(ada, "Manage Di").click()
    await button(ada, "Move to Team A").click()
    await expect(lane(screen, "Team A").locator(".member .name")).to_have_text(["Cy", "Di"])
    await check_look(ada)

    await button(ada, "Start race").click()
    message = ada.get_by_label("Message to your team")
    await message.fill("left is mine")
    await message.press("Enter")
    await button(ada, "Everyone").click()
    await ada.get_by_label("Message", exact=True).fill("good luck")
    await button(ada, "Send").click()
    await expect(ada.locator(".chat-log p")).to_have_text(["Ada Team only left is mine", "Ada good luck"])
    await expect(screen.locator(".gallery-tile .name")).to_have_text(["Team A", "Team B"])
    home = await visit()
    await expect(home.get_by_role("link", name=re.compile("Team A vs Team B"))).to_be_visible()

    await button(ada, "Team").click()
    await message.fill("for us alone")
    await reveal(ben, min(MINES))
    await expect(heading(ada, "Your team is out")).to_be_visible()
    await expect(ada.locator(".gallery-tile .name")).to_have_text(["Team A"])
    await button(ada, "Send").click()
    await expect(ada.get_by_text("Not sent: team chat closed")).to_be_visible()
    await expect(ada.get_by_label("Message", exact=True)).to_have_value("for us alone")

    await reveal(cy, *SAFE[:5])
    await reveal(di, *SAFE[5:])
    for page in (ada, screen):
        await expect(heading(page, "Team A wins the series")).to_be_visible()
        await expect(page.locator('.podium [data-place="1"]')).to_contain_text("Team ACy, Di")
    assert [line["text"] for line in cy.view["chat"]] == ["good luck"]
    await button(ada, "Change teams").click()
    await button(ada, "Join Team A").click()
    await expect(lane(ada.get_by_role("region", name="Racers"), "Team B")).to_contain_text(
        "Next round: Team A"
    )
    await expect(button(ada, "Shuffle teams")).to_be_visible()
    await expect(ada.locator(".room-outcome")).to_contain_text("Your team came 2nd.")


async def test_the_big_screen_and_the_overlay_fit_eight_teams_of_four(visit, player):
    people = [await player(f"Racer {number}") for number in range(32)]
    created = await race(*people, teams=8)
    for query, boards in (("", 8), ("?overlay=1", 0)):
        screen = await visit(f"screen/{created['room']}{query}", viewport={"width": 1280, "height": 720})
        last = member(screen, "Racer 31").locator(".name")
        await expect(last).to_be_in_viewport(ratio=1)
        await expect(screen.locator(".gallery-tile")).to_have_count(boards)
        for tile in await screen.locator(".gallery-tile").all():
            await expect(tile).to_be_in_viewport(ratio=1)
        assert await last.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 12


async def test_leaving_a_team_says_what_it_costs(visit, player):
    ada, ben, cy = [await player(name) for name in ("Ada", "Ben", "Cy")]
    created = await race(ada, ben, cy, teams=2)
    await cy.ok("leave")
    page = await page_of(visit, cy, f"r/{created['room']}")
    await expect(heading(page, "Your team plays on")).to_be_visible()
    await page.goto(f"r/{created['invite']}")
    await expect(page.locator(".teammate")).to_have_count(1)
    await ada.ok("leave")
    await expect(page.locator(".teammate")).to_have_count(0)
    await button(page, "Room menu").click()
    await button(page, "Leave the room").click()
    await expect(page.get_by_role("dialog")).to_contain_text("leaving ends it")
