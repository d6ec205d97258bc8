"""The main job, over real sockets, on both stores."""

from tests.support.processes import Server
from tests.support.races import MINES, SAFE, race, secret_mines


async def test_a_watched_race_puts_its_winner_on_the_leaderboard_and_all_survives_a_kill(
    tmp_path, store_url, peers
):
    with Server(tmp_path, redis=store_url) as server:
        ada, ben = await peers(server, name="Ada", bot=True), await peers(server, name="Ben", bot=True)
        watcher = await peers(server)
        room = (await race(ada, ben, board="large"))["room"]
        await watcher.ok("watch", room=room)
        assert ada.seat()["cells"] == ben.seat()["cells"] == watcher.seat(0)["cells"]
        assert ada.seat(1)["cells"] is None

        mines = await secret_mines(server, room)
        await ada.clear_board(mines)
        await watcher.until(lambda: watcher.seat(0)["status"] == "won")
        assert await ben.move("reveal", min(mines)) == "ok"
        await watcher.phase("finished")
        assert [(seat["status"], seat["rank"]) for seat in watcher.view["seats"]] == [("won", 1), ("lost", 2)]
        game_id = watcher.room["game"]
        game = server.json(f"/api/games/{game_id}")
        assert (set(game["layout"]), game["seed"]) == (mines, watcher.room["seed"])

        server.kill()
        server.start()

        (entry,) = server.json("/api/leaderboard?bots=1")["entries"]
        assert (entry["name"], entry["game"], entry["time_ms"]) == ("Ada", game_id, ada.seat()["time_ms"])
        assert server.json(f"/api/games/{game_id}") == game
        again = await peers(server, token=ben.me["token"])
        await again.ok("join", room=room)
        assert (again.me["name"], again.seat()["cells"]) == ("Ben", ben.seat()["cells"])
    assert "Traceback" not in server.log()


async def test_a_race_goes_on_where_it_was_after_a_kill(tmp_path, store_url, peers):
    with Server(tmp_path, redis=store_url) as server:
        ada = await peers(server)
        created = await race(ada)
        await ada.move("reveal", SAFE[0])
        await ada.move("flag", min(MINES), on=True)

        server.kill()
        server.start()

        again = await peers(server, token=ada.me["token"])
        await again.ok("join", room=created["room"])
        assert again.view["you"] == {"seat": 0, "n": 2, "invite": created["invite"]}
        assert again.seat()["cells"] == ada.seat()["cells"]
        assert again.room["starts_at"] == ada.room["starts_at"]
        assert again.room["ends_at"] > ada.room["ends_at"]
        again.n = 2
        await again.clear_board(MINES)
        assert again.seat()["status"] == "won"
        await (await peers(server)).ok("join", room=created["invite"])


async def test_a_solo_game_comes_back_paused_after_a_kill(tmp_path, store_url, peers):
    with Server(tmp_path, redis=store_url) as server:
        ada = await peers(server)
        room = (await ada.ok("create", mode="solo", board="classic"))["room"]
        await ada.move("reveal", 0)

        server.kill()
        server.start()

        again = await peers(server, token=ada.me["token"])
        await again.ok("join", room=room)
        assert (again.room["phase"], again.seat()["cells"]) == ("paused", None)
        await again.ok("pause", on=False)
        assert again.seat()["cells"] == ada.seat()["cells"]
