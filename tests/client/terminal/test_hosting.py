import pytest
from textual.events import MouseDown, MouseUp

from minerace_client import COVERED, connect
from minerace_client.terminal.text import parse_delay
from tests.client.terminal.seated import terminal
from tests.client.walled import LAYOUT, MINE, clear, finished, playing
from tests.client.web.pure import evaluate


async def test_the_menus_run_a_room_and_give_way_to_a_round(server, tmp_path):
    async with (
        terminal(server.url, tmp_path, "host", board="small", countdown_ms=0) as screen,
        connect(server.url, name="[b]Henry") as henry,
        connect(server.url, name="Vole") as vole,
    ):
        for guest in (henry, vole):
            await guest.join(screen.client.view.invite)
        screen.press("s")
        await screen.choose("Series", "Points over 3", "Locked", "Board", "Another size")
        await screen.shows("Width x height")
        screen.press(*"9x9/99", "enter")
        await screen.shows("Settings", "Locked                 Yes")
        await screen.choose("Board", "Another size")
        await screen.shows("Width x height")
        screen.press(*"12x7/9", "enter")
        view = await henry.until(lambda view: view.room.width == 12)
        assert (view.room.locked, view.room.series["kind"], view.room.series["target"]) == (True, "points", 3)
        await screen.shows("Settings", "12×7, 9 mines")
        screen.press("escape")
        await screen.shows("m Racers")
        screen.press("m")
        await screen.choose("Vole", "Remove from", "Remove", "Add a computer", "3", "[b]Henry", "Make host")
        view = await henry.until(lambda view: view.room.host == view.me.seat)
        assert [it.level or it.name for it in view.seats.values()] == ["Ottie", "[b]Henry", 3]
        await screen.choose("Ottie")
        await screen.shows("Change your name")
        await henry.start()
        await screen.client.until(lambda view: view.room.phase == "playing")
        await screen.shows("⚑ 9", "m Racers")
        screen.board.select(screen.cells.index(COVERED))
        screen.press("f")
        await screen.shows("⚑ 8")


async def test_a_host_who_sits_out_runs_a_titled_series_with_head_starts(server, tmp_path):
    options = {"layout": LAYOUT, "countdown_ms": 0, "series": {"kind": "wins", "target": 2}}
    async with (
        terminal(server.url, tmp_path, "host", **options) as screen,
        connect(server.url, name="Henry") as henry,
        connect(server.url, name="Vole") as vole,
    ):
        for guest in (henry, vole):
            await guest.join(screen.client.view.invite)
        screen.press("s")
        await screen.choose("Title")
        await screen.shows("90 days")
        screen.press(*"[b]Cup", "enter")
        await screen.choose("After the first", "2 minutes", "Next round", "In a series, after 2 minutes")
        await screen.shows("Title                  [b]Cup", "In a series, after 2 minutes", "Esc closes")
        screen.press("escape")
        await screen.shows("[b]Cup · 5×4", "Lasting invite", "N starts the race")
        screen.press("m")
        await screen.choose("Ottie", "Sit out", "Vole", "Set a wait")
        await screen.shows("Seconds that Vole waits")
        screen.press(*"soon", "enter")
        await screen.shows("Give a number of seconds", "Seconds that Vole waits")
        screen.app.clear_notifications()
        screen.press(*"1:30", "enter")
        await screen.shows("Vole · waits 90 s")
        screen.press("escape")
        await screen.shows("Vole      +90s", "sits out")

        await screen.client.start(layout=LAYOUT)
        await henry.until(playing)
        await clear(henry)
        await screen.shows("You are sitting out. The round ends in ", "waits")
        await screen.client.end()
        await screen.shows("Next round in ", "X holds it", "v Rounds", "q Quit")
        screen.press("x")
        await screen.shows("on hold")
        screen.press("v")
        link = screen.client.address.series_link(henry.view.room.series["id"])
        await screen.shows(
            "[b]Cup · First to 2 wins · 1 played", "1 Henry    1  1st", "2 Vole     0  2nd +90s", link
        )
        screen.press("escape")

        await screen.client.start(layout=LAYOUT)
        await henry.until(playing)
        await clear(henry)
        await screen.client.end()
        await screen.shows("Henry wins the series. Last round", f"Results: {link}")


@pytest.mark.parametrize("sits_out", [False, True])
async def test_a_question_about_ending_one_round_cannot_end_the_next(server, tmp_path, sits_out):
    async with (
        terminal(server.url, tmp_path, "host", layout=LAYOUT, countdown_ms=0) as screen,
        connect(server.url) as guest,
    ):
        host = screen.client
        await guest.join(host.view.invite)
        await host.sit_out(sits_out)
        await host.start(layout=LAYOUT)
        await screen.shows("e End")
        screen.press("e")
        await screen.shows("End the round for everyone?")
        await host.end()
        await host.start(layout=LAYOUT)
        await host.until(playing)
        if sits_out:
            await screen.choose("End the round")
        else:  # It gives way to the board.
            screen.app.redraw()
            assert len(screen.app.screen_stack) == 1
        screen.press("t")
        await screen.shows("Say")
        screen.press(*"hi", "enter")
        await host.until(lambda view: view.chat)
        assert (host.view.room.round, host.view.room.phase) == (2, "playing")


async def test_on_a_shared_board_the_menus_say_what_a_mine_and_leaving_do_there(server, tmp_path):
    async with terminal(server.url, tmp_path, "coop", layout=LAYOUT, on_mine="out") as screen:
        screen.press("s")
        await screen.shows("Ends the board for all on it")
        screen.press("escape")
        await screen.shows("m Racers")
        screen.press("m")
        await screen.choose("Ottie", "Leave the room")
        await screen.shows("The board plays on")


async def test_a_delayed_racer_sees_their_wait_and_no_early_press_counts(server, tmp_path):
    async with connect(server.url) as host:
        view = await host.create("race", layout=LAYOUT, countdown_ms=0)
        async with terminal(host.address.room_link(view.invite), tmp_path, "join") as screen:
            await host.handicap(screen.client.view.me.seat, 60_000)
            await host.start(layout=LAYOUT)
            await screen.shows("Your board opens in ", "60 s after the start", "+60s")
            screen.mouse(MouseDown, MINE)
            await host.end()
            await host.handicap(screen.client.view.me.seat, 50)
            await host.start(layout=LAYOUT)
            await screen.shows("2  ·  ·")
            screen.mouse(MouseUp, MINE)
            screen.click(MINE, button=3)
            await screen.shows("⚑ 3")
            await clear(screen.client)
            await host.end()
            await screen.client.until(finished)
            await screen.shows("You win")


def test_both_clients_read_a_delay_as_people_type_it():
    typed = {"5": 5000, " 2,5 ": 2500, "+5 S": 5000, "1:30": 90_000, "": 0, "\uff15": 5000, ".5 seconds": 500}
    typed |= dict.fromkeys(["-1", "soon", "1e3", "5 5", "1:", "inf"])
    assert [parse_delay(text) for text in typed] == list(typed.values())
    assert evaluate("parts/event/delays.js", "it.parseDelay", list(typed)) == list(typed.values())
