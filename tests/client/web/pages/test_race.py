import re

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import LAN_HOST, PHONE
from tests.client.web.playing import (
    LAYOUT,
    OPENED,
    REST,
    button,
    cell,
    choose_custom,
    click_all,
    expect_board,
    expect_value,
    finished_game,
    heading,
    host_race,
    join_race,
    lane,
    picture,
    submit_custom,
)
from tests.client.web.winning import win

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def rename(page, name):
    await button(page, "Change your name").click()
    await page.get_by_label("Name", exact=True).fill(name)
    await button(page, "Save").click()
    await expect(page.locator(".lane.mine")).to_contain_text(name)


async def test_two_friends_race_on_one_board_while_a_third_watches(visit, server):
    ada = await visit(permissions=["clipboard-read", "clipboard-write"])
    await button(ada, "Race a friend").click()
    await button(ada, "Copy link").click()
    await expect(ada.locator("#announcements")).to_contain_text("Link copied")
    link = await ada.evaluate("navigator.clipboard.readText()")
    await expect(ada.get_by_text("This link works only on this computer")).to_be_visible()
    await expect(ada.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    await rename(ada, "Ada")
    await ada.get_by_label("Board", exact=True).select_option(
        label="Large · 16×16, 40 mines (Intermediate in other games)"
    )
    await ada.get_by_label("Board", exact=True).select_option(label="Beginner · 8×8, 10 mines")
    await ada.get_by_label("Countdown").select_option(label="None")

    ben = await visit(link, **PHONE)
    await rename(ben, "Ben")
    await button(ben, "I’m ready").click()
    await expect(lane(ada, "Ben")).to_contain_text("Ready")
    watcher = await visit()
    await watcher.get_by_role("link", name=re.compile("Ada vs Ben")).click()
    await expect(ada.get_by_text("1 watching")).to_be_visible()

    await button(ada, "Start race").click()
    await expect(ada.locator('.play [data-value="0"]').first).to_be_attached()
    await expect_board(ben, await picture(ada))
    await expect(ben.locator(".gallery")).to_be_hidden()
    await expect(watcher.locator(".gallery-tile")).to_have_count(2)
    await watcher.locator(".gallery-tile", has_text="Ada").click()

    await win(ada, mines=10)
    await expect(lane(ben, "Ada")).to_contain_text(re.compile(r"\d\.\d\d s"))
    opened = watcher.get_by_role("grid").get_by_label(re.compile(r"^(blank|\d)"))
    await expect(opened).to_have_count(54)
    await button(ada, "End the round now").click()

    await expect(heading(ada, "You win")).to_be_visible()
    await expect(ben.locator(".room-outcome")).to_contain_text("You came 2nd")
    await expect(watcher.locator(".lane").first).to_contain_text("Ada")
    game = await finished_game(ada, server)
    assert [(seat["name"], seat["rank"]) for seat in game["seats"]] == [("Ada", 1), ("Ben", 2)]
    await button(ada, "Rematch").click()
    await expect(heading(ben, "Round 2")).to_be_visible()


async def test_the_invite_is_copied_over_plain_http_on_a_home_network(visit, server):
    url = f"http://{LAN_HOST}:{server.port}"
    page = await visit(url=url)
    assert await page.evaluate("isSecureContext") is False
    invite = await host_race(page)
    await button(page, "Copy link").click()
    await page.get_by_label("Message", exact=True).press("Control+v")
    await expect(page.get_by_label("Message", exact=True)).to_have_value(f"{url}/r/{invite}")
    await expect(page.get_by_text("works only on this computer")).to_have_count(0)


async def test_a_first_visitor_is_racing_a_computer_after_two_clicks(visit):
    page = await visit()
    await button(page, "Race a computer").click()
    await page.get_by_role("button", name="Level 5").click()
    await expect(lane(page, "Computer 5")).to_contain_text(re.compile(r"[1-9]\d*%|\d s"))
    await expect(page.locator(".play .accepting")).to_be_visible()


async def test_a_late_joiner_watches_and_is_in_the_next_round(visit, server):
    async with connect(server.url) as host:
        view = await host.create("race", layout=LAYOUT, countdown_ms=0)
        await host.start()
        page = await visit(f"r/{view.invite}")
        await expect(heading(page, "You’re in the next round")).to_be_visible()
        await expect(page.locator(".gallery-tile")).to_have_count(1)
        await host.end()
        await host.start(layout=LAYOUT)
        await expect_board(page, OPENED)
        await cell(page, 13).click()
        await expect_value(page, 13, 1)
        await page.reload()
        await expect_board(page, "...... 11111. #1##1. ##211. ##1...")


async def test_a_racer_who_is_out_sees_the_minefield_and_review_only_once_the_round_is_over(visit, server):
    page = await visit(None)
    async with connect(server.url) as host:
        await join_race(page, host)
        await cell(page, 15).click()
        await expect(heading(page, "You’re out")).to_be_visible()
        await expect(page.locator(".gallery-tile")).to_have_count(1)
        assert await picture(page) == "...... 11111. ###X1. ##211. ##1..."
        await host.end()
        await expect_board(page, "...... 11111. *##X1. ##211. #*1...")
        await expect(page.locator(".review")).not_to_be_empty()
        await expect(page.get_by_label("was safe")).to_be_visible()


async def test_a_frozen_racer_is_told_and_the_mine_counts_as_a_flag(visit, server):
    page = await visit(None)
    async with connect(server.url) as host:
        await join_race(page, host, on_mine="freeze")
        await cell(page, 15).click()
        await expect(page.locator(".frozen")).to_have_text(re.compile(r"Frozen for \d+ s"))
        await expect(page.get_by_label("Mines left")).to_have_text("2")


async def test_a_second_tab_takes_the_seat_and_the_first_offers_to_take_it_back(visit, server):
    first = await visit(None)
    async with connect(server.url) as host:
        await join_race(first, host)
        sockets = []
        first.on("websocket", lambda socket: sockets.append(socket))
        second = await first.context.new_page()
        await second.goto(first.url)
        await expect(first.get_by_role("alert")).to_contain_text("open in another tab")
        await cell(second, 13).click()
        await expect_value(second, 13, 1)
        assert sockets == []

        await button(first, "Play here").click()
        await expect(button(second, "Play here")).to_be_visible()
        await cell(first, 14).click()
        await expect_board(first, "...... 11111. #11#1. ##211. ##1...")
        assert len(sockets) == 1


async def test_closing_the_race_tab_shows_as_away_though_another_is_at_home(visit, server):
    async with connect(server.url) as host:
        view = await host.create("race", board="small")
        home = await visit(f"r/{view.invite}")
        await expect(button(home, "I’m ready")).to_be_visible()
        await home.get_by_role("link", name="Minerace").click()
        await host.until(lambda view: len(view.seats) == 2 and not view.seats[1].online)
        race = await home.context.new_page()
        await race.goto(f"r/{view.invite}")
        await host.until(lambda view: view.seats[1].online)
        watcher = await visit(f"r/{view.room.id}")
        await race.close()
        await expect(watcher.locator(".lane").last).to_contain_text("Away")


async def test_a_series_keeps_a_table_and_ends_on_a_podium_with_a_challenge_link(visit, server):
    page = await visit()
    invite = await host_race(page)
    await choose_custom(page, layout=LAYOUT)
    await expect(page.get_by_text("Board may be known")).to_be_visible()
    await (
        page.get_by_label("Series", exact=True)
        .and_(page.locator("select"))
        .select_option(label="First to 2 wins")
    )
    await page.get_by_label("Countdown").select_option(label="None")
    async with connect(server.url, name="Rival") as rival:
        await rival.join(invite)
        for number, start in enumerate(["Start race", "Next round"], 1):
            if number > 1:
                await button(page, "Settings").click()
                await submit_custom(page, layout=LAYOUT)
                await expect(page.locator("dialog")).to_have_count(1)
                await button(page.get_by_role("dialog", name="Settings"), "Close").click()
            await button(page, start).click()
            await rival.until(lambda view, n=number: (view.room.round, view.room.phase) == (n, "playing"))
            await rival.reveal(12)
            await expect_board(page, OPENED)
            await click_all(page, REST)
            await expect(page.locator(".room-series tbody .figure")).to_have_text([str(number), "0"])

        await expect(heading(page, "You win the series")).to_be_visible()
        await expect(page.get_by_role("list", name="Podium").get_by_role("listitem").last).to_contain_text(
            "Rival2nd"
        )
        await button(page, "Challenge a friend").click()
        game = rival.view.room.game
        await expect(page.get_by_label("Challenge link")).to_have_value(re.compile(r"/c/\w{10}$"))
        await page.keyboard.press("Escape")
        await button(page, "New series").click()
        await expect(heading(page, "Round 1")).to_be_visible()

        challenge = await rival.challenge(game)
        await page.goto(f"r/{challenge.room.id}")
        await expect(heading(page, "Challenge")).to_be_visible()
        await expect(lane(page, "Recording")).to_be_visible()


async def test_the_host_locks_removes_and_hands_over(visit, server):
    host = await visit()
    invite = await host_race(host)
    guest = await visit(f"r/{invite}")
    await rename(guest, "Guest")
    await guest.get_by_label("Message", exact=True).fill("hello all")
    await guest.keyboard.press("Enter")
    await expect(host.get_by_role("log")).to_have_text("Guest hello all")
    await button(host, "Add a computer racer").click()
    await host.get_by_role("button", name="Level 1").click()
    await expect(lane(guest, "Computer 1")).to_be_visible()

    await host.get_by_label("Locked").check()
    await expect(guest.locator(".room-facts")).to_contain_text("Locked")
    late = await visit(f"r/{invite}")
    await expect(late.get_by_text("The host has locked this room. You are watching instead.")).to_be_visible()
    await host.get_by_label("Locked").uncheck()
    await button(late, "Take a seat").click()
    await rename(late, "Late")

    await button(host, "Manage Late").click()
    await button(host, "Remove from the room").click()
    await expect(heading(late, "Your seat is gone")).to_be_visible()
    await button(host, "Manage Guest").click()
    await button(host, "Make host").click()
    await expect(button(guest, "Start race")).to_be_visible()
    await expect(host.get_by_label("Locked")).to_have_count(0)

    await button(host, "Room menu").click()
    await button(host, "Leave the room").click()
    await expect(button(host, "Race a friend")).to_be_visible()
    await expect(guest.locator(".lane")).to_have_count(2)
