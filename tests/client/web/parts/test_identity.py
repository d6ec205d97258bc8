"""A player that lasts: the cookie, the two questions, recovery keys, signing out, and single sign-on."""

import pytest
from playwright.async_api import expect

from tests.client.web.harness import PHONE, accessibility_faults, scrolls_sideways
from tests.client.web.playing import button, cell, choose, expect_value, heading, host_race
from tests.client.web.winning import win
from tests.support.processes import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

QUESTION = "What should others call you?"


async def test_a_name_is_asked_for_once_and_the_cookie_outlasts_the_storage(visit):
    page = await visit("", **PHONE)
    async with page.expect_response("**/api/session"):
        await host_race(page)
    question = page.get_by_label(QUESTION)
    await expect(question).not_to_be_focused()
    await expect(button(page, "Start race")).to_be_enabled()
    assert (await accessibility_faults(page), await scrolls_sideways(page)) == ([], False)
    await question.fill("Ada")
    await question.press("Enter")
    await expect(question).to_have_count(0)

    await page.evaluate("localStorage.clear()")
    await page.reload()
    await expect(button(page, "Start race")).to_be_visible()
    await expect(question).to_have_count(0)
    await page.evaluate("localStorage.clear()")
    await page.goto("p/me")
    await expect(heading(page, "Ada")).to_be_visible()

    shy = await visit("")
    await host_race(shy)
    await button(shy, "Not now").click()
    await shy.reload()
    await expect(button(shy, "Start race")).to_be_visible()
    await expect(shy.get_by_label(QUESTION)).to_have_count(0)


async def test_a_key_is_offered_after_a_ranked_win_and_brings_the_player_back_alone(visit):
    page = await visit("solo")
    await page.get_by_label("No guessing").check()
    await choose(page, "Standard")
    await cell(page, 27).click()
    await expect_value(page, 27, 0)
    await expect(page.locator(".identity-prompt")).to_be_hidden()
    await win(page, mines=18)
    await page.get_by_label(QUESTION).fill("Grace")
    await button(page, "Call me that").click()
    await expect(button(page, "Make a recovery key")).to_be_visible()
    await button(page, "Make a recovery key").click()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Save as a file").click()
    saved = (await (await download.value).path()).read_text()
    await button(page, "Close").click()
    await expect(page.locator(".identity-prompt")).to_be_hidden()

    phone = await visit("p/me", **PHONE)
    await button(phone, "Enter a key").click()
    entry = phone.get_by_role("textbox", name="Recovery key")
    await entry.fill("not my key")
    await button(phone, "Become that player").click()
    await expect(phone.locator("dialog .problem")).to_contain_text("key is wrong")
    await entry.fill(saved)
    await button(phone, "Become that player").click()
    await expect(heading(phone, "Grace")).to_be_visible()
    await button(phone, "Replace the key").click()
    await button(phone, "Make a new key").click()
    await expect(phone.locator(".recovery-key")).to_be_visible()
    await button(phone, "Close").click()
    await button(phone, "Sign out other devices").click()
    visit.expect_errors("403")
    await button(phone, "Sign them out").click()

    await expect(page.locator(".stop-notice")).to_contain_text("signed out")
    await page.locator(".stop-notice").get_by_role("link", name="Your page").click()
    await expect(heading(page, "Your page")).to_be_visible()


async def test_under_sign_on_a_page_knows_its_player_and_offers_no_codes(visit, tmp_path):
    with Server(tmp_path, "--user-header", "Remote-User", "--trusted-proxy", "127.0.0.1") as server:
        ada = {"url": server.url, "extra_http_headers": {"Remote-User": "ada"}}
        desk = await visit("", **ada)
        await host_race(desk)
        await desk.get_by_label(QUESTION).fill("Ada")
        await button(desk, "Call me that").click()
        await expect(desk.get_by_label(QUESTION)).to_have_count(0)
        await desk.close()
        phone = await visit("p/me", **ada)
        await expect(heading(phone, "Ada")).to_be_visible()
        await expect(phone.get_by_role("region", name="Other devices")).to_contain_text("your sign-in")
        await expect(phone.locator("main").get_by_role("button")).to_have_text(["Change name"])
        stranger = await visit("solo", url=server.url)
        await expect(heading(stranger, "You are not signed in")).to_be_visible()
        await phone.close()
        await stranger.close()
