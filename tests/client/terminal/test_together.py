from types import SimpleNamespace

import pytest

from minerace_client import COVERED, FLAG, Seat, connect
from minerace_client.terminal.hand import SUNK, Hand
from minerace_client.terminal.surprises import Surprises
from minerace_client.terminal.together.badges import badges_of
from tests.client.terminal.seated import terminal
from tests.client.walled import BEYOND_THE_WALL, LAYOUT, MINE, clear, finished, playing


async def said(client, text):
    view = await client.until(lambda view: view.chat and view.chat[-1].text == text)
    return view.chat[-1]


async def test_joining_a_running_board_to_point_freeze_and_share_the_result(server, tmp_path):
    async with connect(server.url, name="[b]Henry") as henry:
        view = await henry.create("coop", layout=LAYOUT, countdown_ms=0)
        await henry.start()
        await henry.until(playing)
        await henry.reveal(BEYOND_THE_WALL[0])
        async with terminal(henry.address.room_link(view.invite), tmp_path, "join") as screen:
            await screen.shows("Co-op", "Everyone", " 2B", "B ⌂ [b]Henry", "1 cell", "P points")
            screen.board.select(MINE)
            screen.press("space")
            await screen.shows("Mine! Frozen", "frozen")
            assert henry.view.me.status == "playing"
            screen.press("down", "p")
            async for update in henry.updates():
                if points := [event for event in update.events if event["e"] == "point"]:
                    break
            assert points[0]["cell"] == MINE + view.room.width
            await clear(henry)
            await screen.shows("Cleared together in", "Your share: 0 cells, 0%.", "4 cells 100%")


async def test_a_point_out_of_sight_says_where_it_is_and_one_key_goes_there(server, tmp_path):
    options = {"board": "100x100/900", "seed": "far", "no_guess": False, "countdown_ms": 0}
    async with (
        terminal(server.url, tmp_path, "coop", **options) as screen,
        connect(server.url, name="Henry") as henry,
    ):
        await henry.join(screen.client.view.invite)
        screen.press("n")
        await henry.until(playing)
        await screen.shows("P points")
        screen.press("home", "pageup")
        corner = henry.view.me.cells.rindex(COVERED)
        await henry.flag(corner)
        await screen.shows("0 cells ↘")
        await henry.point(corner)
        await screen.shows(f"Henry points at row {corner // 100 + 1}, column {corner % 100 + 1} ↘")
        screen.press("g")
        await screen.shows("⚑«")
        assert screen.board.cursor == corner


async def test_a_host_makes_teams_which_talk_apart_and_play_a_series(server, tmp_path):
    options = {"layout": LAYOUT, "countdown_ms": 0, "series": {"kind": "wins", "target": 2}}
    async with (
        terminal(server.url, tmp_path, "host", **options) as screen,
        connect(server.url, name="Henry") as henry,
        connect(server.url, name="Vole") as vole,
    ):
        for guest in (henry, vole):
            await guest.join(screen.client.view.invite)
        screen.press("s")
        await screen.choose("Teams", "2 teams")
        await screen.shows("Teams                  2 teams")
        assert "Head starts" not in screen.text()
        screen.press("escape")
        await screen.shows("Team race", "You’re in Team A")
        screen.press("m")
        await screen.choose("Vole", "Change team", "Team B", "Henry", "Change team", "Team A")
        await screen.shows("Henry · Team A", "Vole · Team B", "Shuffle teams")
        await screen.client.start(layout=LAYOUT)
        await screen.shows("T tells your team")
        for key, prompt, text in (("t", "Tell your team", "left"), ("a", "Tell everyone", "luck")):
            screen.press(key)
            await screen.shows(prompt)
            screen.press(*text, "enter")
            assert (await said(henry, text)).team == (key == "t")
            await screen.shows(f"Ottie {text}")
        await said(vole, "luck")
        assert len(vole.view.chat) == 1
        await screen.shows("[team] Ottie left")

        async with terminal(henry.address.room_link(henry.view.room.id), tmp_path / "tv", "watch") as watcher:
            await vole.reveal(BEYOND_THE_WALL[0])
            await watcher.shows("─ Team A ─", "─ Team B ─", " 2V")
        assert " 2V" not in screen.text()
        await clear(henry)
        await screen.client.end()
        await screen.client.until(finished)
        await screen.shows("Your team wins.", "v Rounds")
        screen.press("v")
        await screen.shows("1 Team A    1  1st", "2 Team B    0  2nd")
        screen.press("escape")
        await screen.shows("Your team wins.")
        screen.press("m")
        await screen.choose("Vole", "Change team", "Team A", "Shuffle teams", "Shuffle")
        view = await vole.until(lambda view: not view.room.series["played"])
        assert sorted(seat.team for seat in view.seats.values()) in ([0, 0, 1], [0, 1, 1])


@pytest.mark.parametrize("names", [["Ada"] * 48, ["שרה", "森", "7up", "ßen", "🙂", "Яна"]])
def test_everyone_on_a_board_has_a_letter_of_their_own(names):
    badges = badges_of([Seat(seat=2 * number, name=name) for number, name in enumerate(names)]).values()
    assert len({it.letter for it in badges}) == len(names)
    assert all(it.letter.isupper() or it.letter.islower() for it in badges)
    assert len({it.colour for it in badges}) == min(len(names), 16)


async def test_a_chord_builds_on_a_flag_that_a_teammate_was_just_quicker_to_put(server, monkeypatch):
    monkeypatch.setattr("minerace_client.terminal.hand.time", SimpleNamespace(monotonic=lambda: 1.0))
    async with connect(server.url) as ottie, connect(server.url) as henry:
        view = await ottie.create("coop", layout="S.*.\n....\n....\n*..*", countdown_ms=0)
        await henry.join(view.invite)
        await ottie.start()
        await henry.until(playing)
        await ottie.until(playing)
        hand = Hand(ottie, lambda: None, pytest.fail)
        hand.look()
        await henry.flag(2)
        await ottie.until(lambda view: view.me.cells[2] == FLAG)
        hand.chord(5)
        assert SUNK not in hand.cells()
        hand.toggle_flag(2)
        hand.chord(5)
        assert (hand.cells()[2], hand.cells()[6]) == (FLAG, SUNK)
        await henry.until(lambda view: view.me.cells[6] == 1)


def test_a_press_is_overtaken_only_by_what_a_teammate_changed_too_lately_to_see():
    surprises = Surprises(lambda cell: [cell - 1, cell + 1])
    surprises.see(bytes([COVERED] * 4), 0)
    surprises.expect(bytes([FLAG, COVERED, COVERED, COVERED]))
    surprises.see(bytes([FLAG, FLAG, 1, COVERED]), 10)
    assert [surprises.overtook(cell, 10.1) for cell in range(4)] == [False, True, True, False]
    assert surprises.overtook(2, pressed_at=8)
    assert not surprises.overtook(2, pressed_at=10.5)
    surprises.expect(bytes([SUNK, *[COVERED] * 4]))
    surprises.see(bytes([0, 0, 1, COVERED, 1]), 20)
    assert [surprises.overtook(cell, 20.1) for cell in range(5)] == [False] * 4 + [True]
