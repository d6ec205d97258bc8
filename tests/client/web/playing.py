"""A known board, and the steps that tests of playing share."""

import re

import msgpack
from playwright.async_api import expect

LAYOUT = """\
S.....
......
*..*..
......
.*....
"""
MINES = [12, 15, 25]
OPENED = "...... 11111. ####1. ##211. ##1..."
"""The board once its start is open, as `expect_board` draws it."""
COVERED = " ".join(["######"] * 5)
REST = [13, 14, 18, 19, 24]
"""The safe cells that are then still covered."""

_PICTURE = """() => [...document.querySelectorAll('.play [role=row]')]
    .map(row => [...row.children].map(cell => '.12345678#F*X!'[cell.dataset.value]).join('')).join(' ')"""


def cell(page, number):
    return page.locator(f'.play [data-cell="{number}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def pressed(page):
    return page.locator(".play .pressed")


def lane(page, name):
    return page.locator(".lane", has_text=name)


async def picture(page):
    """A word per row: `.` is blank, `#` covered, `F` a flag, `*` a mine, `X` a hit one, `!` a wrong flag."""
    return await page.evaluate(_PICTURE)


async def expect_board(page, expected):
    try:
        await page.wait_for_function(f"expected => ({_PICTURE})() === expected", arg=expected)
    finally:
        assert await picture(page) == expected


async def expect_value(page, number, value):
    await expect(cell(page, number)).to_have_attribute("data-value", str(value))


async def centre(page, number):
    box = await cell(page, number).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def click_all(page, cells):
    for number in cells:
        await cell(page, number).click()


def difficulty(page, name):
    return page.get_by_role("group", name="Difficulty").get_by_role("button", name=re.compile(f"^{name}"))


async def choose(page, name):
    await difficulty(page, name).click()
    await expect(difficulty(page, name)).to_have_attribute("aria-pressed", "true")


async def submit_custom(page, *, layout=None, board=None, seed=None):
    """Fill in and send the custom board dialog, in solo or in a lobby."""
    await button(page, "Custom board or seed").click()
    if layout:
        await page.get_by_text("Play a given layout").click()
        await page.get_by_label("Layout", exact=True).fill(layout)
    if board:
        await page.get_by_label("Or by name or size").fill(board)
    if seed:
        await page.get_by_label("Seed", exact=True).fill(seed)
    await page.locator("dialog [type=submit]").click()


async def choose_custom(page, **choice):
    await submit_custom(page, **choice)
    await expect(page.locator("dialog")).to_have_count(0)


async def play_solo(page, layout=LAYOUT):
    """Take a page that has not been anywhere to a solo game. Returns the list of the moves that it sends."""
    moves = record_moves(page)
    await page.goto("solo")
    await choose_custom(page, layout=layout)
    return moves


async def opened_solo(page):
    """The same, with `LAYOUT`'s start open, and that move left out of the list."""
    moves = await play_solo(page)
    await cell(page, 0).click()
    await expect_board(page, OPENED)
    moves.clear()
    return moves


def record_moves(page):
    moves = []

    def note(frame):
        request = msgpack.unpackb(frame)
        if "n" in request:
            moves.append(("unflag" if request.get("on") is False else request["t"], request.get("cell")))

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return moves


async def host_race(page):
    """From the home page to a lobby. Returns the invite."""
    await button(page, "Race a friend").click()
    await expect(heading(page, "Race lobby")).to_be_visible()
    return page.url.rsplit("/", 1)[1]


async def join_race(page, host, **settings):
    """Seat a page in a race on `LAYOUT` that a program hosts, and start it."""
    view = await host.create("race", **{"layout": LAYOUT, "countdown_ms": 0} | settings)
    await page.goto(f"r/{view.invite}")
    await expect(button(page, "I’m ready")).to_be_visible()
    await host.start()
    await expect(page.locator('.play .accepting [data-value="0"]').first).to_be_attached()


async def finished_game(page, server):
    link = await page.get_by_role("link", name="Replay", exact=True).get_attribute("href")
    return server.json("/api/games/" + link.removeprefix("g/").split("?")[0])
