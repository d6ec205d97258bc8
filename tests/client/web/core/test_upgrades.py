"""Versioned files: return visits, tabs that are open across an upgrade, and nodes of two versions."""

import shutil

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import PATIENCE_MS
from tests.client.web.nginx import Nginx
from tests.client.web.playing import REST, button, cell, click_all, heading, host_race, join_race
from tests.support.paths import ROOT
from tests.support.processes import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

REPAIR_MS = 4 * PATIENCE_MS  # A page loads up to four times, and fetches every file between.


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """The environment of a server whose client would break if it were mixed with this one."""
    folder = tmp_path_factory.mktemp("next")
    shutil.copytree(ROOT / "client/minerace_client", folder / "minerace_client")
    for script in folder.glob("minerace_client/web/**/*.js"):
        script.write_text(script.read_text().replace("linkButton", "anchorButton"))
    return {"PYTHONPATH": f"{folder}:{ROOT / 'server'}"}


async def versions(page):
    """Of the versioned scripts and styles in the page."""
    names = await page.evaluate(
        "[...document.querySelectorAll('script, link[rel=stylesheet]')].map(it => it.src || it.href)"
    )
    return {name.split("/")[4] for name in names if "/static/" in name and name.count("/") > 4}


def version_of(server):
    return server.json("/api/info")["client_version"]


async def test_a_return_visit_makes_at_most_five_requests(visit, server, tmp_path):
    with Nginx(tmp_path, [server]) as proxy:
        page = await visit("solo", url=proxy.url)
        await expect(cell(page, 0)).to_be_visible()
        first = len(proxy.paths())
        await page.reload()
        await expect(cell(page, 0)).to_be_visible()
        again = [path for path in proxy.paths()[first:] if not path.startswith(("/ws", "/api/"))]
        assert first > 30
        assert 1 <= len(again) <= 5, again
        await page.close()


async def test_open_tabs_move_to_a_new_version_but_not_during_a_game(visit, tmp_path, next_release):
    visit.expect_errors("404")
    with Server(tmp_path) as server:
        old = version_of(server)
        home = await visit(url=server.url)
        await expect(button(home, "Race a friend")).to_be_visible()
        await home.route("**/api/rooms*", lambda route: None)  # So that it cannot hear of the upgrade.
        racer = await visit(None, url=server.url)
        await racer.clock.install()
        async with connect(server.url) as host:
            await join_race(racer, host)
            await host.reveal(12)
        server.stop()
        await expect(racer.locator(".link-status")).to_have_text("Reconnecting…")
        server.env = next_release
        server.start()
        new = version_of(server)
        assert new != old

        await home.get_by_role("link", name="Help").click()
        await expect(heading(home, "Tactics")).to_be_visible()
        assert await versions(home) == {new}

        await expect(racer.locator(".link-status")).to_contain_text("ms")
        await racer.clock.fast_forward(20_000)
        await click_all(racer, REST)
        await expect(heading(racer, "You win")).to_be_visible()
        assert await versions(racer) == {old}
        async with racer.expect_event("load"):
            await racer.clock.fast_forward(20_000)
        await expect(heading(racer, "You win")).to_be_visible()
        assert await versions(racer) == {new}
        await home.close()
        await racer.close()


async def test_a_page_loads_whole_while_two_versions_answer_in_turn(visit, tmp_path, redis, next_release):
    visit.expect_errors("404", "MIME type")
    old, new = Server(tmp_path, redis=redis.url), Server(tmp_path, redis=redis.url)
    new.env = next_release
    with old, new, Nginx(tmp_path, [old, new]) as proxy:
        page = await visit(url=proxy.url)
        page.set_default_timeout(REPAIR_MS)
        await host_race(page)
        assert await versions(page) in ({version_of(old)}, {version_of(new)})
        await expect(page.locator(".masthead")).to_have_css("display", "flex")
        await page.close()


async def test_a_file_that_never_arrives_ends_in_a_notice_and_not_in_endless_reloads(visit, server, tmp_path):
    visit.expect_errors("404", "MIME type")
    with Nginx(tmp_path, [server], r"if ($uri ~ board\.css$) { return 404; }") as proxy:
        page = await visit("help", url=proxy.url)
        await expect(page.get_by_text("files did not arrive")).to_be_visible(timeout=REPAIR_MS)
        assert await page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
