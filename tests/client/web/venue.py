"""A fresh server under a base path for each file that takes these fixtures, and programs to play on it."""

import asyncio
import json

import pytest
import pytest_asyncio

from tests.client.web.harness import DESKTOP, PHONE, accessibility_faults, scrolls_sideways
from tests.support.peer import Peer
from tests.support.processes import Server
from tests.support.races import MINES, SAFE, race

BASE_PATH = "/games/mines"

_STRAY_ADDRESSES = """() => [
    ...performance.getEntriesByType('resource').map(entry => entry.name),
    ...[...document.links].map(link => link.href),
].filter(address => !address.startsWith(document.baseURI))"""

_STICKING_OUT = """() => [...document.querySelectorAll('main :not(.cell, .board *, .replay-wall *)')]
    .filter(part => part.getBoundingClientRect().left + Math.max(part.offsetWidth, part.scrollWidth) > 321)
    .map(part => `${part.tagName}.${part.className}`).join(' ')"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("venue"), "--base-path", BASE_PATH) as running:
        running.url += BASE_PATH
        yield running
    assert "Traceback" not in running.log(), running.log()


@pytest_asyncio.fixture(loop_scope="session")
async def player(server):
    """`await player("Ottie")` is a `Peer` who has said hello. Name no animal: a guest may be dealt it."""
    opened = []

    async def connect(name, **fields):
        opened.append(peer := await Peer.open(server.ws_url))
        return await peer.hello(name=name, **fields)

    yield connect
    for peer in opened:
        await peer.drop()


async def let_pass(peer, ms):
    """Wait until the server's clock has moved on, for a game whose times matter."""
    until = (await peer.ok("ping"))["now"] + ms
    while (left := until - (await peer.ok("ping"))["now"]) > 0:
        await asyncio.sleep(left / 1000)


async def reveal(peer, *cells):
    for cell in cells:
        assert await peer.move("reveal", cell) == "ok"


async def overtaking_race(winner, loser):
    """On `LAYOUT`, seat 1 leads and steps on a provable mine, and then seat 0 clears it. Returns the game."""
    await race(winner, loser)
    await let_pass(loser, 2)
    await reveal(loser, SAFE[0], SAFE[1], min(MINES))
    for cell in SAFE:
        await let_pass(winner, 2)
        await reveal(winner, cell)
    await winner.phase("finished")
    return winner.room["game"]


async def page_of(visit, peer, path):
    """A browser that holds this player's identity."""
    page = await visit(None)
    identity = {name: peer.me[name] for name in ("token", "player", "name")}
    key = f"minerace:1:{BASE_PATH}/:identity"
    await page.add_init_script(f"localStorage[{key!r}] ??= {json.dumps(json.dumps(identity))}")
    await page.goto(path)
    return page


async def check_look(page):
    """Accessible in light on a desktop and in dark on a phone, and never outside the base path.

    It also fits the narrowest phone, with text at twice its size.
    """
    await page.set_viewport_size({"width": 320, "height": 568})
    for text_size in ("200%", ""):
        await page.evaluate("size => { document.documentElement.style.fontSize = size }", text_size)
        await next_frames(page)
        assert not await scrolls_sideways(page), (text_size, await page.evaluate(_STICKING_OUT))
    for scheme, device in (("dark", PHONE), ("light", DESKTOP)):
        await page.emulate_media(color_scheme=scheme)
        await page.set_viewport_size(device["viewport"])
        await next_frames(page)
        assert await accessibility_faults(page) == []
        assert not await scrolls_sideways(page)
    assert await page.evaluate(_STRAY_ADDRESSES) == []


async def next_frames(page):
    """Boards fit themselves to a new size in the frame after the one that notices it."""
    for _ in range(3):
        await page.evaluate("new Promise(requestAnimationFrame)")
