import pytest
from playwright.async_api import expect

from minerace.rules.formats.replays.headers import certain_format
from tests.client.web.playing import button, heading
from tests.client.web.pure import evaluate
from tests.support.races import LAYOUT
from tests.support.replay_files import FOLDER, won_evf

in_a_browser = pytest.mark.asyncio(loop_scope="session")

DROP = """([bytes, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const drag = type => new DragEvent(type, {dataTransfer, bubbles: true, cancelable: true});
    return ["dragover", "drop"].every(type => !document.querySelector("main").dispatchEvent(drag(type)));
}"""


def test_the_page_and_the_server_call_the_same_files_replays():
    files = [won_evf(), LAYOUT.encode("utf-16-be"), *(path.read_bytes() for path in FOLDER.glob("*"))]
    inputs = [list(file[:2000]) for file in files]
    found = evaluate("parts/replays/formats.js", "bytes => it.replayFormat(Uint8Array.from(bytes))", inputs)
    assert (found, found[:2]) == (list(map(certain_format, files)), ["EVF", None])


@in_a_browser
async def test_a_dropped_file_is_refused_in_words_or_opens_with_a_ghost_to_race(visit):
    visit.expect_errors("400")
    page = await visit("help")
    await expect(page.locator("main h1")).to_be_visible()
    assert await page.evaluate(DROP, [list(won_evf()[:-20]), "<b>cut</b>.evf"])
    await expect(page.locator("dialog")).to_contain_text(
        "<b>cut</b>.evfThis EVF replay cannot be read: it is cut"
    )
    async with page.expect_file_chooser() as choosing:
        await button(page, "Choose another file").click()
    await (await choosing.value).set_files(
        {"name": "a", "mimeType": "text/plain", "buffer": won_evf("<i>Ottie</i>")}
    )
    await expect(heading(page, "<i>Ottie</i> cleared it in 1.50 s")).to_be_visible()
    await expect(page.locator(".replay-heading")).to_contain_text("Imported from EVF")
    await expect(page.locator(".replay-side")).to_contain_text("Cleared the board")
    await button(page, "Race the ghost").click()
    await page.wait_for_url("**/r/*")
    await expect(page.locator("main")).to_contain_text("<i>Ottie</i>")


@in_a_browser
async def test_the_layout_picker_offers_to_open_a_replay(visit):
    page = await visit("solo")
    await button(page, "Custom board or seed").click()
    await page.get_by_text("Play a given layout").click()
    await page.get_by_label("Layout file").set_input_files(
        {"name": "a", "mimeType": "text/plain", "buffer": won_evf()}
    )
    await expect(page.locator("dialog")).to_contain_text("That file is a replay (EVF), not a layout.")
    await button(page, "Open the replay").click()
    await expect(heading(page, "Otter cleared it in 1.50 s")).to_be_visible()
