"""What goes wrong at start-up gets one line that says what to do."""

import json
import sqlite3

import psutil
import pytest
import redis as redis_py

from tests.support.processes import Redis, Server, free_port, minerace, wait_for
from tests.support.races import MINES, race


def complaint(*options):
    result = minerace("serve", "--port", free_port(), *options)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


def test_a_port_in_use(server, tmp_path):
    assert "choose another with --port" in complaint("--port", server.port, "--data-dir", tmp_path)


def test_a_second_server_on_one_sqlite_file(server):
    assert "Another Minerace server is using" in complaint(*server.store_options)


def test_an_unreachable_redis_without_giving_its_password_away():
    message = complaint("--redis", f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "leave out --redis" in message and "hunter2" not in message


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--redis", "localhost"], "redis://localhost:6379"),
        (["--workers", "2"], "needs --redis"),
        (["--trusted-proxy", "my-proxy"], "10.0.0.0/8"),
        (["--base-path", '/"><script>'], "/games/mines"),
        (["--public-url", "example.org"], "https://example.org"),
    ],
)
def test_a_wrong_option(options, advice):
    assert advice in complaint(*options)


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "minerace.db").write_text("notes " * 100)
    assert "not a database" in complaint("--data-dir", tmp_path)


def test_newer_data_is_refused_untouched(tmp_path, redis):
    database = sqlite3.connect(tmp_path / "minerace.db")
    database.execute("PRAGMA user_version = 99")
    database.close()
    before = (tmp_path / "minerace.db").read_bytes()
    assert "Upgrade Minerace" in complaint("--data-dir", tmp_path)
    assert (tmp_path / "minerace.db").read_bytes() == before
    with redis_py.Redis(port=redis.port) as client:
        client.set("minerace:format", 99)
        assert "Upgrade Minerace" in complaint("--redis", redis.url)
        assert client.keys() == [b"minerace:format"]


def test_settings_that_lose_data_are_warned_of_in_a_json_log_chosen_by_variable(tmp_path):
    with Redis(tmp_path / "redis", "--appendonly", "no", "--maxmemory-policy", "allkeys-lru") as redis:
        server = Server(tmp_path, "--max-connections=100", redis=redis.url)
        server.env["MINERACE_LOG_FORMAT"] = "json"
        with server:
            wait_for(lambda: "noeviction" in server.log(), "the warnings")
    lines = [json.loads(line) for line in server.log().splitlines()]
    assert ["appendonly" in line["message"] for line in lines if line["level"] == "warning"] == [True, False]
    assert server.popen.returncode == 0


def test_the_first_lines_say_who_can_get_in_and_what_will_go_wrong(server, tmp_path):
    class FewFiles(Server):
        def command(self):
            return ["sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh", *super().command()]

    doubtful = FewFiles(tmp_path, "--password=sesame", "--public-url=https://example.org")
    doubtful.env = {"MINERACE_REDIS_URL": "x", "MINERACE_SERVICE_HOST": "x", "MINERACE_PORT_80_TCP": "x"}
    with doubtful:
        wait_for(lambda: "open files" in doubtful.log(), "the warnings")
    lines = doubtful.log().splitlines()
    assert "It is private" in lines[1] and "It is open" in server.log().splitlines()[1]
    stray, proxy, files = [line for line in lines if "WARNING" in line]
    assert "MINERACE_REDIS_URL" in stray and "Did you mean MINERACE_REDIS?" in stray
    assert "--trusted-proxy" in proxy
    assert "20,000" in files and "1,024" in files


async def test_workers_share_a_port_and_one_that_dies_is_replaced(tmp_path, redis, peers):
    with Server(tmp_path, "--workers", "2", redis=redis.url) as server:

        def workers():
            children = psutil.Process(server.popen.pid).children()
            return [it for it in children if "spawn_main" in str(it.as_dict(["cmdline"]))]

        wait_for(
            lambda: (
                'minerace_rooms{worker="0"}' in (it := server.metrics())
                and 'minerace_rooms{worker="1"}' in it
            ),
            "both",
        )
        first = workers()
        first[0].kill()
        wait_for(lambda: not first[0].is_running(), "the supervisor to notice")
        wait_for(lambda: len(workers()) == 2 and first[0] not in workers(), "a new worker")
        racers = [await peers(server) for _ in range(6)]
        await race(*racers)
        for racer in racers:
            await racer.clear_board(MINES)
        assert [racer.seat()["rank"] for racer in racers] == [1, 2, 3, 4, 5, 6]
        last = workers()
    assert (server.popen.returncode, any(it.is_running() for it in last)) == (0, False)
    assert "Traceback" not in server.log()


def test_the_demo_has_races_teams_and_a_tournament_to_watch(tmp_path):
    class Demo(Server):
        def command(self):
            return ["demo" if part == "serve" else part for part in super().command()]

    def under_way():
        rooms[:] = demo.json("/api/rooms")["rooms"]
        return len(rooms) == 5 and all(any(seat["progress"] for seat in room["seats"]) for room in rooms)

    rooms = []
    with Demo(tmp_path) as demo:
        wait_for(under_way, "the games", seconds=60)
    (teams,) = [room["id"] for room in rooms if room["teams"]]
    (tournament,) = {room["tournament"] for room in rooms if room.get("tournament")}
    assert f"/r/{teams}" in demo.log() and f"/t/{tournament}" in demo.log()
    assert "Traceback" not in demo.log()
