"""One Chromium serves every test here, so each file runs on the session's event loop."""

import pytest_asyncio
from playwright.async_api import async_playwright

from tests.client.web.harness import Visitors, launch


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with async_playwright() as playwright:
        chromium = await launch(playwright)
        yield chromium
        await chromium.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, server):
    """`await visit("solo")` is a new person's page. Any error in any page's console fails the test."""
    visitors = Visitors(browser, server.url)
    yield visitors
    problems = list(visitors.problems)
    await visitors.close()
    assert problems == []
