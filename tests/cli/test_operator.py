"""`minerace admin`, `export` and `import`, beside a running server and without one."""

import asyncio
import gzip
import json

import pytest

from tests.support.processes import Server, minerace
from tests.support.races import LAYOUT, SAFE, race, secret_mines

BOARD = "/api/leaderboard?bots=1"


async def admin(server, *arguments, fails=False):
    result = await asyncio.to_thread(minerace, "admin", *arguments, *server.store_options)
    assert (result.returncode != 0, "Traceback" in result.stderr) == (fails, False), result.stderr
    return result.stderr if fails else result.stdout


async def a_ranked_race(server, peers):
    ada, ben = await peers(server, name="Ada", bot=True), await peers(server, name="Ben", bot=True)
    room = (await race(ada, ben, board="large", spectators="fair"))["room"]
    await ada.ok("chat", text="hello")
    mines = await secret_mines(server, room)
    await ada.clear_board(mines)
    await ben.clear_board(mines)
    await ada.phase("finished")
    return ada, ben


def names(server, path=BOARD):
    return [entry["name"] for entry in server.json(path)["entries"]]


@pytest.mark.usefixtures("one_week")
async def test_moderation_reaches_live_rooms_leaderboards_and_replays(tmp_path, store_url, peers):
    with Server(tmp_path, redis=store_url) as server:
        ada, ben = await a_ranked_race(server, peers)
        game = f"/api/games/{ben.room['game']}"
        assert ben.room["id"] in await admin(server, "rooms")
        assert "no player" in await admin(server, "ban", "Nobody", fails=True)

        await admin(server, "rename", "ada", "Grace")
        await ben.until(lambda: (ben.seat(0)["name"], ben.view["chat"][0]["name"]) == ("Grace", "Grace"))
        await ada.ok("chat", text="again")
        assert ada.view["chat"][-1]["name"] == "Grace"
        assert names(server) == [seat["name"] for seat in server.json(game)["seats"]] == ["Grace", "Ben"]

        await admin(server, "ban", ada.me["player"])
        assert (await ada.closed(), names(server)) == (4003, ["Ben"])
        await ben.until(lambda: ben.room["host"] == 1 and not ben.view["chat"])
        assert (await (await peers(server, hello=False)).ask("hello", token=ada.me["token"]))[
            "reason"
        ] == "banned"
        await admin(server, "unban", "Grace")
        assert names(server) == ["Grace", "Ben"]

        await admin(server, "remove-entry", "Ben", "--board", "Large", "--bots")
        assert names(server) == names(server, f"{BOARD}&period=week") == ["Grace"]

        await admin(server, "close", f"{server.url}/r/{ben.view['you']['invite']}")
        await ben.message("left", reason="closed")
        assert json.loads(await admin(server, "rooms", "--json")) == []
    assert "Traceback" not in server.log()


async def test_deleting_a_player_leaves_no_trace_even_with_the_server_stopped(tmp_path, store_url, peers):
    with Server(tmp_path, redis=store_url) as server:
        ada, ben = await a_ranked_race(server, peers)
        await ada.ok("rename", name="Forget Me")
        shared_game = ben.room["game"]
        await ada.ok("create", mode="solo", board="small")
        await ada.move("reveal", 0)
        await ada.clear_board(await secret_mines(server, ada.room["id"]))
        await ben.ok("create", mode="race", challenge={"game": ada.room["game"]}, countdown_ms=0)
        await ben.ok("start")
        await ben.ok("end")
    await admin(server, "delete", "Forget Me", "--yes")
    exported = minerace("export", "-", *server.store_options, text=False).stdout
    async with server.store() as store:
        stored = [
            it.key.encode() + it.value async for it in store.documents.scan("") if "live:" not in it.key
        ]
        stored += [b"".join(it.entries) async for it in store.logs.scan()]
    everything = b"".join([gzip.decompress(exported), *stored])
    assert ben.me["player"].encode() in everything
    assert not any(trace.encode() in everything for trace in (ada.me["player"], "Forget Me"))
    with server:
        assert names(server) == ["Ben"]
        assert [seat["name"] for seat in server.json(f"/api/games/{shared_game}")["seats"]] == [
            "Deleted player",
            "Ben",
        ]
        assert server.get(f"/api/games/{ada.room['game']}")[0] == 404


@pytest.mark.usefixtures("one_week")
async def test_a_server_moves_from_sqlite_to_redis_and_back_with_a_race_under_way(tmp_path, redis, peers):
    servers = [Server(tmp_path / "first"), Server(tmp_path, redis=redis.url), Server(tmp_path / "last")]
    backup = tmp_path / "backup.gz"
    with servers[0] as server:
        ada, _ = await a_ranked_race(server, peers)
        paths = [
            BOARD,
            f"{BOARD}&period=week",
            f"/api/games/{ada.room['game']}",
            f"/api/players/{ada.me['player']}",
        ]
        answers = [server.json(path) for path in paths]
        await ada.ok("start", layout=LAYOUT)
        assert minerace("export", backup, *server.store_options).returncode == 0
    for n, server in enumerate(servers[1:], 1000):
        assert minerace("import", backup, *server.store_options).returncode == 0
        with server:
            assert [server.json(path) for path in paths] == answers
            again = await peers(server, token=ada.me["token"])
            await again.ok("join", room=ada.view["you"]["invite"])
            assert again.seat()["cells"] == ada.seat()["cells"]
            await again.ok("reveal", cell=SAFE[n % 2], n=n)
            assert minerace("export", backup, *server.store_options).returncode == 0
        ada = again
    assert backup.stat().st_mode & 0o077 == 0
    assert "--overwrite" in minerace("import", backup, *server.store_options).stderr
