"""Steps in a Selenium browser. They run in a thread, so that a test's other players carry on meanwhile."""

import asyncio

from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_S = 30

_CELL_COLOUR = """
    const canvas = document.querySelector('.play canvas');
    const [size, number] = [canvas.width / 6, arguments[0]];
    const [x, y] = [(number % 6 + 0.2) * size, (Math.floor(number / 6) + 0.2) * size];
    return [...canvas.getContext('2d').getImageData(x, y, 1, 1).data].slice(0, 3);
"""


class Tab:
    def __init__(self, driver):
        self.driver = driver

    async def open(self, url):
        await asyncio.to_thread(self.driver.get, url)

    async def find(self, selector, text=""):
        """Wait for a visible element that holds the text."""
        return await self._until(lambda: self._shown(selector, text), f"{selector} {text}")

    async def click(self, selector, text=""):
        def try_to_click():
            if element := self._shown(selector, text):
                element.click()
            return element

        await self._until(try_to_click, f"{selector} {text}")

    async def reveal(self, number):
        await self.click(f'.play .accepting [data-cell="{number}"]')

    async def expect_value(self, number, value):
        await self.find(f'[data-cell="{number}"][data-value="{value}"]')

    async def expect_colour(self, number, *colours):
        """A cell of a board six wide is painted in one of these."""
        await self._until(lambda: self.driver.execute_script(_CELL_COLOUR, number) in colours, colours)

    def _shown(self, selector, text):
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return next(
            (it for it in found if it.is_displayed() and text in it.get_property("textContent")), None
        )

    async def _until(self, check, what):
        wait = WebDriverWait(self.driver, PATIENCE_S, 0.05, [StaleElementReferenceException])
        try:
            return await asyncio.to_thread(wait.until, lambda _: check(), f"waiting for {what}")
        except Exception as error:
            error.add_note(self.driver.find_element(By.TAG_NAME, "body").text)
            raise
