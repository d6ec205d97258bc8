"""The terminal app on a real server, in Textual's headless terminal."""

import asyncio
import html
import re
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.geometry import Offset
from textual.widgets import OptionList

from minerace.rules.board import Board
from minerace.solver import hints
from minerace_client import Address, connect
from minerace_client.terminal.launch import app_for
from minerace_client.terminal.memory import Memory
from minerace_client.terminal.plan import Plan, enter

_SVG_TEXT = re.compile(r'<text [^>]*\bx="([\d.]+)"[^>]*-line-(\d+)\)">([^<\n]*)</text>')
_SVG_COLUMN_WIDTH = 12.2


class Terminal:
    def __init__(self, app):
        self.app, self.client = app, app.client

    @property
    def board(self):
        return self.app.panel.boards.own

    @property
    def cells(self):
        return self.client.view.me.cells

    def text(self):
        """The screen's lines. Textual gives them only as an SVG, which leaves out the blanks."""
        lines = [""] * self.app.size.height
        for x, row, text in _SVG_TEXT.findall(self.app.export_screenshot()):
            before = lines[int(row)]
            blanks = " " * (round(float(x) / _SVG_COLUMN_WIDTH) - cell_len(before))
            lines[int(row)] = before + blanks + html.unescape(text).replace("\xa0", " ")
        return "\n".join(lines)

    async def shows(self, *texts):
        """Textual has no event for "painted", so this looks until it is there."""
        for _ in range(1000):
            if all(text in self.text() for text in texts):
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{texts} is not on the screen:\n{self.text()}")

    def press(self, *keys):
        """As fast as a terminal can deliver them. The pilot would wait for an idle CPU after each."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def choose(self, *labels):
        """Pick each in turn, from the menu that offers it."""
        for label in labels:
            menu, index = await self._offering(label)
            menu.highlighted = index
            self.press("enter")
            while menu.is_attached:
                await asyncio.sleep(0.01)

    async def _offering(self, label):
        for _ in range(1000):
            for menu in self.app.screen.query(OptionList):
                for index, option in enumerate(menu.options):
                    if option.prompt.plain.startswith(label) and not option.disabled and menu.has_focus:
                        return menu, index
            await asyncio.sleep(0.02)
        raise AssertionError(f"No menu offers {label}:\n{self.text()}")

    def mouse(self, kind, cell, button=1):
        """It is aimed when its turn comes, since the board may move on the screen until then."""
        self.app.call_later(self._mouse, kind, cell, button)

    async def _mouse(self, kind, cell, button):
        row, column = divmod(cell, self.board.room.width)
        x, y = (
            self.board.content_region.offset
            - self.board.scroll_offset
            + Offset(column * self.board.cell_width, row)
        )
        await self.app.on_event(kind(None, x, y, 0, 0, button, False, False, False))

    def click(self, cell, button=1):
        self.mouse(events.MouseDown, cell, button)
        self.mouse(events.MouseUp, cell, button)


def _keep_notifications(app):
    """They last a few seconds, which a stall could use up before one is painted."""
    notify = app.notify
    app.notify = lambda message, **options: notify(message, **options | {"timeout": 3600})


@asynccontextmanager
async def terminal(link, folder, aim, size=(80, 24), **settings):
    plan = Plan(aim, Address.parse(link), settings)
    memory = Memory(plan.address.url, folder / "player.json")
    async with connect(link, name="Ottie", token=memory.recall().token) as client:
        with memory.changing() as remembered:
            remembered.token = client.token
        await enter(client, plan, memory)
        app = app_for(client, plan, memory)
        _keep_notifications(app)
        async with app.run_test(size=size, notifications=True):
            screen = Terminal(app)
            await screen.shows("Quit")
            yield screen


async def win_by_deduction(client):
    """Clear a no-guess board with the solver on this side, so that the server sees no hint."""
    room = client.view.room
    board = Board(room.width, room.height, room.mines)
    while client.view.me.status == "playing":
        hint = hints.hint(board, bytes(client.view.me.cells), safe_start=True)
        await (client.flag if hint.risk == 1 else client.reveal)(hint.cell)
