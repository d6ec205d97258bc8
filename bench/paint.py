"""How fast Chromium draws: two floods, reveals on a slow line, and a watcher's page full of boards.

Run `python -m bench.paint`.
"""

import asyncio
import contextlib
import itertools
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from playwright.async_api import CDPSession, async_playwright, expect

from minerace.rules.board import PRESETS, Board
from minerace.rules.formats.text import format_layout
from minerace.rules.layout import MINE, Layout
from minerace_client import Client, connect
from tests.client.web.harness import Visitors, launch
from tests.client.web.playing import cell, choose_custom, expect_value
from tests.support.processes import Server
from tests.support.proxy import Proxy

WINDOW = {"viewport": {"width": 1920, "height": 1080}, "reduced_motion": "no-preference"}
RUNS = 9
RACERS = 32
DELAY_MS = 150
REVEALS = 100
MOVES_PER_SECOND = 200
WATCH_SECONDS = 10
MEASURES = {
    "work": "script, style, layout and paint",
    "shown": "from message to screen",
    "cpu": "CPU of the page's thread, click included",
}

# The first listener runs before the page's own handler, and the second after it. A message posted from
# an animation frame is delivered once that frame's style, layout and paint are done. Chromium reports
# when text reaches the screen, but not a canvas, so a full stop is added to the same frame.
TIME_THE_FLOOD = """
const Native = WebSocket;
let report;
window.flood = new Promise(resolve => { report = resolve });
window.WebSocket = class extends Native {
  constructor(...options) {
    super(...options);
    this.addEventListener('message', () => { window.arrived = performance.now() });
    queueMicrotask(() => this.addEventListener('message', ({data}) => {
      if (data.byteLength < 1200 || !window.measuring) return;
      const began = arrived, script = performance.now() - began;
      const shown = new Promise(resolve => new PerformanceObserver(
        list => resolve(list.getEntries()[0].renderTime - began)).observe({type: 'element'}));
      const marker = Object.assign(document.createElement('p'), {textContent: '.', elementTiming: 'flood'});
      document.querySelector('#toasts').append(marker);
      requestAnimationFrame(() => {
        const frame = performance.now(), channel = new MessageChannel();
        channel.port1.onmessage = async () => {
          report({work: script + performance.now() - frame, shown: await shown});
        };
        channel.port2.postMessage(null);
      });
    }));
  }
};
"""

# From the release of the button to the frame in which a cell has changed. The full stop goes in that cell:
# anywhere else it would make Chromium composite all that lies between it and the board.
TIME_A_REVEAL = """() => {
  let began;
  addEventListener('mouseup', event => { began = event.timeStamp }, {capture: true, once: true});
  window.reveal = new Promise(resolve => new MutationObserver(([{target}], cells) => {
    cells.disconnect();
    new PerformanceObserver((list, paints) => {
      paints.disconnect();
      marker.remove();
      resolve(list.getEntries()[0].renderTime - began);
    }).observe({type: 'element'});
    const marker = Object.assign(document.createElement('p'), {textContent: '.', elementTiming: 'reveal'});
    target.append(marker);
  }).observe(document.querySelector('.play .grid'), {subtree: true, attributeFilter: ['data-value']}));
}"""

COUNT_FRAMES = """seconds => new Promise(resolve => {
  const times = [];
  requestAnimationFrame(function frame(now) {
    times.push(now);
    if (now - times[0] < seconds * 1000) requestAnimationFrame(frame);
    else resolve(times);
  });
})"""


def scattered(board: Board, start: int) -> Layout:
    """Mines anywhere but near `start`, the same in every run."""
    free = sorted(set(range(board.cells)) - {start, *board.neighbours(start)})
    return Layout(board.width, board.height, random.Random(1).sample(free, board.mines), start)


async def cpu_ms(devtools: CDPSession) -> float:
    metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
    return next(float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration") * 1000


async def flood(visit: Visitors, board: Board) -> None:
    """One click opens nearly all of a sparse board: a harder case than any flood among 99 mines."""
    start = board.height // 2 * board.width + board.width // 2
    layout = scattered(board, start)
    page = await visit(None, **WINDOW)
    await page.add_init_script(TIME_THE_FLOOD)
    await page.goto("solo")
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    results = []
    for _ in range(RUNS):
        await choose_custom(page, layout=format_layout(layout))
        await page.reload()
        await cell(page, start).hover()
        await page.evaluate("window.measuring = true")
        await page.mouse.down()
        await page.wait_for_timeout(500)
        before = await cpu_ms(devtools)
        await page.mouse.up()
        result = await page.evaluate("flood")
        results.append(result | {"cpu": await cpu_ms(devtools) - before})
    await expect_value(page, start, 0)
    opened = await page.locator('.cell:not([data-value="9"])').count()
    print(f"{board.width}×{board.height}, {opened} cells opened, {RUNS} runs")
    for key, name in MEASURES.items():
        times = [result[key] for result in results]
        print(f"  {name}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")
    await page.close()


async def slow_line(visit: Visitors, server: Server, instant: bool) -> None:
    """Reveal the safe cells of a classic board one after another, floods among them."""
    layout = scattered(PRESETS["classic"], 255)
    safe = [number for number, value in enumerate(layout.numbers) if value != MINE]
    times: list[float] = []
    async with Proxy(server.port, round_trip_ms=DELAY_MS) as proxy:
        page = await visit("solo", url=proxy.url, **WINDOW)
        await page.get_by_label("Instant practice").check()
        await page.get_by_label("Instant practice").set_checked(instant)
        await choose_custom(page, layout=format_layout(layout))
        await cell(page, 255).click(delay=600)
        await expect_value(page, 255, 0)
        for number in random.Random(3).sample(safe, len(safe)):
            if len(times) < REVEALS and await cell(page, number).get_attribute("data-value") == "9":
                await page.evaluate(TIME_A_REVEAL)
                await cell(page, number).click(delay=50)
                times.append(await page.evaluate("reveal"))
        await page.close()
    print(
        f"{len(times)} reveals at {DELAY_MS} ms of delay, {'instant' if instant else 'waiting for the server'}"
    )
    slowest = statistics.quantiles(times, n=20)[-1]
    print(
        f"  from click to screen: median {statistics.median(times):.0f} ms, 95th percentile {slowest:.0f} ms"
    )


async def watch(visit: Visitors, server: Server) -> None:
    layout = scattered(PRESETS["classic"], 255)
    async with contextlib.AsyncExitStack() as stack:
        racers = [await stack.enter_async_context(connect(server.url, bot=True)) for _ in range(RACERS)]
        view = await racers[0].create("race", layout=format_layout(layout), countdown_ms=0)
        assert view.invite
        for racer in racers[1:]:
            await racer.join(view.invite)
        await racers[0].start()
        page = await visit(f"r/{view.room.id}", **WINDOW)
        await expect(page.locator(".gallery-tile")).to_have_count(RACERS)
        await page.wait_for_timeout(500)
        frames, rate = await asyncio.gather(page.evaluate(COUNT_FRAMES, WATCH_SECONDS), race(racers, layout))
    gaps = [later - earlier for earlier, later in itertools.pairwise(frames)]
    print(f"{RACERS} classic boards at {rate:.0f} moves/s, for {WATCH_SECONDS} s")
    print(f"  {1000 / statistics.mean(gaps):.1f} frames/s, longest frame {max(gaps):.0f} ms")


async def race(racers: list[Client], layout: Layout) -> float:
    """Each racer in turn opens a safe cell that is still covered. Returns the moves made a second."""
    chance = random.Random(2)
    safe = [number for number, value in enumerate(layout.numbers) if value != MINE]
    began = time.monotonic()
    answers = []
    for move in range(MOVES_PER_SECOND * WATCH_SECONDS):
        await asyncio.sleep(began + move / MOVES_PER_SECOND - time.monotonic())
        racer = racers[move % RACERS]
        assert racer.view.me and racer.view.me.cells
        cells = racer.view.me.cells
        answers.append(racer.reveal(chance.choice([number for number in safe if cells[number] == 9])))
    await asyncio.gather(*answers)
    return len(answers) / (time.monotonic() - began)


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        async with async_playwright() as playwright:
            browser = await launch(playwright)
            print(f"Chromium {browser.version}")
            visit = Visitors(browser, server.url)
            await flood(visit, Board(30, 16, 20))
            await flood(visit, Board(100, 100, 300))
            for instant in (True, False):
                await slow_line(visit, server, instant)
            await watch(visit, server)
            print(f"Load over the last minute: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")
            assert not visit.problems, visit.problems


if __name__ == "__main__":
    asyncio.run(main())
