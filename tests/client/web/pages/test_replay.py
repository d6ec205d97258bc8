import asyncio
import subprocess
import sys

import pytest
from playwright.async_api import expect

from tests.client.web import venue
from tests.client.web.playing import button, click_all, heading
from tests.client.web.venue import check_look, let_pass, overtaking_race, reveal
from tests.support.processes import minerace
from tests.support.races import LAYOUT, MINES, SAFE, race

pytestmark = pytest.mark.asyncio(loop_scope="session")
server, player = venue.server, venue.player

OPEN_CELLS = ".replay-main .cell:not([data-value='9'], [data-value='10'], [data-value='11'])"
OPENING = 12


def seconds(ms):
    return f"{ms // 10 / 100:.2f} s"


def commentary(page):
    return page.locator(".replay-commentary")


async def test_a_race_can_be_stepped_sought_and_played(visit, server, player):
    game = await overtaking_race(await player("Ottie"), await player("<b>Henry</b>" + "W" * 12))
    record = server.json(f"/api/games/{game}")
    winner = record["seats"][0]
    page = await visit(f"g/{game}")
    await expect(heading(page, "Ottie wins")).to_be_visible()
    await expect(page.locator(".replay-heading")).to_contain_text(
        f"cleared it in {seconds(winner['time_ms'])}."
    )
    await expect(page.locator(".replay-heading")).to_contain_text("Unranked: the board could be known")
    await expect(page.locator(OPEN_CELLS)).to_have_count(OPENING)
    await button(page, "Next move").click()
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(OPEN_CELLS)).to_have_count(OPENING + 2)
    await expect(page.locator(".replay-wall button:visible")).to_contain_text("<b>Henry</b>")
    await expect(page.locator(".replay-wall button:visible")).to_contain_text("Out")
    await page.keyboard.press("ArrowLeft")
    await expect(page.locator(OPEN_CELLS)).to_have_count(OPENING + 1)

    # The loser opened two cells, so the winner's third is the one that overtakes.
    overtaking_ms = winner["moves"][3][0]
    await button(page, seconds(overtaking_ms)).click()
    await expect(commentary(page)).to_contain_text("Move 4 of")
    await page.get_by_label("Time", exact=True).fill(str(winner["moves"][6][0]))
    await expect(page.locator(OPEN_CELLS)).to_have_count(OPENING + 6)
    await page.keyboard.press("+")
    await expect(page.get_by_label("Speed")).to_have_value("2")
    await page.keyboard.press("Space")
    await expect(page.locator(OPEN_CELLS)).to_have_count(OPENING + len(SAFE))

    bbbv, clicks, time_ms = record["bbbv"], winner["clicks"], winner["time_ms"]
    cells = await page.locator(".replay-results tbody tr").first.locator("td").all_inner_texts()
    assert cells[:2] == [seconds(time_ms), f"{bbbv}/{bbbv}"]
    assert float(cells[2]) == pytest.approx(bbbv * 1000 / time_ms, abs=0.0051)
    assert cells[3:] == [str(clicks), f"{bbbv / clicks:.0%}"]

    await page.locator(".replay-wall button:visible").click()
    await expect(page.get_by_text("Lost to a mistake")).to_be_visible()
    await expect(button(page, "Challenge a friend")).to_have_count(0)
    assert page.url.endswith(f"/g/{game}?seat=1")
    await check_look(page)


async def test_the_review_marks_each_move_and_points_at_the_safe_cell(visit, server, player):
    solo = await player("Ottie")
    await solo.ok("create", mode="solo", layout="S.....\n......\n*..*.*\n......\n.*..*.\n......")
    await reveal(solo, 0)
    await let_pass(solo, 5)
    await reveal(solo, 35, 12)
    game = solo.room["game"]
    review = server.json(f"/api/games/{game}/review")
    safe = review["moves"][-1]["safe"]
    visit.expect_errors("429")
    page = await visit(f"g/{game}")
    marked = page.locator('[data-overlay="safe"]')
    await expect(page.get_by_text(review["summary"])).to_be_visible()
    await expect(marked).to_have_attribute("data-cell", str(safe["cell"]))
    await expect(commentary(page)).to_contain_text(safe["reason"])
    await page.get_by_label("List the safe ones too").check()
    await expect(page.get_by_role("list", name="Moves").locator(".tag")).to_have_text(
        ["Safe", "Needless guess · 11% risk", "Provable mine · 100% risk"]
    )

    (pause,) = [pause for pause in review["pauses"] if pause["step"] == 1]
    await page.get_by_role("button", name="Before move 2").click()
    await expect(commentary(page)).to_contain_text(pause["safe"]["reason"])
    await expect(marked).to_have_attribute("data-cell", str(pause["safe"]["cell"]))

    refusal = {"error": "rate_limited", "message": "Too much."}
    await page.route("**/odds?*", lambda route: route.fulfill(status=429, json=refusal), times=1)
    await button(page, "Mine odds").click()
    await expect(page.get_by_text("The chance of a mine")).to_be_visible()
    await expect(page.locator('[data-cell="12"]')).to_have_attribute("data-text", "100")
    await expect(page.locator('[data-cell="35"]')).to_have_attribute("data-text", "11")
    await check_look(page)

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    async with page.expect_response("**/odds?*"):
        await button(page, "Next move").evaluate("next => (next.click(), next.click())")
    assert asked == [f"{server.url}/api/games/{game}/odds?seat=0&step=3"]


async def test_a_racer_who_hit_a_mine_shows_as_frozen_until_the_round_ends(visit, player):
    ottie = await player("Ottie")
    await race(ottie, on_mine="freeze")
    await let_pass(ottie, 2)
    await reveal(ottie, min(MINES))
    await let_pass(ottie, 2)
    await ottie.ok("end")
    page = await visit(f"g/{ottie.room['game']}")
    status = page.locator(".replay-main .lane-status")
    await expect(status).to_have_text("0%")
    await expect(page.locator('[data-value="11"]')).to_have_count(len(MINES) - 1)
    await button(page, "Previous move").click()
    await expect(status).to_have_text("0%")
    await button(page, "Next move").click()
    await expect(status).to_have_text("Frozen · 0%")
    await expect(page.locator('[data-value="11"]')).to_have_count(0)


async def test_undo_and_pause_play_back_on_the_largest_board(visit, player):
    solo = await player("Ottie")
    rows = ["S" + "." * 99, *["." * 100] * 97, "." * 98 + "**", "." * 98 + "*."]
    await solo.ok("create", mode="solo", layout="\n".join(rows))
    await reveal(solo, 0)
    await solo.ok("pause", on=True)
    await solo.ok("pause", on=False)
    await solo.move("undo")
    await reveal(solo, 0, 9999)
    page = await visit(f"g/{solo.room['game']}")
    await expect(page.get_by_text("Undo or hint used")).to_be_visible()
    await page.keyboard.press("End")
    await expect(page.locator(OPEN_CELLS)).to_have_count(9997)
    for words, opened in (("Reveal", 9996), ("Undo", 0), ("Resumed", 9996), ("Paused", 9996)):
        await page.keyboard.press("ArrowLeft")
        await expect(commentary(page)).to_contain_text(words)
        await expect(page.locator(OPEN_CELLS)).to_have_count(opened)
    await button(page, "Next move").evaluate("next => [1, 2, 3, 4].forEach(() => next.click())")
    await expect(page.locator('[data-cell="9999"]')).to_be_in_viewport()
    await page.goto(f"c/{solo.room['game']}")
    await expect(page.get_by_text("Assisted")).to_be_visible()


async def test_a_full_room_is_side_by_side_and_can_be_downloaded_and_checked(visit, server, player):
    host = await player("Ottie")
    await race(host, board="standard", start=False)
    for _ in range(31):
        await host.ok("add_bot", level=1)
    await host.ok("start")
    await host.phase("playing")
    await host.ok("end")
    game = host.room["game"]
    page = await visit(f"g/{game}?seat=31")
    await expect(page.locator(".replay-wall canvas")).to_have_count(32)
    for label, ending in (("EVF", ".evf?seat=31"), ("MBF", ".mbf"), ("(text)", ".txt")):
        async with page.expect_download() as started:
            await page.get_by_role("link", name=label).click()
        saved = await (await started.value).path()
        assert saved.read_bytes() == server.get(f"/api/games/{game}{ending}")[2]
    seed, commitment, command = await page.locator(".replay-proof code").all_inner_texts()
    assert (seed, commitment) == (host.room["seed"], host.room["commitment"])
    checked = subprocess.run([sys.executable, "-m", *command.split()], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    await check_look(page)


async def test_a_challenged_friend_races_the_run_and_then_sees_both_replays(visit, server, player):
    game = await overtaking_race(await player("Ottie"), await player("Henry"))
    page = await visit(f"g/{game}?seat=0")
    await button(page, "Challenge a friend").click()
    await page.goto(await page.get_by_label("Challenge link").input_value())
    await expect(page.locator("h1")).to_have_text("Can you beat Ottie?")
    await expect(page.get_by_text("6×6, 9 mines")).to_be_visible()
    await check_look(page)
    await button(page, "Accept the challenge").click()
    await expect(page.locator('.play .accepting [data-value="0"]').first).to_be_attached()
    await click_all(page, SAFE)
    await page.get_by_role("link", name="Compare replays").click()
    await expect(page.locator(".replay-wall button:visible")).to_contain_text("OttieRecording")
    await expect(page.locator(".replay-results tbody tr")).to_have_count(2)


async def test_the_board_can_be_played_again(visit, server, player):
    game = await overtaking_race(await player("Ottie"), await player("Henry"))
    page = await visit(f"g/{game}")
    await button(page, "Play this board").click()
    await expect(page.locator('.play .accepting [data-value="0"]').first).to_be_attached()
    await click_all(page, [min(MINES)])
    again = (await page.get_by_role("link", name="Replay", exact=True).get_attribute("href"))[2:].split("?")[
        0
    ]
    assert again != game
    assert server.get(f"/api/games/{again}.txt")[2].decode().split() == LAYOUT.split()


async def test_a_banned_player_is_not_linked_to(visit, server, player):
    ottie, henry = await player("Ottie"), await player("Henry")
    game = await overtaking_race(ottie, henry)
    banned = await asyncio.to_thread(minerace, "admin", "ban", henry.me["player"], *server.store_options)
    assert banned.returncode == 0, banned.stderr
    page = await visit(f"g/{game}")
    await expect(page.locator(".replay-results tbody tr")).to_have_count(2)
    await expect(page.locator(".replay-results").get_by_role("link")).to_have_text(["Ottie"])


async def test_wrong_links_say_what_is_wrong(visit, player):
    game = await overtaking_race(await player("Ottie"), await player("Henry"))
    visit.expect_errors("404")
    page = await visit(None)
    for path, words in {
        "g/NOSUCHGAME": "no such game",
        f"g/{game}?seat=7": "no such seat",
        f"c/{game}?seat=1": "Only a run that cleared its board",
        "p/NOBODY": "no such player",
        "screen/NOROOM": "code",
    }.items():
        await page.goto(path)
        await expect(page.get_by_role("alert")).to_contain_text(words)
