"""Real races while a primary is replaced or dies, with and without `--wait-for-replica`."""

import asyncio
import contextlib
import signal

import pytest

from minerace.store.collection import Collection
from minerace.store.contract import StoreError
from tests.deploy.playing import check_race
from tests.support.processes import wait_for
from tests.support.races import MINES, SAFE, race
from tests.support.redis_setups import Cluster, Sentinel


@contextlib.contextmanager
def replicas_cut_off(primary):
    """They lag behind, as over a broken link, and Sentinel still reaches them."""
    primary.call("ACL", "SETUSER", "default", "-psync", "-sync")
    primary.call("CLIENT", "KILL", "TYPE", "replica")
    yield
    if primary.running:
        primary.call("ACL", "SETUSER", "default", "+psync", "+sync")


@contextlib.contextmanager
def replicas_frozen(set_up, primary):
    replicas = [member for member in set_up.members if member.follows() == primary.port]
    for replica in replicas:
        replica.signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for replica in replicas:
            replica.signal(signal.SIGCONT)


async def insist(peer, cell, n):
    while await peer.code("reveal", cell=cell, n=n) != "ok":
        await asyncio.sleep(0.1)


def cells_played(node, peer):
    return [cell for _, _, cell in node.json(f"/api/games/{peer.room['game']}")["seats"][0]["moves"]]


async def test_after_a_failover_to_a_lagging_replica_everyone_sees_what_is_stored(
    tmp_path, start_node, peers
):
    with Sentinel(tmp_path) as sentinel:
        owner, other = start_node(sentinel.url), start_node(sentinel.url)
        ada, watcher = await peers(owner), await peers(other)
        await watcher.ok("watch", room=(await race(ada))["room"])
        assert await ada.move("reveal", SAFE[0]) == "ok"
        kept = ada.seat()["cells"]
        sentinel.wait_until_replicated()
        with replicas_cut_off(sentinel.primary):
            assert await ada.move("reveal", SAFE[1]) == "ok"
            await watcher.until(lambda: watcher.seat(0)["cells"] == ada.seat()["cells"] != kept)
            await asyncio.to_thread(sentinel.kill_primary)

        for peer in (ada, watcher):
            await peer.until(lambda peer=peer: peer.seat(0)["cells"] == kept)
        for n, cell in enumerate(SAFE[1:], 3):
            await insist(ada, cell, n)
        await watcher.phase("finished")
        assert (watcher.view["seats"], cells_played(other, ada)) == (ada.view["seats"], [0, *SAFE])


@pytest.mark.parametrize("kind", ["sentinel", "cluster"])
async def test_a_move_that_no_replica_has_is_refused_and_shown_to_nobody(kind, tmp_path, start_node, peers):
    with Sentinel(tmp_path, replicas=2) if kind == "sentinel" else Cluster(tmp_path, replicas=1) as set_up:
        node = start_node(set_up.url, "--wait-for-replica")
        ada, watcher, latecomer = await peers(node), await peers(node), await peers(node)
        room = (await race(ada))["room"]
        await watcher.ok("watch", room=room)
        assert await ada.move("reveal", SAFE[0]) == "ok"
        where = [set_up.slot_of_room(room)] if kind == "cluster" else []

        with replicas_cut_off(set_up.primary_of(*where) if where else set_up.primary):
            assert await ada.move("reveal", min(MINES)) == "unavailable"
            assert await latecomer.code("watch", room=room) == "unavailable"
            assert "no replica of" in node.log()
            assert node.json("/healthz") == {"status": "ok", "store_errors": True}
            dead = await asyncio.to_thread(set_up.kill_primary, *where)
        await asyncio.to_thread(set_up.revive, dead)

        for n, cell in enumerate(SAFE[1:], 2):
            await insist(ada, cell, n)
        await watcher.phase("finished")
        assert cells_played(node, ada) == [0, *SAFE]
        assert ("Sentinel has made" if kind == "sentinel" else "primaries were") in node.log()
        assert not any("'lost'" in str(message) for message in (*ada.messages, *watcher.messages))


@pytest.mark.parametrize("kind", ["sentinel", "cluster"])
async def test_without_a_replica_no_change_is_confirmed_and_reads_go_on(kind, request, open_store, caplog):
    set_up = request.getfixturevalue(kind)
    store = await open_store(set_up.url, wait_for_replica=True)
    names, keys = Collection(store.documents, "{one}", str), [f"more:{number}" for number in range(100)]

    def put_all():
        return asyncio.gather(*(names.put(key, "Ben", None) for key in keys), return_exceptions=True)

    await names.update("first", lambda _: "Cy")
    primary = set_up.primary_of(set_up.slot_of("one")) if kind == "cluster" else set_up.primary
    with replicas_frozen(set_up, primary):
        for _ in ("makes the change", "finds it made"):
            with pytest.raises(StoreError, match="no replica"):
                await names.update("first", lambda _: "Ada")
        assert all("no replica" in str(outcome) for outcome in await put_all())
        assert await names.get_many(["first", *keys]) == ["Ada", *[None] * len(keys)]
    assert await names.update("first", lambda _: "Ada") == "Ada"
    assert not any(await put_all())
    assert caplog.text.count(f":{primary.port} has no replica") == 1


async def test_no_confirmed_write_is_lost_when_sentinel_promotes_one_of_two_replicas(sentinel, open_store):
    """The other goes on confirming the old primary's writes."""
    store = await open_store(sentinel.url, wait_for_replica=True)
    failover = asyncio.create_task(asyncio.to_thread(sentinel.fail_over))
    confirmed = []
    while not failover.done() or not confirmed:
        with contextlib.suppress(StoreError):
            await store.documents.put(key := f"write:{len(confirmed)}", b"x", None)
            confirmed.append(key)
        await asyncio.sleep(0.005)
    await failover
    assert all(await (await open_store(sentinel.url)).documents.exist(confirmed))


async def test_one_of_two_replicas_is_enough_while_a_sentinel_can_vouch_for_the_primary(
    tmp_path, open_store, caplog
):
    with Sentinel(tmp_path, replicas=2, sentinels=2) as sentinel:
        store = await open_store(sentinel.url, wait_for_replica=True)
        sentinel.replicas[0].signal(signal.SIGSTOP)
        sentinel.sentinels[0].signal(signal.SIGSTOP)
        await store.documents.put("key", b"1", None)
        sentinel.sentinels[1].kill()
        sentinel.sentinels[0].kill()
        with pytest.raises(StoreError, match="no Sentinel answers"):
            await store.documents.put("key", b"2", None)
        assert await store.documents.exist(["key"]) == [True]
        await asyncio.to_thread(wait_for, lambda: "No Sentinel answers" in caplog.text, "a warning")


async def test_replicas_that_sentinel_may_pass_over_are_warned_of(tmp_path, sentinel, open_store):
    async def warnings(set_up, **options):
        return await (await open_store(set_up.url, **options)).backend.warnings()

    with Sentinel(tmp_path, "--replica-priority", "0") as unfit:
        assert ["replica-priority" in it for it in await warnings(unfit, wait_for_replica=True)] == [True]
        assert await warnings(unfit) == await warnings(sentinel, wait_for_replica=True) == []


async def test_a_race_goes_on_while_its_slot_moves_and_its_shard_fails_over(cluster, start_node):
    def slot():
        (key,) = [key for it in cluster.primaries for key in it.call("KEYS", "minerace:room:*:log")]
        return cluster.slot_of(key.decode())

    async def between_moves(step):
        if change := {2: cluster.move_slot, 4: cluster.fail_over, 6: cluster.move_slot}.get(step):
            await asyncio.to_thread(change, slot())

    await check_race(start_node(cluster.url, "--wait-for-replica").url, between_moves)
