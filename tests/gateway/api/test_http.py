import gzip
import re

import pytest
from websockets.exceptions import InvalidStatus

from minerace.rules.board import PRESETS
from minerace.store.archive import Archive
from minerace.store.lifetimes import Lifetimes
from tests.support.processes import Server, wait_for
from tests.support.races import MINES, SAFE, race, secret_mines


@pytest.mark.parametrize("path", ["/", "/solo", "/r/ABC234", "/r/ab3-k9q/", "/g/X?seat=1", "/tv"])
def test_every_page_is_the_client_under_a_strict_policy(server, path):
    status, headers, body = server.get(path)
    assert (status, b'<base href="/">' in body) == (200, True)
    assert "default-src 'none'" in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path",
    [
        "/static/../_client.py",
        "/static/%2e%2e/__init__.py",
        "/static/",
        "/api/nothing",
        "/api/games/NONE",
        "/api/rooms/",
        "/healthz%0a",
        "/ws",
    ],
)
def test_what_is_not_in_the_table_is_not_found(server, path):
    assert server.get(path)[0] == 404


def test_files_are_compressed_and_revalidated(server):
    _, headers, plain = server.get("/static/main.js")
    assert gzip.decompress(server.get("/static/main.js", {"Accept-Encoding": "gzip"})[2]) == plain
    assert server.get("/static/main.js", {"If-None-Match": headers["ETag"]})[::2] == (304, b"")


def test_the_page_names_files_of_its_own_version_which_are_cached_for_good(server):
    version = server.json("/api/info")["client_version"]
    paths = re.findall(r'"(static/[^"]+)"', server.get("/")[2].decode())
    assert f"static/{version}/main.js" in paths
    for path in paths:
        status, headers, body = server.get(f"/{path}")
        assert (status, "immutable" in headers["Cache-Control"]) == (200, True)
        _, headers, plain = server.get("/" + path.replace(f"{version}/", ""))
        assert (headers["Cache-Control"], plain) == ("no-cache", body)
    status, headers, _ = server.get("/static/0123456789ab/main.js")
    assert (status, headers["Cache-Control"], headers["Minerace-Client"]) == (404, "no-store", version)


@pytest.mark.parametrize(
    "query", ["board=hard", "board=20x20/5", "no_guess=2", "period=month", "limit=0", "limit=%C2%B2", "bots="]
)
def test_a_bad_query_names_its_field(server, query):
    status, _, body = server.get(f"/api/leaderboard?{query}")
    assert (status, query.partition("=")[0].encode() in body) == (400, True)


async def test_live_games_are_the_listed_rooms_with_a_player_online_best_first(server, peers):
    lobby, racing, rival, unlisted, deserted = [await peers(server) for _ in range(5)]
    await race(unlisted, listed=False)
    await race(deserted)
    await deserted.drop()
    await race(lobby, start=False)
    await race(racing, rival)
    ours = [peer.room["id"] for peer in (racing, lobby, unlisted, deserted)]

    def listed():
        return [room["id"] for room in server.json("/api/rooms")["rooms"] if room["id"] in ours]

    wait_for(lambda: listed() == ours[:2], "the listing")


async def test_a_game_is_served_in_every_form(server, peers):
    ada, ben = await peers(server, name="Ada"), await peers(server)
    await race(ada, ben)
    await ben.move("flag", SAFE[0], on=True)
    await ben.move("reveal", min(MINES))
    await ada.clear_board(MINES)
    path = f"/api/games/{ada.room['game'].lower()}"
    game = server.json(path)
    assert (set(game["layout"]), game["start"], game["generator"], game["bbbv"]) == (MINES, 0, None, 16)
    assert [(seat["status"], seat["clicks"]) for seat in game["seats"]] == [("won", 16), ("lost", 3)]
    won, lost = server.json(f"{path}/replay")["seats"]
    assert [step["solved_bbbv"] for step in won["steps"]] == list(range(1, 17))
    assert (won["steps"][0]["progress"], won["steps"][-1]["progress"], won["final"]) == (0, 100, [])
    assert [SAFE[0], 13] in lost["final"]
    assert server.json(f"{path}/review?seat=1")["moves"][-1]["verdict"] == "mine"
    assert server.json(f"{path}/odds?seat=1&step=1")["risks"][:3] == [None, None, 1]
    assert server.get(f"{path}.evf?seat=1")[2][0] == 3
    assert server.get(f"{path}.mbf")[2][:4] == bytes([6, 6, 0, len(MINES)])
    assert server.get(f"{path}.txt")[2].startswith(b"S.*.*.\n")
    assert [server.get(path + end)[0] for end in (".evf?seat=2", "/odds?step=99", ".exe")] == [404, 400, 404]


@pytest.mark.usefixtures("one_week")
async def test_a_players_page_has_their_records_and_games(tmp_path, peers):
    with Server(tmp_path) as server:
        ada = await peers(server, name="Ada", bot=True)
        room = (await race(ada, board="expert"))["room"]
        await ada.clear_board(await secret_mines(server, room))
        await ada.ok("rename", name="Ada L")
        page = server.json(f"/api/players/{ada.me['player']}")
        (record,), (played,) = page["records"], page["games"]
        assert (page["name"], page["rating"], record["board"], played["ranked"]) == (
            "Ada L",
            None,
            "expert",
            True,
        )
        for period in ("all", "week"):
            entries = server.json(f"/api/leaderboard?board=Expert&bots=1&period={period}")["entries"]
            assert (ada.room["game"], "Ada L", "race") in [
                (row["game"], row["name"], row["mode"]) for row in entries
            ]
    assert "Traceback" not in server.log()


async def test_links_lead_only_to_players_and_replays_that_are_still_there(server, peers):
    ada, ben, cy = [await peers(server, bot=True) for _ in range(3)]
    room = (await race(ada, ben, cy, board="medium"))["room"]
    await ada.clear_board(await secret_mines(server, room))
    await ada.ok("end")
    await ada.until(lambda: ada.room["game"])
    game, ids = ada.room["game"], [peer.me["player"] for peer in (ada, ben, cy)]

    def replays():
        page = server.json(f"/api/players/{ids[0]}")
        return [row["replay"] for row in (*page["records"], *page["games"])]

    assert (server.json(f"/api/games/{game}/players")["players"], replays()) == (ids, [True, True])
    async with server.store() as store:
        archive = Archive(store, Lifetimes())
        await archive.players.change(ids[1], lambda player: setattr(player, "banned", True))
        await archive.players.collection.delete(ids[2])
        assert server.json(f"/api/games/{game}/players")["players"] == ids[:1]
        await archive.games.delete(game)
    assert (server.get(f"/api/games/{game}/players")[0], replays()) == (404, [False, False])


async def test_the_queues_say_where_someone_waits(tmp_path, peers):
    with Server(tmp_path) as server:
        await (await peers(server)).ok("queue", board="large")
        expected = [{"preset": preset, "waiting": int(preset == "large")} for preset in PRESETS]
        wait_for(lambda: server.json("/api/queues")["queues"] == expected, "the ticket to be stored")


def test_a_qr_code_is_an_image_of_bounded_text(server):
    assert server.get("/api/qr.svg?text=%3Cscript%3E")[2].startswith(b"<svg")
    assert server.get("/api/qr.svg?text=" + "x" * 301)[0] == 400


async def test_only_the_servers_own_pages_may_connect(server, peers):
    await peers(server, headers={"Origin": server.url})
    for origin in ("https://elsewhere.example", "null", f"http://127.0.0.1:{server.port + 1}", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            await peers(server, headers={"Origin": origin, "X-Forwarded-Host": "elsewhere.example"})


async def test_metrics_are_for_this_machine_only(server, peers):
    ada = await peers(server)
    await race(ada)
    await ada.move("reveal", SAFE[0])
    wait_for(lambda: server.metrics()["minerace_loop_lag_seconds_count"], "a new server's first probe")
    figures = server.metrics()
    for name in (
        "connections",
        "rooms",
        "move_seconds_count",
        "store_seconds_count",
        "loop_lag_seconds_count",
    ):
        assert figures[f"minerace_{name}"] >= 1
    assert server.get("/metrics", {"X-Forwarded-For": "127.0.0.2"})[0] == 404


async def test_a_private_server_wants_its_password_for_the_socket_and_the_api(tmp_path, peers):
    options = (
        "--password",
        "sésame ouvre",
        "--metrics-token",
        "scrape",
        "--allow-origin",
        "https://friend.example",
    )
    with Server(tmp_path, *options) as server:
        assert [server.get(path)[0] for path in ("/", "/healthz", "/api/rooms", "/metrics")] == [
            200,
            200,
            401,
            404,
        ]
        assert server.get("/api/login", {"Authorization": "Bearer wrong"})[0] == 401
        assert server.get("/metrics", {"Authorization": "Bearer scrape"})[0] == 200
        cookie = server.get("/api/login", {"Authorization": "Bearer s%C3%A9same%20ouvre"})[1]["Set-Cookie"]
        cookie = {"Cookie": f"other=1; {cookie.partition(';')[0]}"}
        stranger = await peers(server, hello=False, headers={"Cookie": "minerace_key=0"})
        for fields in ({}, {"password": "wrong"}):
            assert (await stranger.ask("hello", **fields))["reason"] == "password"
        await stranger.hello(password="se\u0301same ouvre ")
        server.kill()
        server.start()
        assert server.get("/api/rooms", cookie)[0] == 200
        await peers(server, headers=cookie | {"Origin": "https://friend.example"})
    assert "ouvre" not in server.log()
