import asyncio
import pickle
import re
import subprocess
import sys
import time

import pytest

import minerace_client
from minerace_client import (
    COVERED,
    FLAG,
    Address,
    Api,
    Client,
    Disconnected,
    Hint,
    Refused,
    Update,
    View,
    connect,
)
from tests.client.walled import BEYOND_THE_WALL, LAYOUT, MINE, START, clear, clicks_in, finished, playing
from tests.support.paths import ROOT
from tests.support.processes import Server, free_port

MANUAL = (ROOT / "docs" / "python-client.md").read_text()


async def race_the_bot(host, layout, **settings):
    """Starts a round with the manual's bot in seat 1, and returns its process."""
    bot = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    link = host.address.room_link((await host.create("race", layout=layout, **settings)).invite)
    # Its guesses take the first covered cell.
    program = f"import random; random.choice = min\n{bot}"
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, link, stdout=subprocess.PIPE
    )
    await host.until(lambda view: len(view.seats) == 2)
    await host.start()
    return process


@pytest.mark.parametrize(
    ("layout", "frozen"),
    [("S....*\n......\n......\n..*...\n.....*\n......", False), ("*...\n.S..\n....\n....", True)],
    ids=["by deduction", "after a mine froze it"],
)
async def test_the_bot_in_the_manual_wins_a_race(server, layout, frozen):
    async with connect(server.url) as host:
        process = await race_the_bot(host, layout, countdown_ms=200, on_mine="freeze")
        output, _ = await process.communicate()
        assert output.startswith(b"won")
        rusty = (await host.until(lambda view: view.seats[1].time_ms is not None)).seats[1]
    assert (rusty.name, rusty.bot, rusty.status) == ("Rusty", True, "won")
    assert output.decode().split() == ["won", "after", str(rusty.time_ms), "ms"]
    assert rusty.time_ms >= 10_000 or not frozen


def test_the_manual_has_every_public_name():
    members = [name for kind in (Client, Api(), Address, Hint, Update, View) for name in dir(kind)]
    public = [name for name in [*minerace_client.__all__, *members] if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"[`.(]{name}\b", MANUAL)] == []


async def test_pipelined_moves_apply_in_order_and_a_refusal_spoils_only_itself(server):
    async with connect(server.url) as client:
        await client.create("solo", layout=LAYOUT)
        flags = [client.flag(MINE, on=step % 2 == 0) for step in range(201)]
        outcomes = await asyncio.gather(*flags, client.reveal(999), client.chord(0), return_exceptions=True)
        assert [it.code for it in outcomes if isinstance(it, Exception)] == ["bad_request"]
        assert client.view.me.cells[MINE] == FLAG
        game = await clear(client)
    assert clicks_in(game)[:202] == [("flag", MINE), ("unflag", MINE)] * 100 + [("flag", MINE), ("chord", 0)]


async def test_moves_that_nobody_awaits_are_delivered_before_the_client_closes(server):
    async with connect(server.url) as client:
        await client.create("solo", layout=LAYOUT)
        client.flag(MINE)
    assert client.view.me.cells[MINE] == FLAG


async def test_solo_hint_pause_undo_and_retry(server):
    async with connect(server.url) as client:
        await client.create("solo", board={"width": 9, "height": 9, "mines": 10}, no_guess=True, seed="a")
        await client.reveal(40)
        hint = await client.hint()
        assert hint.risk in (0, 1)
        assert client.view.me.cells[hint.cell] == COVERED
        await client.pause()
        assert client.view.me.cells is None
        await client.pause(False)
        await client.undo()
        assert set(client.view.me.cells) == {COVERED}
        await client.start(layout=LAYOUT)
        await client.reveal(MINE)
        await client.start(retry=True)
        assert (await clear(client))["seats"][0]["status"] == "won"


async def test_a_game_night(server):
    async with connect(server.url) as host, connect(server.url) as guest, connect(server.url) as fan:
        view = await host.create("race", layout=LAYOUT, countdown_ms=0, series={"kind": "wins", "target": 1})
        await guest.join(f" {view.invite[:3]}-{view.invite[3:]} ".lower())
        await fan.watch(host.address.room_link(view.room.id))
        await host.kick(await host.add_bot(1))
        await host.configure(locked=True)
        with pytest.raises(Refused) as refusal:
            await fan.join(view.invite)
        assert refusal.value.reason == "locked"
        await guest.rename("Henry")
        await guest.ready()
        await guest.chat("go")
        await host.until(lambda view: view.chat and view.seats[1].ready)
        await host.start()
        await guest.until(playing)
        await clear(guest)
        await host.hand_over(1)
        await guest.end()
        seen = await fan.until(finished)
        assert (seen.room.series["over"], seen.seats[1].score, seen.chat[0].name) == (True, 1, "Henry")
        assert seen.seats == (await fan.watch(view.room.id)).seats
        await guest.kick(0)
        assert await anext(it.reason async for it in host.updates() if it.kind == "left") == "removed"
        assert not host.in_room


async def test_a_challenge_and_the_http_api(server):
    async with connect(server.url, name="Ottie") as client:
        await client.create("solo", layout=LAYOUT)
        game, api = (await clear(client))["id"], client.api
        assert len((await api.replay(game))["seats"][0]["steps"]) == 5
        assert (await api.review(game, seat=0))["summary"]
        assert (await api.odds(game, 1))[MINE] == 1
        assert await api.download(game, "txt") == LAYOUT.encode() + b"\n"
        assert (await api.player(client.player))["name"] == "Ottie"
        assert (await api.info())["presets"][0]["name"] == "beginner"
        with pytest.raises(Refused):
            await api.game("../../healthz")
        view = await client.challenge(game)
        assert [(seat.name, seat.ghost) for seat in view.seats.values()] == [
            ("Ottie", False),
            ("Ottie", True),
        ]


async def test_a_quick_match_survives_a_drop_in_the_queue(server, relay):
    async with connect(relay.url, bot=True) as one, connect(server.url, bot=True) as other:
        await one.create("solo", layout=LAYOUT)
        await one.queue("expert")
        assert not one.in_room
        await relay.socket.close(1012)
        await one.ping()
        await other.queue("expert")
        views = [await client.until(lambda view: view.room.phase == "countdown") for client in (one, other)]
        assert views[0].room.rated
        assert views[0].room.id == views[1].room.id
        await other.leave()
        await one.leave()
        assert not one.in_room


@pytest.mark.parametrize("place", ["room", "queue"])
async def test_leaving_ends_a_wait_in_another_task(server, place):
    async with connect(server.url) as client, asyncio.timeout(10):
        await (client.queue("standard") if place == "queue" else client.create("race", board="small"))
        with pytest.raises(Refused, match="not in a room"):
            await asyncio.gather(client.until(playing), client.leave())


async def test_a_token_or_a_transfer_code_gives_the_same_player(server):
    async with connect(server.url, name="Ottie") as first:
        code = await first.transfer()
    for proof in ({"token": first.token}, {"transfer": code}):
        async with connect(f"ws://localhost:{server.port}/ws", **proof) as again:
            assert (again.player, again.name) == (first.player, "Ottie")
    with pytest.raises(Disconnected, match="closed"):
        await first.ping()


async def test_a_ping_sets_the_clock_to_the_servers_and_gives_the_round_trip(relay):
    server_ms = 1_000_000
    async with connect(relay.url) as client:
        relay.spoil("ok", lambda ok: [{**ok, "now": server_ms}])
        began = time.monotonic()
        trip_ms = await client.ping()
        now = client.now()
        spent_ms = (time.monotonic() - began) * 1000
    assert 0 < trip_ms <= spent_ms
    assert server_ms <= now <= server_ms + spent_ms + 1


async def test_a_private_server_wants_its_password(tmp_path):
    with Server(tmp_path, "--password", "sésame %41") as server:
        with pytest.raises(Refused) as by_socket:
            async with connect(server.url, password="wrong"):
                pass
        with pytest.raises(Refused) as by_http:
            await Api(server.url).rooms()
        assert by_socket.value.reason == by_http.value.reason == "password"
        async with connect(server.url, password="sésame %41") as client:
            assert await client.api.rooms() == await client.api.ratings() == []


async def test_a_server_that_is_not_there_is_said_at_once(server):
    for address, cause in [(f"127.0.0.1:{free_port()}", "nothing is listening"), (f"{server.url}/x", "404")]:
        with pytest.raises(Disconnected, match=cause):
            async with connect(address):
                pass
    with pytest.raises(Disconnected, match="nothing is listening"):
        await Api(f"127.0.0.1:{free_port()}").info()


@pytest.mark.parametrize("status", [200, 404])
async def test_a_download_that_is_cut_short_is_an_error(status):
    async def half_an_answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 %d X\r\nContent-Length: 24\r\n\r\nS..*.\n...*.\n" % status)
        writer.close()

    async with await asyncio.start_server(half_an_answer, "127.0.0.1", 0) as listener:
        with pytest.raises(Disconnected, match="cut short"):
            await Api(f"127.0.0.1:{listener.sockets[0].getsockname()[1]}").download("GAME", "txt")


@pytest.mark.parametrize(
    ("text", "cause"), [("." * 20_000, "too big"), ("J\udcf6rg", "Unicode")], ids=["big", "bytes"]
)
async def test_a_request_that_cannot_be_sent_is_refused_and_spoils_nothing_else(server, text, cause):
    async with connect(server.url) as client:
        with pytest.raises(Refused, match=cause):
            await client.create("solo", layout=text)
        assert (await client.create("solo", layout=LAYOUT)).room.mines == 4
    with pytest.raises(Refused, match=cause):
        async with connect(server.url, name=text):
            pass


def test_errors_cross_between_processes():
    for error in (Refused("not_allowed", "No.", "locked"), Disconnected("Gone.", 4000)):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


async def test_a_move_made_while_changing_rooms_stays_out_of_the_new_one(server):
    async with connect(server.url) as client:
        await client.create("solo", layout=LAYOUT)

        async def move():
            with pytest.raises(Refused, match="no longer in that room"):
                await client.reveal(START)

        view, _ = await asyncio.gather(client.create("solo", layout=LAYOUT), move())
        assert set(view.me.cells) == {COVERED}


async def test_unread_updates_stay_few_and_begin_with_a_snapshot(server):
    async with connect(server.url) as client:
        await client.create("solo", layout=LAYOUT)
        for step in range(301):
            await client.flag(BEYOND_THE_WALL[0], on=step % 2 == 0)
    updates = [update async for update in client.updates()]
    assert len(updates) <= 256
    assert updates[0].kind == "snapshot"
    assert client.view.me.cells[BEYOND_THE_WALL[0]] == FLAG


async def test_an_instant_game_shows_its_mines_to_the_player_alone_and_can_be_played_on_from(server):
    async with connect(server.url) as client, connect(server.url) as watcher:
        view = await client.create("solo", board="large", instant=True)
        await watcher.watch(view.room.id)
        await client.reveal(0)
        opened, mines = bytes(client.view.me.cells), client.view.layout
        await client.reveal(mines[0])
        seen = await watcher.until(lambda view: view.room.game)
        assert (len(mines), seen.layout, seen.room.instant) == (40, None, True)

        view = await client.play_from(seen.room.game, step=1)
        assert (view.me.cells, view.layout, view.room.known) == (opened, None, True)
        with pytest.raises(Refused, match="no game with that id"):
            await client.play_from("nothing", step=0)
