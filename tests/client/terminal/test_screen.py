import signal

import msgpack
import pytest
from textual.events import MouseDown, MouseMove, MouseUp

from minerace.rules import seeds
from minerace.rules.board import PRESETS
from minerace_client import COVERED, FLAG, Address, connect
from minerace_client.terminal.memory import Memory
from minerace_client.terminal.plan import Plan, enter
from tests.client.relay import relay_to
from tests.client.terminal.seated import terminal, win_by_deduction
from tests.client.walled import BEYOND_THE_WALL, LAYOUT, MINE, START, clear, clicks_in, finished, playing

LEFT, MIDDLE, RIGHT = 1, 2, 3


async def test_a_solo_game_by_keyboard(server, tmp_path):
    async with terminal(server.url, tmp_path, "solo", layout=LAYOUT) as screen:
        await screen.shows("Solo · 5×4, 4 mines · known board", "[·] ·  ·  ·  ·")
        screen.press("space", "end", "left", "r")
        await screen.shows("That was a mine.", "2  ✹  ·")
        screen.press("u")
        await screen.shows("2 [·] ·")
        screen.press("f", "p")
        await screen.shows("Paused")
        assert "2" not in screen.text().splitlines()[screen.board.content_region.y]
        screen.press("p")
        await screen.shows("2 [⚑] ·", "⚑ 3")
        screen.press("i")
        hint = await screen.client.hint()
        await screen.shows(hint.reason[:30])
        screen.press("pageup", "end", "enter", "j", "r", "down", "r", "pagedown", "r")
        await screen.shows("Unranked:", "Replay: http")
        screen.press("g")
        await screen.shows("[·] ·  ·  ·  ·", "⚑ 4")


async def test_the_mouse_opens_on_release_and_chords_once(server, tmp_path):
    async with terminal(server.url, tmp_path, "solo", layout=LAYOUT) as screen:
        await screen.shows("[·]")
        screen.mouse(MouseDown, MINE)
        screen.mouse(MouseMove, START)
        screen.mouse(MouseUp, START)
        await screen.shows("2  ·  ·")
        screen.mouse(MouseDown, MINE)
        screen.mouse(MouseUp, -20)  # Above the board, which calls the click off.
        screen.click(MINE, RIGHT)
        screen.click(2, MIDDLE)
        screen.click(2)
        for released in [(LEFT, RIGHT), (RIGHT, LEFT)]:
            screen.mouse(MouseDown, 7, LEFT)
            screen.mouse(MouseDown, 7, RIGHT)
            for button in released:
                screen.mouse(MouseUp, 7, button)
        for cell in BEYOND_THE_WALL:
            screen.click(cell)
        game = await screen.client.api.game((await screen.client.until(finished)).room.game)
    chords = [("chord", cell) for cell in (2, 2, 7, 7)]
    assert clicks_in(game)[:-4] == [("reveal", START), ("flag", MINE), *chords]


async def test_a_flag_shows_before_its_answer_and_a_refused_one_rolls_back(quiet_server, tmp_path):
    async with terminal(quiet_server.url, tmp_path, "solo", layout=LAYOUT, listed=False) as screen:
        await screen.shows("[·]")
        quiet_server.signal(signal.SIGSTOP)
        try:
            screen.press(*["f", "right"] * 5)
            await screen.shows("⚑  ⚑  ⚑  ⚑ [⚑]")
        finally:
            quiet_server.signal(signal.SIGCONT)
        await screen.shows("⚑  ⚑  ⚑  ⚑ [·]", "already as many")


async def test_each_difficulty_keeps_its_board_and_a_new_board_asks_first(server, tmp_path):
    async with terminal(server.url, tmp_path, "solo", board="30x16/99") as screen:
        await screen.shows("⚑ 99")
        screen.press("f", "d")
        await screen.shows("Which board?", "beginner 8×8, 10 mines")
        screen.press("home", "enter")
        await screen.shows("Solo · beginner")
    async with terminal(server.url, tmp_path, "solo") as screen:
        await screen.shows("Solo · beginner")
    async with terminal(server.url, tmp_path, "solo", board="30x16/99") as screen:
        await screen.shows("⚑ 98")
        screen.press("f2")
        await screen.shows("Give up this board?")
        assert FLAG in screen.cells
        screen.press("enter")
        await screen.shows("⚑ 99")


async def test_asking_for_privacy_never_returns_a_public_board(server, tmp_path):
    memory, address = Memory(server.url, tmp_path / "player.json"), Address.parse(server.url)
    rooms = []
    async with connect(server.url) as client:
        for settings in ({}, {"listed": False}, {"spectators": "off"}, {}):
            await enter(client, Plan("solo", address, settings), memory)
            rooms.append(client.view.room)
    assert (rooms[1].listed, rooms[2].spectators, rooms[3].id) == (False, "off", rooms[0].id)


async def test_only_an_unassisted_win_is_a_best_time(server, tmp_path):
    memory = Memory(server.url, tmp_path / "player.json")
    async with terminal(server.url, tmp_path, "solo", board="8x8/10", no_guess=True) as screen:
        await screen.client.hint()
        await win_by_deduction(screen.client)
        await screen.shows("Unranked:")
        assert memory.recall().best_ms == {}
        await screen.client.start()
        await win_by_deduction(screen.client)
        await screen.shows("A new best time!")
        assert memory.recall().best_ms == {"8x8/10 no-guess": screen.client.view.me.time_ms}


async def test_the_selection_scrolls_a_big_board_and_clicks_land_where_it_shows(server, tmp_path):
    async with terminal(server.url, tmp_path, "solo", board="100x100/999") as screen:
        await screen.shows("◂")
        screen.press("end", "pagedown", "f")
        await screen.shows("⚑◂")
        screen.click(9898, RIGHT)
        await screen.client.until(lambda view: view.me.cells.count(FLAG) == 2)
        assert [cell for cell, value in enumerate(screen.cells) if value == FLAG] == [9898, 9999]


async def test_hosting_a_race(server, tmp_path):
    options = {"board": "30x16/99", "seed": "s", "no_guess": False, "countdown_ms": 0}
    async with (
        terminal(server.url, tmp_path, "host", **options) as screen,
        connect(server.url, name="Henry") as guest,
    ):
        await screen.shows(f"/r/{screen.client.view.invite}", "N starts the race")
        await guest.join(screen.client.view.invite)
        screen.press("t")
        await screen.shows("Say")
        screen.press(*"quip", "enter")
        await screen.shows("Henry", "Ottie quip")
        screen.press("n")
        view = await guest.until(playing)
        await guest.reveal(seeds.random_layout("s", PRESETS["classic"], view.room.start).mines[0])
        await screen.shows("✗ 0%", "◂")
        assert (screen.board.cursor, screen.board.max_scroll_y) == (view.room.start, 0)
        screen.press("e")
        await screen.shows("End the round for everyone?")
        screen.press("enter")
        await screen.shows("Nobody cleared", "Replay:")
        screen.press("b")
        await screen.shows("world class")
        screen.press("enter")
        await guest.until(lambda view: any(seat.level == 2 for seat in view.seats.values()))


@pytest.mark.parametrize("name", ["[/b] [red]李雷", "\x1b[2J\x9b\u202e"], ids=["markup", "escapes"])
async def test_a_watcher_sees_every_board_and_names_stay_text(server, tmp_path, name):
    async with relay_to(server) as relay, connect(server.url) as host, connect(server.url) as guest:
        view = await host.create("race", layout=LAYOUT.replace("\n", "....\n") + "....", countdown_ms=0)
        await guest.join(view.invite)
        await host.start()
        await host.until(playing)

        def renamed(snapshot):  # As a hostile server would: ours refuses control characters.
            snapshot["seats"][0]["name"] = name
            return [{**snapshot, "chat": [{"id": 1, "name": "x", "text": name}]}]

        relay.spoil("snapshot", renamed)
        async with terminal(f"{relay.url}/r/{view.room.id}", tmp_path, "watch", size=(120, 30)) as screen:
            await host.flag(MINE)
            await screen.shows("⚑ 3", "⚑ 4")
            shown = name if name.isprintable() else "�[2J��"
            await screen.shows(f"x {shown}", f"─ {shown} ─", f"⌂ {shown[:9]}")
            assert screen.text().replace("\n", "").isprintable()


async def test_watching_without_a_room_finds_a_live_game(tmp_path, quiet_server):
    async with terminal(quiet_server.url, tmp_path, "follow") as screen, connect(quiet_server.url) as player:
        await screen.shows("Nobody is playing")
        await player.create("solo", layout=LAYOUT)
        await player.reveal(START)
        await screen.shows("Solo · 5×4", "2  ·  ·")
        await clear(player)
        await screen.shows("Replay:")


async def test_a_challenge_offers_only_keys_that_work(server, tmp_path):
    async with connect(server.url) as winner:
        await winner.create("solo", layout=LAYOUT)
        await winner.reveal(START)
        await clear(winner)
        game = winner.view.room.game
        async with terminal(winner.address.game_link(game), tmp_path, "challenge") as screen:
            await screen.shows("N starts the race.")
            assert "B adds" not in screen.text()
        invite = (await winner.challenge(game)).invite
        async with terminal(winner.address.room_link(invite), tmp_path, "join") as screen:
            await screen.shows("Y says you are ready")
            screen.press("y")
            await screen.shows("Ready. Waiting")


async def test_a_sent_challenge_is_taken_by_its_link(server, tmp_path):
    async with connect(server.url) as sender:
        await sender.create("solo", layout=LAYOUT)
        await sender.reveal(START)
        await sender.reveal(MINE)
        code = await sender.send_challenge(sender.view.room.game)
        async with terminal(
            sender.address.challenge_link(code), tmp_path, "challenge", countdown_ms=0
        ) as screen:
            await screen.shows("N starts the race.")
            assert f"/c/{code}" in screen.text()
            screen.press("n")
            await screen.shows("✗ 0%")
            assert [it["name"] for it in (await sender.open_challenge(code))["attempts"]] == ["Ottie"]


async def test_whoever_is_stood_up_sees_the_search_again(quiet_server, tmp_path):
    async with (
        relay_to(quiet_server) as relay,
        terminal(relay.url, tmp_path, "host", board="small", listed=False) as screen,
    ):
        # The server would wait ten seconds to say this.
        left = {"t": "left", "room": screen.client.view.room.id, "reason": "no_show"}
        await relay.socket.send(msgpack.packb(left))
        await screen.shows("Looking for an opponent")
        await screen.client.ping()
        assert [request["board"] for request in relay.sent("queue")] == ["small"]


async def test_a_seat_taken_elsewhere_is_offered_back(server, tmp_path):
    async with terminal(server.url, tmp_path, "solo", layout=LAYOUT) as screen:
        async with connect(server.url, token=screen.client.token) as other:
            await other.join(screen.client.view.room.id)
            await screen.shows("somewhere else", "Play it here")
            assert set(other.view.me.cells) == {COVERED}
        screen.press("enter")
        await screen.app.workers.wait_for_complete([it for it in screen.app.workers if it.name == "updates"])
        assert screen.app.return_value is True
