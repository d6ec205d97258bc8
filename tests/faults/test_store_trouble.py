"""The store dies, stalls, fills up or forgets."""

import shutil
import signal
import sys

import psutil
import pytest

from tests.support.processes import Server, wait_for
from tests.support.races import MINES, SAFE, race


def cells_played(node, peer):
    return [cell for _, _, cell in node.json(f"/api/games/{peer.room['game']}")["seats"][0]["moves"]]


async def back_in_the_room(peer):
    await peer.until(lambda: [it for it in peer.messages if it["t"] == "status"][-1]["waiting"] is False)
    await peer.ok("ping")


async def expect_put_off(peer):
    """Move 1 is refused while move 2 is already on its way."""
    ids = [await peer.send("reveal", cell=cell, n=n) for n, cell in enumerate(SAFE[:2], 1)]
    assert [(await peer.reply_to(each))["code"] for each in ids] == ["unavailable"] * 2
    await peer.message("status", waiting=True)
    assert peer.seat()["progress"] == 0


async def resend_and_win(node, peer):
    await back_in_the_room(peer)
    assert await peer.code("reveal", cell=SAFE[1], n=2) == "unavailable"
    for n, cell in enumerate(SAFE, 1):
        await peer.ok("reveal", cell=cell, n=n)
    assert (peer.seat()["status"], cells_played(node, peer)) == ("won", [0, *SAFE])


@pytest.mark.parametrize("fault", ["killed", "stalled"])
async def test_play_waits_for_redis_and_resumes_unaided_with_the_round_not_timed_out(
    start_node, peers, redis, fault
):
    owner, other = start_node(), start_node()
    ada, watcher = await peers(owner), await peers(other)
    await race(ada, start=False, time_limit_ms=6000)
    await watcher.ok("watch", room=ada.room["id"])
    await ada.ok("start")
    deadline = ada.room["ends_at"]

    redis.kill() if fault == "killed" else redis.signal(signal.SIGSTOP)

    await expect_put_off(ada)
    await watcher.message("status", waiting=True)
    while (await ada.ok("ping"))["now"] < deadline:
        assert owner.get("/healthz")[0] == 503

    redis.start() if fault == "killed" else redis.signal(signal.SIGCONT)

    await resend_and_win(owner, ada)
    await watcher.phase("finished")
    assert (watcher.view["seats"], owner.get("/healthz")[0]) == (ada.view["seats"], 200)
    assert owner.log().count("store is unavailable") == other.log().count("store is unavailable") == 1


async def test_a_full_redis_refuses_clearly_and_applies_nothing(start_node, peers, operator):
    node = start_node()
    ada = await peers(node)
    await race(ada)
    operator.config_set("maxmemory", 1)
    await expect_put_off(ada)
    assert await (await peers(node, hello=False)).code("hello") == "unavailable"
    assert (
        await (await peers(node, token=ada.me["token"])).code("create", mode="solo", board="small")
        == "unavailable"
    )
    operator.config_set("maxmemory", 0)
    await resend_and_win(node, ada)


async def test_an_unfinished_board_can_be_left_while_redis_is_full(start_node, peers, operator):
    ada = await peers(start_node())
    room = (await ada.ok("create", mode="solo", board="large"))["room"]
    assert await ada.move("reveal", 0) == "ok"
    operator.config_set("maxmemory", 1)
    assert await ada.code("leave") == "ok"
    assert operator.keys(f"*{room}*") == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can change the limits of a running process")
async def test_a_full_disk_refuses_clearly_and_applies_nothing(tmp_path, peers):
    with Server(tmp_path) as node:
        ada = await peers(node)
        await race(ada)
        process = psutil.Process(node.popen.pid)
        roomy = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, roomy[1]))
        await expect_put_off(ada)
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        await resend_and_win(node, ada)
    assert "Traceback" not in node.log()


async def test_a_store_that_comes_back_without_its_last_records_gives_everyone_the_truth(
    start_node, peers, redis
):
    node = start_node()
    ada, watcher, latecomer = await peers(node), await peers(node), await peers(node)
    await watcher.ok("watch", room=(await race(ada))["room"])
    await ada.move("reveal", SAFE[0])
    kept = ada.seat()["cells"]
    files = redis.folder / "appendonlydir"
    redis.signal(signal.SIGSTOP)
    shutil.copytree(files, redis.folder / "earlier")
    redis.signal(signal.SIGCONT)
    await ada.move("reveal", SAFE[1])
    await watcher.until(lambda: watcher.seat(0)["cells"] == ada.seat()["cells"])
    await latecomer.ok("create", mode="solo", board="small")

    redis.kill()
    shutil.rmtree(files)
    (redis.folder / "earlier").rename(files)
    redis.start()

    for peer in (ada, watcher):
        await peer.until(lambda peer=peer: peer.seat(0)["cells"] == kept)
    await latecomer.message("left", reason="closed")
    await ada.clear_board(MINES)
    assert cells_played(node, ada) == [0, *SAFE]


async def test_closing_the_socket_while_the_store_is_awaited_leaves_no_ghost(start_node, peers, operator):
    node = start_node()
    host, guest, newcomer = await peers(node), await peers(node), await peers(node, hello=False)
    invite = (await race(host, start=False))["invite"]
    operator.client_pause(700)
    await guest.send("join", room=invite)
    await newcomer.send("hello")
    await newcomer.send("join", room=invite)
    await host.ok("ping")
    await guest.drop()
    await newcomer.drop()
    wait_for(lambda: node.metrics()["minerace_connections"] == 1, "the sockets to close")
    operator.ping()
    again = await peers(node, token=guest.me["token"])
    await again.ok("join", room=invite)
    await again.until(lambda: sum(seat["online"] for seat in again.view["seats"]) == 2)
    await again.drop()
    await host.until(
        lambda: len(host.view["seats"]) > 1 and sum(seat["online"] for seat in host.view["seats"]) == 1
    )


async def test_a_room_that_everyone_dropped_ends_its_round_leaves_memory_and_expires(
    start_node, peers, operator
):
    node = start_node("--keep-race-room-days", "0.00001")
    ada = await peers(node)
    await race(ada, start=False, time_limit_ms=1000)
    await ada.ok("start")
    await ada.drop()
    wait_for(lambda: not operator.keys("minerace:room:*") + operator.keys("*invite*"), "the keys", seconds=60)
    assert (node.metrics()["minerace_rooms"], operator.smembers("minerace:active")) == (0, set())
    assert [game["status"] for game in node.json(f"/api/players/{ada.me['player']}")["games"]] == ["lost"]


async def test_a_hello_that_a_full_redis_refuses_leaves_its_transfer_code_good(start_node, peers, operator):
    node = start_node()
    ada, phone = await peers(node), await peers(node, hello=False)
    code = (await ada.ok("transfer"))["code"]
    operator.config_set("maxmemory", 1)
    assert await phone.code("hello", transfer=code) == "unavailable"
    operator.config_set("maxmemory", 0)
    assert (await phone.ok("hello", transfer=code))["player"] == ada.me["player"]
