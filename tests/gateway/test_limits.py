"""Past a limit: a quick, clear refusal, and nobody else is held up."""

import asyncio
import socket
from dataclasses import fields

import msgpack
import psutil
import pytest
from websockets.frames import Frame, Opcode

from minerace.hosting.limits import Limits
from minerace.runtime.rate_limits import Allowances, Bucket
from tests.support.paths import ROOT
from tests.support.peer import Peer
from tests.support.processes import Server, wait_for
from tests.support.races import MINES, SAFE, race

MINE = min(MINES)


def test_every_limit_is_documented_with_its_default():
    manual = (ROOT / "docs" / "operating.md").read_text(encoding="utf-8")
    for limit in fields(Limits):
        assert f"| `--max-{limit.name.replace('_', '-')}` | {limit.default:,} |" in manual


def test_the_default_rate_allows_thirty_clicks_a_second_and_then_ten_seconds_of_them_at_once():
    bucket = Bucket(Limits.message_burst, Limits.messages_per_second, now=0)
    assert all(bucket.take(1, now=click / 30) for click in range(18_000))
    assert all(bucket.take(1, now=600) for _ in range(300))
    assert not all(bucket.take(1, now=600) for _ in range(300))


def test_one_addresses_allowance_is_not_anothers():
    allowances = Allowances(per_minute=2)
    assert [allowances.take(address) for address in "aaab"] == [True, True, False, True]


async def test_two_hundred_people_behind_one_address_all_get_to_play(tmp_path, peers):
    with Server(tmp_path, limits=True) as server:

        async def play():
            peer = await peers(server)
            await peer.ok("create", mode="solo", board="large")
            return await peer.move("reveal", 0)

        assert await asyncio.gather(*(play() for _ in range(200))) == ["ok"] * 200


async def test_no_move_overtakes_one_that_was_rate_limited(tmp_path, peers):
    with Server(
        tmp_path, "--max-message-burst", "20", "--max-messages-per-second", "5", limits=True
    ) as server:
        ada = await peers(server)
        await race(ada)
        ids = [await ada.send("reveal", cell=cell, n=n) for n, cell in enumerate(SAFE, 1)]
        ids += [await ada.send("chord", cell=0, n=n) for n in range(16, 60)]
        codes = [(await ada.reply_to(each)).get("code") for each in ids]
        first = codes.index("rate_limited") + 1
        assert set(codes[first:]) == {"rate_limited"}
        while await ada.code("ping") != "ok":
            await asyncio.sleep(0.2)  # Asking without a pause would count as a flood.
        assert f"Move {first} " in (await ada.ask("reveal", cell=SAFE[-1], n=first + 1))["message"]
        for n, cell in list(enumerate(SAFE, 1))[first - 1 :]:
            while await ada.code("reveal", cell=cell, n=n) != "ok":
                await asyncio.sleep(0.2)
        moves = server.json(f"/api/games/{ada.room['game']}")["seats"][0]["moves"]
        assert [cell for _, _, cell in moves] == [0, *SAFE]


@pytest.mark.parametrize("opcode", [Opcode.BINARY, Opcode.PONG])
async def test_a_flood_closes_its_own_connection_and_no_other(tmp_path, peers, opcode):
    with Server(tmp_path, limits=True) as server:
        ada, flooder = await peers(server), await peers(server)
        await race(ada)
        frames = [Frame(opcode, msgpack.packb({"t": "ping", "id": each})) for each in range(100, 10_000)]
        flooder.socket.transport.write(b"".join(frame.serialize(mask=True) for frame in frames))
        await ada.clear_board(MINES)
        assert await flooder.closed() == 1013


async def test_each_count_per_address_has_its_refusal(tmp_path, peers):
    limits = {
        "players-per-minute": 3,
        "rooms-per-minute": 1,
        "wrong-codes-per-minute": 2,
        "chats-per-minute": 1,
    }
    limits |= {"connections-per-address": 4, "api-calls-per-minute": 2, "moves-per-game": 6}
    with Server(
        tmp_path, *(f"--max-{name}={value}" for name, value in limits.items()), limits=True
    ) as server:
        ada, ben, guesser = [await peers(server) for _ in range(3)]
        late = await peers(server, hello=False)
        assert await late.code("hello") == "rate_limited"
        await late.hello(token=ben.me["token"])
        assert await (await peers(server, hello=False)).closed() == 1013

        created = await race(ada, ben)
        assert await guesser.code("create", mode="solo", board="small") == "rate_limited"
        guesses = [await guesser.code("join", room=code) for code in ("AAAAAA", "BBBBBB", created["invite"])]
        assert guesses == ["unknown_room", "unknown_room", "rate_limited"]
        await late.ok("join", room=created["room"])

        assert [await ada.code("chat", text="hi") for _ in range(2)] == ["ok", "rate_limited"]
        assert [await ada.move("reveal", cell) for cell in SAFE[:3]] == ["ok", "ok", "not_allowed"]
        assert [server.get("/api/info")[0] for _ in range(3)] == [200, 200, 429]


async def test_the_servers_own_limits_hold_even_without_rate_limits(tmp_path, peers):
    with Server(tmp_path, "--max-rooms=1", "--max-connections=5", "--max-hello-ms=5000") as server:
        ada = await peers(server)
        await race(ada)
        assert await ada.code("create", mode="solo", board="small") == "rate_limited"
        shy = await peers(server, hello=False)
        silent = [socket.create_connection(("127.0.0.1", server.port), timeout=30) for _ in range(6)]
        assert await shy.closed() == 4001
        endings = []
        for connection in silent:
            with connection:
                endings.append(connection.recv(12))
        assert set(endings) == {b"", b"HTTP/1.1 503"}
        assert await ada.move("reveal", SAFE[0]) == "ok"


async def test_a_hopeless_board_is_refused_while_other_rooms_play_and_uses_up_the_solver(tmp_path, peers):
    with Server(
        tmp_path, "--max-solver-seconds-per-minute=2", "--trusted-proxy=127.0.0.1", limits=True
    ) as server:
        greedy = await peers(server, headers={"X-Forwarded-For": "127.0.0.2"})
        ada = await peers(server, headers={"X-Forwarded-For": "127.0.0.3"})
        await race(greedy, start=False, board="100x100/4500")
        asked = await greedy.send("start")
        await race(ada, board="large")
        assert await ada.move("chord", ada.room["start"]) == "ok"
        assert not any(message.get("id") == asked for message in greedy.messages)
        assert (await greedy.reply_to(asked))["code"] == "no_board"
        assert "rate_limited" in [await greedy.code("start") for _ in range(3)]


async def test_a_worker_process_that_dies_is_replaced(tmp_path, peers):
    with Server(tmp_path) as server:
        ada = await peers(server)
        await race(ada, board="large")
        await ada.ok("end")
        workers = psutil.Process(server.popen.pid).children()
        for worker in workers:
            worker.kill()
        wait_for(lambda: not any(worker.is_running() for worker in workers), "the workers to end")
        assert await ada.code("start") == "ok"
        workers = psutil.Process(server.popen.pid).children()
        server.kill()
        wait_for(lambda: all(not it.is_running() or it.status() == "zombie" for it in workers), "no orphans")


async def test_a_watcher_who_stops_reading_is_dropped_and_nobody_waits(tmp_path, peers):
    with Server(tmp_path, "--max-send-buffer-bytes=65536") as server:
        ada, healthy = await peers(server), await peers(server)
        room = (await ada.ok("create", mode="solo", board="100x100/10"))["room"]
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        stalled = await (await Peer.open(server.ws_url, sock=narrow)).hello()
        for watcher in (healthy, stalled):
            await watcher.ok("watch", room=room)
        stalled.socket.transport.pause_reading()
        for _ in range(3000):
            await ada.ok("start")
            if ada.room["watchers"] == 1:
                break
        assert server.metrics()['minerace_drops_total{reason="slow_reader"}'] == 1
        await healthy.until(lambda: healthy.room["round"] == ada.room["round"])
        await stalled.drop()


async def test_two_thousand_visits_leave_no_tasks_or_memory_behind(tmp_path, peers):
    with Server(tmp_path) as server:
        host = await peers(server)
        created = await race(host, start=False)

        async def visit(number):
            peer = await (await Peer.open(server.ws_url)).hello()
            await peer.ok("watch" if number % 2 else "join", room=created["invite"])
            if number % 4 != 1:
                await peer.ok("leave")
            await peer.drop()

        async def after_visits(count):
            for first in range(0, count, 20):
                await asyncio.gather(*map(visit, range(first, first + 20)))
            await host.until(lambda: host.room["watchers"] == 0)
            wait_for(lambda: server.metrics()["minerace_connections"] == 1, "the visitors to be gone")
            return server.metrics()

        warm, later = await after_visits(500), await after_visits(1500)
        assert later["minerace_tasks"] <= warm["minerace_tasks"] + 2
        # One leaked connection is some 5 KB, so 1,500 of them would be twice this. SQLite's cache takes the rest.
        assert later["process_resident_memory_bytes"] - warm["process_resident_memory_bytes"] < 4e6
