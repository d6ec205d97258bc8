"""The pages in browsers that are old, restricted or set up for poor sight, and reached by a damaged link."""

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import LAN_HOST, PHONE, scrolls_sideways
from tests.client.web.playing import (
    LAYOUT,
    OPENED,
    button,
    cell,
    expect_board,
    heading,
    host_race,
    opened_solo,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

_CELL_COLOURS = """numbers => numbers.map(number => {
    const canvas = document.querySelector('.play canvas');
    const size = canvas.width / 6;
    const [x, y] = [(number % 6 + 0.2) * size, (Math.floor(number / 6) + 0.2) * size];
    const { data } = canvas.getContext('2d').getImageData(x, y, size * 0.6, size * 0.6);
    return [...new Set(new Uint32Array(data.buffer))];
})"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_cells_differ_and_numbers_show_under_forced_colours(visit, scheme):
    page = await visit(None, forced_colors="active", color_scheme=scheme)
    await opened_solo(page)
    await cell(page, 15).click(button="right")
    await page.evaluate("new Promise(requestAnimationFrame)")
    blank, number, covered, flagged = await page.evaluate(_CELL_COLOURS, [0, 6, 13, 15])
    assert len({blank[0], covered[0], flagged[0]}) == 3
    assert len(blank) == 1 < len(number)


@pytest.mark.parametrize("text_px", [16, 32])
async def test_nothing_sticks_out_of_a_narrow_screen_even_with_large_text(visit, text_px):
    page = await visit(None, **PHONE | {"viewport": {"width": 320, "height": 568}})
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})
    for path in ("help", "solo", "leaderboard", "./"):
        await page.goto(path)
        await expect(page.locator(".page > .loading")).to_have_count(0)
        await expect(page.locator("html")).to_have_css("font-size", f"{text_px}px")
        assert not await scrolls_sideways(page), path
    await host_race(page)
    assert not await scrolls_sideways(page)

    await button(page, "Preferences").click()
    await button(page, "Change name").click()
    await page.get_by_label("Name", exact=True).fill("Wolfgang Amadeus Mozart")
    await button(page, "Save").click()
    name = page.locator("dialog .name", has_text="Wolfgang")
    assert await name.evaluate("name => name.getClientRects().length") <= 3
    assert await page.get_by_role("dialog").evaluate("it => it.scrollWidth <= it.clientWidth")


async def test_with_storage_blocked_on_a_lan_a_reload_keeps_the_seat_and_the_board(visit, server):
    page = await visit(None, url=server.url.replace("127.0.0.1", LAN_HOST))
    await page.add_init_script("""for (const name of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError') } })""")
    await page.goto("./")
    assert not await page.evaluate("isSecureContext")
    await expect(page.get_by_text("This browser blocks site data")).to_be_visible()
    await host_race(page)
    await page.reload()
    await expect(button(page, "Start race")).to_be_visible()

    await opened_solo(page)
    await page.reload()
    await expect_board(page, OPENED)

    await page.get_by_role("link", name="Leaders").click()
    await page.get_by_role("link", name="Your page").click()
    await page.wait_for_url(lambda url: "/p/" in url and not url.endswith("/p/me"))
    await page.reload()
    await expect(button(page, "Make a code")).to_be_visible()


async def test_an_older_browser_is_told_so(visit):
    page = await visit("help")
    sentence = page.get_by_text("This browser is too old")
    await expect(heading(page, "Tactics")).to_be_visible()
    await expect(sentence).to_be_hidden()
    await page.add_init_script("delete HTMLElement.prototype.inert")
    await page.route("**/main.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    await page.reload()
    await expect(sentence).to_be_visible()


async def test_a_link_works_with_what_a_chat_app_left_on_it(visit, server):
    visit.expect_errors("404")
    page = await visit(None)
    async with connect(server.url) as host:
        invite = (await host.create("race", layout=LAYOUT)).invite
        await page.goto(f"r/{invite}).")
        await expect(button(page, "I’m ready")).to_be_visible()
        assert page.url == f"{server.url}/r/{invite}"
    await page.goto("Help,")
    await expect(heading(page, "Tactics")).to_be_visible()

    meant = {
        **{
            f"r/AB23{end}": "r/AB23"
            for end in [*".,)!*_'", "%22", "%3E", "%20", "/.", "%E2%80%9D", "%E2%80%8B"]
        },
        "r/AB23%E3%80%82%E6%9D%A5": "r/AB23",
        "screen/AB23...": "screen/AB23",
        "c/AB23?seat=1).": "c/AB23?seat=1",
        "g/AB23?a=b&amp;seat=0%22": "g/AB23?a=b&seat=0",
        "p/me?code=AB-23!": "p/me?code=AB-23",
        "match?board=9x9%2F10": "match?board=9x9%2F10",
        "solo?seed=hooray!": "solo?seed=hooray!",
        "r/%": "r",
        ")": "",
    }
    tidied = await page.evaluate(
        """async links => {
            const { tidyAddress } = await import('./static/core/site/address.js');
            return links.map(link => tidyAddress(...link.match(/([^?]*)(.*)/).slice(1)));
        }""",
        list(meant),
    )
    assert dict(zip(meant, tidied, strict=True)) == meant


async def test_a_double_click_sends_one_request_and_a_refusal_is_in_plain_words(visit):
    page = await visit()
    await host_race(page)
    await button(page, "Change your name").click()
    await page.get_by_label("Name", exact=True).fill(" ")
    await button(page, "Save").click()
    await expect(page.locator("dialog .problem")).to_have_text("The name may not be empty.")
    await button(page, "Cancel").click()

    sent = await page.evaluate("""() => {
        const kinds = [];
        WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
            apply: (send, socket, [bytes]) => (kinds.push(MessagePack.decode(bytes).t), send.call(socket, bytes)),
        });
        const start = [...document.querySelectorAll('button')].find(it => it.textContent === 'Start race');
        const click = detail => start.dispatchEvent(new MouseEvent('click', { detail }));
        click(1);
        click(1);
        return new Promise(resolve => {
            const timer = setInterval(() => start.isConnected || resolve(clearInterval(timer)), 50);
        }).then(() => (click(2), kinds));
    }""")
    assert sent.count("start") == 1
