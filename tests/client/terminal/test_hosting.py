from minerace_client import COVERED, connect
from tests.client.terminal.seated import terminal


async def test_the_menus_run_a_room_and_give_way_to_a_round(server, tmp_path):
    async with (
        terminal(server.url, tmp_path, "host", board="small", countdown_ms=0) as screen,
        connect(server.url, name="[b]Heron") as heron,
        connect(server.url, name="Vole") as vole,
    ):
        for guest in (heron, vole):
            await guest.join(screen.client.view.invite)
        screen.press("s")
        await screen.choose("Series", "Points over 3", "Locked", "Board", "Another size")
        await screen.shows("Width x height")
        screen.press(*"9x9/99", "enter")
        await screen.shows("Settings", "Locked                 Yes")
        await screen.choose("Board", "Another size")
        await screen.shows("Width x height")
        screen.press(*"12x7/9", "enter")
        view = await heron.until(lambda view: view.room.width == 12)
        assert (view.room.locked, view.room.series["kind"], view.room.series["target"]) == (True, "points", 3)
        await screen.shows("Settings", "12×7, 9 mines")
        screen.press("escape")
        await screen.shows("m Racers")
        screen.press("m")
        await screen.choose("Vole", "Remove from", "Remove", "Add a computer", "3", "[b]Heron", "Make host")
        view = await heron.until(lambda view: view.room.host == view.me.seat)
        assert [it.level or it.name for it in view.seats.values()] == ["Otter", "[b]Heron", 3]
        await screen.choose("Otter")
        await screen.shows("Change your name")
        await heron.start()
        await screen.client.until(lambda view: view.room.phase == "playing")
        await screen.shows("⚑ 9", "m Racers")
        screen.board.select(screen.cells.index(COVERED))
        screen.press("f")
        await screen.shows("⚑ 8")
