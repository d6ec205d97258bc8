import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.playing import button, click_all, heading
from tests.client.web.venue import check_look, page_of, reveal
from tests.support.races import MINES, SAFE, race

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player

OPEN_BOARD = '.play .accepting [data-value="0"]'


async def test_an_empty_server_shows_no_empty_boxes_and_asks_once_for_tables(visit):
    page = await visit(None)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    async with page.expect_response("**/api/leaderboards?*"):
        await page.goto("./")
    await expect(button(page, "Race a friend")).to_be_visible()
    await expect(page.get_by_role("link", name="Your page")).to_have_attribute("href", "p/me")
    for name in ("Challenges", "Your rooms", "Live now", "Fastest times"):
        await expect(heading(page, name)).to_have_count(0)
    assert sum("/api/leaderboard" in url for url in asked) == 2
    assert not any(url.startswith("ws") for url in asked)


async def test_a_lost_board_is_sent_beaten_and_answered(visit, player):
    ottie, henry = await player("<i>Ottie"), await player("Henry")
    room = await race(ottie)
    await reveal(ottie, *SAFE[:2], max(MINES))
    sender = await page_of(visit, ottie, f"r/{room['room']}")
    await button(sender, "Challenge a friend").click()
    link = await sender.get_by_label("Challenge link").input_value()

    friend = await page_of(visit, henry, link)
    await expect(friend.locator("h1")).to_have_text("Can you beat <i>Ottie?")
    await check_look(friend)
    await friend.goto("./")
    await expect(friend.get_by_role("link", name="Ottie challenges you")).to_be_visible()
    await friend.get_by_role("link", name="Ottie challenges you").click()
    await button(friend, "Accept the challenge").click()
    await expect(friend.locator(".room")).to_be_visible()
    await friend.goto(link)
    await button(friend, "Return to your board").click()
    await expect(friend.locator(OPEN_BOARD).first).to_be_attached()
    await click_all(friend, SAFE)
    await expect(button(friend, "Invite")).to_have_count(0)
    await friend.get_by_role("link", name="Results and reply").click()
    await expect(friend.locator("h1")).to_have_text("You beat <i>Ottie")
    await check_look(friend)

    await race(henry)
    await reveal(henry, *SAFE)
    await friend.goto(f"g/{await henry.until(lambda: henry.room['game'])}")
    await button(friend, "Challenge a friend").click()
    await button(friend, "Challenge <i>Ottie back").click()
    await expect(button(friend, "Sent to <i>Ottie")).to_be_disabled()

    await sender.goto("./")
    challenges = sender.get_by_role("region", name="Challenges").get_by_role("link")
    await expect(challenges).to_contain_text(["Henry challenges you", "Henry beat you"])
    rooms = sender.get_by_role("region", name="Your rooms").get_by_role("link")
    await expect(rooms).to_have_attribute("href", f"r/{room['room']}")
    await check_look(sender)
    await challenges.last.click()
    await expect(
        sender.get_by_role("region", name="Attempts").get_by_title("Watch the replay")
    ).to_be_visible()
    await check_look(sender)
