"""A game night on real servers: what its series leaves behind, and for how long."""

import asyncio
import csv
import io

import pytest
from msgspec import msgpack

from minerace.rooms.event.series import brought_up_to_date
from minerace.store.lifetimes import DAY_MS, Lifetimes
from minerace.store.operator import backup
from minerace.store.operator.moderator import Moderator
from minerace.store.rooms import Rooms
from minerace.store.sqlite import open_sqlite
from minerace_client import connect
from tests.gateway.test_previews import preview
from tests.store.test_series import win
from tests.support.processes import Server, minerace, wait_for
from tests.support.races import LAYOUT, MINES, SAFE, race, secret_mines
from tests.support.tables import Table

TITLE = '"><b>Friday & Co'


def table_of(results):
    return [(it["rank"], it["name"], it["score"]) for it in results["standings"]]


async def test_a_series_leaves_results_that_outlive_its_room_and_follow_the_operator(
    tmp_path, store_url, peers
):
    with Server(tmp_path, redis=store_url) as server:
        host, ada, ben = [await peers(server, name=name) for name in ("Host", "=1+1", "Ben")]
        series = {"kind": "wins", "target": 3}
        room = await race(host, ada, ben, start=False, title="Draft", series=series)
        series_id = host.room["series"]["id"]
        path = f"/api/series/{series_id}"
        await host.ok("configure", title=TITLE)
        assert (server.json(path)["title"], server.json(path)["standings"]) == (TITLE, [])
        await host.ok("sit_out", on=True)
        await host.ok("handicap", seat=2, delay_ms=50)
        for number, winner in enumerate((ben, ada), 1):
            await host.ok("start", layout=LAYOUT)
            await winner.until(lambda: winner.room["round"] == number and winner.seat()["cells"][0] == 0)  # noqa: B023
            await winner.clear_board(MINES)
            await host.ok("end")

        results = server.json(path)
        assert table_of(results) == [(1, "=1+1", 1), (1, "Ben", 1)] and not results["over"]
        assert [
            [(it["points"], it["delay_ms"]) for it in played["results"]] for played in results["rounds"]
        ] == [
            [(0, 0), (1, 50)],
            [(1, 0), (0, 50)],
        ]
        assert results["kept_until"] - results["rounds"][-1]["at"] == pytest.approx(365 * DAY_MS, abs=60_000)
        sheet = server.get(f"{path}.csv")[2].decode()
        rows = list(csv.DictReader(io.StringIO(sheet)))
        assert [(it["name"], it["round_1_rank"], bool(it["round_1_time_ms"])) for it in rows] == [
            ("'=1+1", "2", False),
            ("Ben", "1", True),
        ]
        for page in (f"/s/{series_id}", f"/r/{room['invite']}", f"/r/{room['room']}"):
            assert preview(server, page)["title"] == TITLE
        for served in (path, f"{path}.csv", f"/s/{series_id}"):
            assert not any(room[secret].encode() in server.get(served)[2] for secret in ("invite", "room"))
        wait_for(lambda: [it["title"] for it in server.json("/api/rooms")["rooms"]] == [TITLE], "the listing")

        await ada.ok("rename", name="Ada")
        async with server.store() as store:
            moderator = Moderator(store, Lifetimes())
            await moderator.archive.games.delete(results["rounds"][0]["game"])
            await moderator.close(room["room"])
            await moderator.ban(await moderator.archive.players.collection.get(ben.me["player"]), True)
            results = server.json(f"/api/series/{series_id.lower()}")
            assert table_of(results) == [(1, "Ada", 1), (1, "Removed player", 1)]
            assert (results["over"], results["cut_short"], results["left_out"]) == (True, True, False)
            assert preview(server, f"/s/{series_id}")["description"] == (
                "2 players shared first place when it was stopped, after 2 rounds."
            )
            assert [it["replay"] for it in results["rounds"]] == [False, True]

            await moderator.delete(await moderator.archive.players.collection.get(ben.me["player"]))
            assert (
                server.json(path)["standings"][1].items()
                >= {"player": None, "name": "Deleted player"}.items()
            )
            copy = open_sqlite(tmp_path / "copy", serving=False)
            await backup.load(copy, [line async for line in backup.export_lines(store)])
            (kept,) = [it async for it in copy.documents.scan("series:")]
            await copy.backend.close()
            assert kept.ttl_ms > 364 * DAY_MS and ada.me["player"].encode() in kept.value
            assert ben.me["player"].encode() not in kept.value
    assert "Traceback" not in server.log()


async def test_the_results_of_teams_and_a_series_that_the_operator_took_down(server):
    async with (
        connect(server.url, name="Ada") as ada,
        connect(server.url, name="Ben") as ben,
        connect(server.url, name="Cy") as cy,
    ):
        await ada.create(
            "race", layout=LAYOUT, countdown_ms=0, teams=2, series={"kind": "points", "target": 1}
        )
        for guest in (ben, cy):
            await guest.join(ada.view.invite)

        async def play():
            await ada.start(layout=LAYOUT)
            await asyncio.gather(*map(ada.reveal, SAFE))
            await ada.end()
            return ada.view.room.series["id"]

        first = await play()
        await ada.configure(title="Next week", series={"kind": "points", "target": 2})
        results = await ada.api.series(first)
        assert (results["title"], results["over"], results["cut_short"]) == (None, True, False)
        assert [(it["rank"], it["name"], it["score"], it["team"]) for it in results["standings"]] == [
            (1, "Ada", 2, 0),
            (1, "Cy", 2, 0),
            (2, "Ben", 0, 1),
        ]
        assert [row["team"] for row in csv.DictReader(io.StringIO(await ada.api.series_csv(first)))] == [
            "0",
            "0",
            "1",
        ]
        assert preview(server, f"/s/{first}")["description"] == "Team A won after 1 round."

        second = await play()
        closed = await asyncio.to_thread(
            minerace, "admin", "close", f"{server.url}/s/{second}", *server.store_options
        )
        assert closed.returncode == 0, closed.stderr
        assert await play() == second != first
        assert server.get(f"/api/series/{second}")[0] == 404 and preview(server, f"/s/{second}") == {}


async def test_a_series_goes_on_by_itself_when_its_node_dies_at_the_end_of_a_round(tmp_path, redis, peers):
    with Server(tmp_path / "a", redis=redis.url) as owner, Server(tmp_path / "b", redis=redis.url) as other:
        host, ada = await peers(owner, name="Host"), await peers(other, name="Ada")
        settings = {"series": {"kind": "wins", "target": 2}, "auto_start_ms": 300, "cutoff_ms": 1}
        room = await race(host, ada, title="Fridays", **settings)
        for cell in SAFE[:-1]:
            await ada.move("reveal", cell)
        ada.n += 1
        await ada.send("reveal", cell=SAFE[-1], n=ada.n, round=1)
        owner.kill()  # The other node resends the move if it was not stored.
        await ada.until(lambda: (ada.room["round"], ada.room["phase"]) == (2, "playing"))
        await ada.clear_board(await secret_mines(other, room["room"]))
        await ada.until(lambda: ada.room["series"]["over"])
        results = other.json(f"/api/series/{ada.room['series']['id']}")
        assert table_of(results) == [(1, "Ada", 2), (2, "Host", 0)]
        assert [it["round"] for it in results["rounds"]] == [1, 2]
        assert "Traceback" not in other.log()


async def test_the_next_round_starts_with_nobody_connected(server, peers):
    ada = await peers(server)
    room = await race(ada, series={"kind": "points", "target": 2}, auto_start_ms=500)
    await ada.clear_board(MINES)
    await ada.drop()
    async with server.store() as store, asyncio.timeout(30):
        while (await Rooms(store, Lifetimes()).peek(room["room"])).round_number < 2:
            await asyncio.sleep(0.05)  # Nobody is there to be told.
    again = await peers(server, token=ada.me["token"])
    await again.ok("join", room=room["room"])
    assert (again.room["round"], again.seat()["status"]) == (2, "playing")


async def test_a_long_series_is_rendered_in_a_worker(server):
    table, results = Table.race(30, start=False, series={"kind": "points", "target": 20}), None
    for number in range(20):
        results = brought_up_to_date(results, *win(table, number), 2**50)
    async with server.store() as store:
        await store.documents.put(f"series:{results.id}", msgpack.encode(results), 60_000)
    served = server.json(f"/api/series/{results.id}")
    assert [it["score"] for it in served["standings"]] == [30] * 20 + [0] * 10
    assert server.get(f"/api/series/{results.id}.csv")[2].count(b"\r\n") == 31


async def test_the_python_client_runs_an_event(server):
    async with connect(server.url) as host, connect(server.url) as guest:
        await host.create(
            "race",
            layout=LAYOUT,
            countdown_ms=0,
            title="Fridays",
            series={"kind": "wins", "target": 2},
            auto_start_ms=60_000,
        )
        await guest.join(host.view.invite)
        await host.sit_out()
        await host.handicap(1, 50)
        await host.start()
        await guest.until(lambda view: view.room.start is not None)
        await asyncio.gather(*map(guest.reveal, SAFE))
        view = await host.until(lambda view: view.room.next_round_at)
        assert (view.room.title, view.me.sitting_out, view.seats[1].round_delay_ms) == ("Fridays", True, 50)
        await host.hold()
        assert (host.view.room.held, host.view.room.next_round_at) == (True, None)
