"""The clock of the store's machine is set, forwards and back, while games run and while no server does."""

import asyncio
import os
import time

import pytest

from tests.faults.clocks import LIBRARY, FakeClock
from tests.support.processes import Redis, Server, minerace, wait_for
from tests.support.races import MINES, SAFE, race, secret_mines

HOUR_S = 3600
MARGIN_MS = 600_000
"""Far more than a test takes, and far less than any jump."""

pytestmark = pytest.mark.skipif(LIBRARY is None, reason="needs libfaketime")


@pytest.fixture
def clock(tmp_path):
    return FakeClock(tmp_path)


@pytest.fixture(params=["sqlite", "redis"])
def node(request, tmp_path, clock):
    """The fake clock is the node's, and its store's."""
    redis = None
    if request.param == "redis":
        redis = Redis(tmp_path / "redis")
        redis.env = clock.redis_env
        request.addfinalizer(redis.start().stop)
    server = Server(tmp_path, redis=redis and redis.url)
    server.env = clock.env
    with server:
        yield server
    assert "Traceback" not in server.log(), server.log()


async def jump(node, clock, ahead_s):
    seen = node.log().count("clock jumped")
    clock.set(ahead_s)
    await asyncio.to_thread(
        wait_for, lambda: node.log().count("clock jumped") > seen, "the jump to be noticed"
    )


async def test_a_jump_ends_no_round_and_changes_no_time(node, clock, peers):
    ada, ben = await peers(node), await peers(node)
    began = time.monotonic()
    room = (await race(ada, ben, board="medium"))["room"]
    for ahead_s in (HOUR_S, -2 * HOUR_S):
        await jump(node, clock, ahead_s)
        assert await ada.move("flag", 0, on=False) == "ok"
    least_ms = (await ada.ok("ping"))["now"] - ada.room["starts_at"]
    await ada.clear_board(await secret_mines(node, room))
    await ada.ok("end")
    game = node.json(f"/api/games/{ada.room['game']}")
    won = game["seats"][0]
    assert (won["rank"], won["ranked"]["time_ms"]) == (1, won["time_ms"])
    assert 0 < least_ms <= won["time_ms"] <= (time.monotonic() - began) * 1000
    assert game["finished_at"] == pytest.approx(clock.now_ms(), abs=MARGIN_MS)


@pytest.mark.parametrize(("while_up_s", "while_down_s"), [(HOUR_S, 3 * HOUR_S), (-HOUR_S, -3 * HOUR_S)])
async def test_a_restart_counts_the_time_that_passed_and_no_earlier_jump(
    node, clock, peers, while_up_s, while_down_s
):
    ada = await peers(node)
    room = (await race(ada))["room"]
    await jump(node, clock, while_up_s)
    assert await ada.move("reveal", SAFE[0]) == "ok"
    least_ms = (await ada.ok("ping"))["now"] - ada.room["starts_at"] - 1000
    node.kill()
    clock.set(while_up_s + while_down_s)
    node.start()
    again = await peers(node, token=ada.me["token"])
    await again.ok("join", room=room)
    again.n = ada.n
    await again.clear_board(MINES)
    passed_ms = max(0, while_down_s * 1000)
    assert again.seat()["status"] == "won"
    assert passed_ms + least_ms < again.seat()["time_ms"] < passed_ms + MARGIN_MS


async def test_an_export_takes_the_time_along_that_its_games_go_by(tmp_path, clock, peers):
    first, second = Server(tmp_path / "first"), Server(tmp_path / "second")
    first.env = second.env = clock.env
    with first:
        ada = await peers(first)
        await jump(first, clock, -HOUR_S)
        before = (await ada.ok("ping"))["now"]
    for command, server in [("export", first), ("import", second)]:
        assert minerace(command, tmp_path / "backup.gz", *server.store_options).returncode == 0
    with second:
        assert before < (await peers(second)).me["now"] < before + MARGIN_MS


async def test_an_operators_rename_arrives_after_a_jump(tmp_path, clock, peers):
    node = Server(tmp_path)
    node.env = clock.env
    with node:
        ada = await peers(node)
        await race(ada)
        await jump(node, clock, HOUR_S)
        command = "admin", "rename", ada.me["player"], "Grace", *node.store_options
        assert (await asyncio.to_thread(minerace, *command, env=os.environ | clock.env)).returncode == 0
        await ada.until(lambda: ada.seat()["name"] == "Grace")
