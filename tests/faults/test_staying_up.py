"""A node is frozen with heavy rooms, killed as a race is won, or locked out of its SQLite file."""

import asyncio
import contextlib
import signal
import sqlite3
import time

from minerace.hosting.owner.group_commit import LEASE_MS
from minerace.protocol.text import ID_LENGTH
from minerace.rooms import log
from minerace.store.contract import Append, Lease
from tests.support.large_boards import FLOOD, FLOOD_MINES, LAST
from tests.support.processes import Server, wait_for
from tests.support.races import SAFE, race, secret_mines
from tests.support.tables import Table


async def store_heavy_room(store, room, floods):
    """A flag between each flood and its undo makes a restore play them all."""
    table = Table.solo(layout=FLOOD)
    table.room.state.id, table.room.state.at = room, await store.backend.now_ms()
    for _ in range(floods):
        for kind, cell in [("reveal", 0), ("flag", LAST), ("undo", None), ("undo", None)]:
            table.room.round.runs[0].note(0, kind, cell)
    await store.logs.claim(lease := Lease(room, "test", room), LEASE_MS, create=True)
    await store.logs.append([Append(lease, 1, log.checkpoint(table.room), True)], LEASE_MS)
    await store.logs.release(lease, 600_000)


async def test_a_restore_that_outlasts_a_lease_is_made_once_and_holds_up_nobody(start_node, peers, operator):
    node, room = start_node(), "H" * ID_LENGTH
    ada, watcher = await peers(node), await peers(node)
    await race(ada)
    async with node.store() as store:
        await store_heavy_room(store, room, floods=250)
    lease, tokens, moves = f"minerace:room:{{{room}}}:lease", set(), 0
    await watcher.send("watch", room=room)
    while node.metrics()["minerace_rooms"] < 2:
        assert await ada.move("flag", SAFE[0], on=moves % 2 == 0) == "ok"
        moves += 1
        tokens.add(operator.hget(lease, "token"))
        await asyncio.sleep(0.05)
    await watcher.ok("watch", room=room)
    assert len((tokens | {operator.hget(lease, "token")}) - {b""}) == 1
    assert moves > 10 and not any(message["t"] == "status" for message in ada.messages)


async def test_a_frozen_node_gets_its_long_games_back_and_one_can_be_challenged(start_node, peers):
    node = start_node()
    players = [await peers(node) for _ in range(3)]
    for player in players:
        await player.ok("create", mode="solo", layout=FLOOD)
        await player.move("flag", FLOOD_MINES[0], on=True)
        for move in [("reveal", 0), ("undo",)] * 3:
            assert await player.move(*move) == "ok"
    node.signal(signal.SIGSTOP)
    await asyncio.sleep(LEASE_MS / 1000 + 0.2)
    node.signal(signal.SIGCONT)
    for player in players:
        assert [await player.move("reveal", cell) for cell in (0, LAST)] == ["ok", "ok"]
        assert player.seat()["status"] == "won"
    rival = players[0]
    await rival.ok("create", mode="race", challenge={"game": rival.room["game"]}, countdown_ms=50)
    await rival.ok("start")
    await rival.phase("playing")
    assert rival.seat()["cells"].count(9) == 4


async def desert_one_race_win_two_and_kill(node, peers):
    """Returns the first racer of each."""
    racers, last_moves = [await peers(node, bot=True) for _ in range(3)], []
    for racer in racers:
        # Past the 10 s after which an idle room leaves memory, so that only a wake-up can end the round.
        room = await race(racer, await peers(node), board="medium", time_limit_ms=13_000)
        if racer is not racers[0]:
            last_moves.append(racer.clear_board(await secret_mines(node, room["room"])))
    await asyncio.gather(*last_moves)
    node.kill()
    return racers


def check_archived_and_ranked(node, racers):
    def games():
        found = [node.json(f"/api/players/{racer.me['player']}")["games"] for racer in racers]
        time.sleep(0.2)
        return all(found) and [[game["status"] for game in each] for each in found]

    assert wait_for(games, "the rounds to end", seconds=60) == [["lost"], ["won"], ["won"]]
    table = "/api/leaderboard?board=medium&no_guess=1&bots=1"
    wait_for(lambda: len(node.json(table)["entries"]) == 2, "the times")
    ranked = sorted((row["player"], row["time_ms"]) for row in node.json(table)["entries"])
    assert ranked == sorted((winner.me["player"], winner.seat()["time_ms"]) for winner in racers[1:])


async def test_after_a_kill_each_win_is_ranked_once_and_a_deserted_race_is_archived(tmp_path, redis, peers):
    """Both stores are in one test, so that their rounds run out together."""
    with Server(tmp_path) as on_sqlite, Server(tmp_path, redis=redis.url) as on_redis:
        racers = {}
        for node in (on_redis, on_sqlite):
            racers[node] = await desert_one_race_win_two_and_kill(node, peers)
            node.start()
        check_archived_and_ranked(on_sqlite, racers[on_sqlite])
        check_archived_and_ranked(on_redis, racers[on_redis])


async def test_a_locked_sqlite_file_refuses_everyone_and_play_resumes(tmp_path, peers):
    """Were they refused one after another, the last would wait longer than a peer does."""
    with Server(tmp_path) as node:
        players = [await peers(node) for _ in range(20)]
        with contextlib.closing(
            sqlite3.connect(tmp_path / "data/minerace.db", isolation_level=None)
        ) as other:
            other.execute("BEGIN EXCLUSIVE")
            codes = await asyncio.gather(*(it.code("create", mode="solo", board="small") for it in players))
        assert set(codes) == {"unavailable"}
        await race(players[0])
