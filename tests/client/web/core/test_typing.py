"""Ordinary variations in what people type or save give the same result."""

import struct
import unicodedata

import pytest
from playwright.async_api import expect

from minerace_client import connect
from tests.client.web.harness import shown_briefly
from tests.client.web.playing import (
    LAYOUT,
    MINES,
    OPENED,
    button,
    cell,
    choose_custom,
    expect_board,
    expect_value,
    heading,
    lane,
    picture,
    submit_custom,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


def problem(page):
    return page.locator("dialog .problem:not(:empty)")


async def upload(page, content):
    await page.get_by_label("Layout file").set_input_files(
        {"name": "board", "mimeType": "text/plain", "buffer": content}
    )


async def open_file(page, content):
    await button(page, "Custom board or seed").click()
    await page.get_by_text("Play a given layout").click()
    await upload(page, content)
    await expect(page.get_by_label("Layout", exact=True)).not_to_have_value("")
    await button(page, "Play").click()


async def test_a_room_code_however_typed_or_a_whole_link_finds_the_room(visit, server):
    page = await visit()
    async with connect(server.url, name="Host") as host:
        invite = (await host.create("race", board="small")).invite
        bare = invite.replace("-", "")
        for typed in (
            f" {bare[:3]}-{bare[3:]} ".lower(),
            " ".join(bare.upper()),
            f"{server.url}/r/{invite}/?from=chat",
        ):
            await page.get_by_label("Room code or link").fill(typed)
            await button(page, "Join").click()
            await expect(lane(page, "You")).to_be_visible()
            await page.go_back()
        assert len(host.view.seats) == 2

    await page.get_by_label("Room code or link").fill("no/such?room")
    await button(page, "Join").click()
    await expect(heading(page, "Nothing to see here")).to_be_visible()


async def test_a_board_by_name_or_size_and_a_wrong_name_lists_the_right_ones(visit):
    page = await visit("solo")
    chosen = page.locator(".difficulties [aria-pressed=true]")
    for typed in ("30x16/99", "Expert", "30×16 99", " small ", "30 X 16, 99"):
        await choose_custom(page, board=typed)
        await expect(chosen).to_contain_text("Classic" if "30" in typed else typed.strip().title())

    await submit_custom(page, board="hard")
    await expect(problem(page)).to_contain_text("classic (30×16, 99 mines)")


async def test_too_many_mines_are_refused_with_the_limit_and_the_limit_itself_works(visit):
    page = await visit("solo")
    await button(page, "Custom board or seed").click()
    for label, value in {"Width": "6", "Height": "6", "Mines": "28"}.items():
        await page.get_by_label(label, exact=True).fill(value)
    await button(page, "Play").click()
    await expect(problem(page)).to_have_text("Mines must be from 1 to 27 on a 6×6 board, not 28.")

    await page.get_by_label("Mines", exact=True).fill("27")
    await button(page, "Play").click()
    await expect(page.get_by_role("gridcell")).to_have_count(36)
    await cell(page, 14).click()
    await expect(heading(page, "Cleared in")).to_be_visible()


async def test_a_no_guess_board_that_cannot_be_found_is_said_so_and_nothing_opens(visit):
    page = await visit("solo")
    await page.get_by_label("No guessing").check()
    await choose_custom(page, board="60x60/3400", seed="none for this")
    async with shown_briefly(page, ".toast", "allow guessing"):
        await cell(page, 0).click()
    await expect(page.locator(".play [data-value='9']:not(.pressed)")).to_have_count(3600)


async def test_a_seed_with_spaces_or_decomposed_accents_gives_the_same_board(visit):
    boards = []
    for seed in ("Grüße café", unicodedata.normalize("NFD", "  Grüße café ")):
        page = await visit("solo")
        await choose_custom(page, board="large", seed=seed)
        await expect(page.get_by_text("Known board: unranked")).to_be_visible()
        await cell(page, 136).click()
        await expect_value(page, 136, 0)
        boards.append(await picture(page))
    assert boards[0] == boards[1]


async def test_names_and_chat_stay_text_and_control_characters_are_refused(visit, server):
    page = await visit(None)
    async with connect(server.url, name="<img src=x>") as host:
        view = await host.create("race", board="small")
        await page.goto(f"r/{view.invite}")
        await expect(page.locator(".lane .name").first).to_have_text("<img src=x>")
        for name in ("[/b]", "=1+1", "李雷", "🦦", "<b>Zoe\u0308</b> "):
            await button(page, "Change your name").click()
            await page.get_by_label("Name", exact=True).fill(name)
            await page.keyboard.press("Enter")
            clean = unicodedata.normalize("NFC", name.strip())
            await expect(page.locator(".lane.mine .name")).to_have_text(clean)

        await host.chat("<script>alert(1)</script>")
        await expect(page.get_by_role("log")).to_have_text("<img src=x> <script>alert(1)</script>")
        await button(page, "Change your name").click()
        await page.get_by_label("Name", exact=True).fill("\x1b[31mred")
        await page.keyboard.press("Enter")
        await expect(problem(page)).to_contain_text("control character")

        await page.goto("./")
        await expect(page.get_by_role("region", name="Live now")).to_contain_text("<img src=x>")


async def test_a_layout_file_in_any_usual_form_gives_the_same_board(visit):
    rows = LAYOUT.split()
    files = [
        ("\ufeffMy board\r\n\r\n" + "\r\n".join(rows).replace("*", "x")).encode(),
        "\n".join(map(",".join, rows)).encode("utf-16"),
        "\n".join(map(";".join, rows)).encode("utf-16-be"),
        "\n".join(map("\t".join, rows)).encode("utf-16-le"),
        ("Grüße\n" + "\n\n".join(map(" ".join, rows))).encode("cp1252"),
        struct.pack(">BBH", 6, 5, len(MINES)) + b"".join(bytes((mine % 6, mine // 6)) for mine in MINES),
    ]
    page = await visit("solo")
    for content in files:
        await open_file(page, content)
        await expect_board(page, " ".join(["######"] * 5))
        await cell(page, 0).click()
        await expect_board(page, OPENED)

    await open_file(page, LAYOUT.replace("*..*..", "*..*.").encode())
    await expect(problem(page)).to_contain_text("Row 3 of the layout is 5 wide")
    await upload(page, b"\x89PNG\r\n\x1a\n\0\0\0\r")
    await expect(problem(page).first).to_have_text("That file is neither text nor a whole MBF.")


async def test_the_largest_layout_as_quoted_csv_still_fits_in_a_message(visit):
    rows = [["*" if (x, y) == (99, 99) else "." for x in range(100)] for y in range(100)]
    page = await visit("solo")
    await open_file(page, "\r\n".join(",".join(f'"{mark}"' for mark in row) for row in rows).encode())
    await expect(page.locator(".play .cell")).to_have_count(10_000)
