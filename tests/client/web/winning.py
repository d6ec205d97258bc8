"""Clears a no-guess board in a page from what the page shows, for tests that need a secret board."""

from playwright.async_api import expect

from minerace.rules.board import Board
from minerace.solver.hints import hint
from tests.client.web.playing import cell, picture, pressed


async def win(page, mines):
    await expect(page.locator('.play [data-value="0"]').first).to_be_attached()
    while True:
        rows = (await picture(page)).split()
        cells = bytes(".12345678#F".index(mark) for mark in "".join(rows))
        if sum(value > 8 for value in cells) == mines:
            return
        found = hint(Board(len(rows[0]), len(rows), mines), cells, safe_start=True)
        assert found.risk in (0, 1), rows
        await cell(page, found.cell).press("f" if found.risk else "r")
        await expect(pressed(page)).to_have_count(0)
