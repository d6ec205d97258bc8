"""Chromium from PATH, and the visitors that tests send to the server with it."""

import json
import shutil
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.deploy.programs import lacking
from tests.support.paths import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
NO_LONG_PRESSES = {"preferences": {"long_press_ms": 600_000}}
"""A stall between a finger's landing and its lift leaves a tap a tap."""

# Chromium resolves this name to loopback, but does not trust it: plain http on a home network.
LAN_HOST = "lan.test"
PATIENCE_MS = 20_000

# Chromium starts processes for its own toolbar in every window, which nearly doubles what a test costs.
# This list replaces Playwright's, so it repeats the ones that matter here.
_FEATURES_OFF = """
    InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess
    WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIOmniboxPopup
    DestroyProfileOnBrowserClose HttpsUpgrades MediaRouter OptimizationHints PaintHolding Translate
"""
_CONNECTION_LOST = "Failed to load resource: net::ERR_", "WebSocket connection to"
_LOOK_OUT = """([selector, text]) => {
    const sighting = { seen: false };
    const holds = part => part.textContent.includes(text) && part.checkVisibility();
    new MutationObserver((_, observer) => {
        sighting.seen = [...document.querySelectorAll(selector)].some(holds);
        if (sighting.seen) observer.disconnect();
    }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    return sighting;
}"""
expect.set_options(timeout=PATIENCE_MS)


async def launch(playwright):
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "Chromium is not installed: `make test` installs it"
    options = [
        f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
        f"--disable-features={','.join(_FEATURES_OFF.split())}",
        "--no-proxy-server",
    ]
    return await playwright.chromium.launch(executable_path=program, args=options)


class Visitors:
    """Opens pages, each for a new person, and gathers their script errors and CSP violations."""

    def __init__(self, browser, url):
        self.browser = browser
        self.url = url
        self.problems = []
        self._expected = []
        self._contexts = []

    async def __call__(self, path="", *, url=None, preferences=None, **options):
        """A new visitor's page, at `path` unless that is None. `options` are those of a browser context.

        They have declined instant practice, or a busy machine's ping would put its offer on any solo page.
        """
        base = (url or self.url).rstrip("/") + "/"
        defaults = DESKTOP | {"reduced_motion": "reduce"}
        context = await self.browser.new_context(base_url=base, **defaults | options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: self.problems.append(event.error.stack or event.error.message))
        context.on("console", self._note)
        key = f"minerace:1:{urlsplit(base).path}:preferences"
        stored = json.dumps({"instant": False} | (preferences or {}))
        await context.add_init_script(f"try {{ localStorage[{key!r}] ??= {stored!r} }} catch {{}}")
        page = await context.new_page()
        if path is not None:
            await page.goto(path or "./")
        return page

    def expect_errors(self, *fragments):
        """Let Chromium log errors that hold one of these, as it does for any 404."""
        self._expected += fragments

    def _note(self, message):
        url, expected = message.location["url"], self._expected
        if url.endswith("/healthz"):
            return  # A page polls this while its link is down, which the test has caused.
        if not url.startswith(self.url):
            # A server or proxy of the test's own gets stopped or cut, whatever is on its way just then.
            expected = [*expected, *_CONNECTION_LOST]
        if message.type == "error" and not any(fragment in message.text for fragment in expected):
            self.problems.append(f"{message.text} ({url})")

    async def close(self):
        for context in self._contexts:
            await context.close()


@asynccontextmanager
async def shown_briefly(page, selector, text):
    """Expect the block to bring up words that soon go again. The page looks out, since a poll can miss them."""
    sighting = await page.evaluate_handle(_LOOK_OUT, [selector, text])
    yield
    await page.wait_for_function("sighting => sighting.seen", arg=sighting)


async def stop_clock(page):
    """Move an installed clock on by three seconds, and pause it there."""
    now = await page.evaluate("Math.ceil(Date.now() / 1000)")
    await page.clock.set_fixed_time(now)  # Or it could pass the time of the pause before it is told of it.
    await page.clock.pause_at(now + 3)
    await page.clock.set_system_time(now + 3)


async def accessibility_faults(page):
    """What axe-core finds serious or critical on the page as it stands."""
    if not AXE.exists():
        lacking("axe-core, which needs npm,")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    violations = await page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    return [
        f"{violation['id']}: {node['html']} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


async def scrolls_sideways(page):
    return await page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
