"""The contract on a Cluster whose slots move, whose shards fail, and whose clocks differ."""

import asyncio
import contextlib
import itertools
import signal

import pytest

from minerace.store.contract import Append, Claimed, Held, Lease, StoreError, Swap
from tests.faults.clocks import LIBRARY, FakeClock
from tests.support.redis_setups import Cluster

LONG = 60_000


async def a_room_on_each_shard(cluster, store):
    names = (f"room{number}" for number in itertools.count())
    leases = [
        Lease(
            next(it for it in names if cluster.primary_of(cluster.slot_of_room(it)) is shard), "here", "token"
        )
        for shard in cluster.primaries
    ]
    for lease in leases:
        await store.logs.claim(lease, LONG, create=True)
    assert await append(store, leases, 1) == [True] * len(leases)
    return leases


async def append(store, leases, seq):
    return await store.logs.append([Append(lease, seq, b"%d" % seq, seq == 1) for lease in leases], LONG)


async def test_each_entry_is_stored_once_at_every_stage_of_a_slots_move(cluster, open_store):
    store = await open_store(cluster.url)
    moved, *others = leases = await a_room_on_each_shard(cluster, store)
    slot, document = cluster.slot_of_room(moved.room), f"beside:{{{moved.room}}}"
    await store.documents.put(document, b"1", None)

    with cluster.moving(slot) as move_keys:
        assert await append(store, leases, 2) == [True, True, True]
        move_keys(f"minerace:room:{{{moved.room}}}:log")
        assert await append(store, leases, 3) == [False, True, True], "half of it has moved"
        move_keys(f"minerace:room:{{{moved.room}}}:lease", f"minerace:doc:{document}")
        for primary in cluster.primaries:
            primary.call("SCRIPT", "FLUSH")
        assert await append(store, [moved], 3) == [True]
        assert await store.logs.renew([(lease, 3) for lease in leases], LONG) == [True, True, True]
        assert await store.documents.swap([Swap(document, b"1", b"2"), Swap("far", None, b"3")]) == [
            True,
            True,
        ]
        assert await store.documents.get([document, "absent", "far"]) == [b"2", None, b"3"]

    assert await append(store, [moved, *others], 4) == [True, True, True]
    assert [it.entries async for it in store.logs.scan()] == [[b"1", b"2", b"3", b"4"]] * 3


async def test_a_scan_finds_what_moves_to_a_shard_that_it_has_left_behind(cluster, open_store):
    store = await open_store(cluster.url)
    rooms = [lease.room for lease in await a_room_on_each_shard(cluster, store)]
    found = []
    async for stored in store.logs.scan():
        if not found:
            scanned = cluster.primary_of(cluster.slot_of_room(stored.room))
            for room in set(rooms) - {stored.room}:
                cluster.move_slot(cluster.slot_of_room(room), scanned)
        found.append(stored.room)
    assert sorted(found) == sorted(rooms)


async def test_a_subscription_follows_its_slot_and_a_new_primary(cluster, open_store):
    here, there = await open_store(cluster.url), await open_store(cluster.url)
    slot = cluster.slot_of("minerace:node:here")
    async with contextlib.aclosing(here.bus.listen("here")) as messages:
        for change in (lambda _: None, cluster.move_slot, cluster.fail_over):
            await asyncio.to_thread(change, slot)
            assert await anext(messages) is None
            assert cluster.primary_of(slot).call("PUBSUB", "SHARDCHANNELS") == [b"minerace:node:here"]
            assert await there.bus.absent(["here", "nobody"]) in ({"nobody"}, None)
            await there.bus.send([("nobody", b"lost"), ("here", b"hello")])
            assert await anext(messages) == b"hello"


async def test_a_frozen_shard_takes_only_its_own_rooms_with_it(tmp_path, open_store):
    """The shard is frozen for two time-outs, after which the shared cluster would be about to replace it."""
    with Cluster(tmp_path, node_timeout_ms=60_000) as cluster:
        store = await open_store(cluster.url)
        leases = await a_room_on_each_shard(cluster, store)
        frozen = cluster.primaries[0]
        frozen.signal(signal.SIGSTOP)
        try:
            assert await append(store, leases, 2) == [False, True, True]
            with pytest.raises(StoreError, match=f"{frozen.port} does not answer"):
                await append(store, leases[:1], 2)
        finally:
            frozen.signal(signal.SIGCONT)
        while await store.logs.renew([(lease, 1) for lease in leases], LONG) != [True, True, True]:
            await asyncio.sleep(0.02)


@pytest.mark.skipif(not LIBRARY, reason="faketime is not installed")
async def test_leases_go_by_one_clock_whatever_the_shards_own_say(tmp_path, open_store):
    cluster = Cluster(tmp_path)
    for member, ahead_s in zip(cluster.members, (-3600, 0, 3600), strict=True):
        (clock := FakeClock(member.folder)).set(ahead_s)
        member.env = clock.redis_env
    with cluster:
        here, there = await open_store(cluster.url), await open_store(cluster.url)
        began = await here.backend.now_ms()
        leases = await a_room_on_each_shard(cluster, here)
        for lease, shard in zip(leases, [*cluster.members[1:], cluster.members[0]], strict=True):
            cluster.move_slot(cluster.slot_of_room(lease.room), shard)
        assert await there.logs.orphans(set()) == []
        for lease in leases:
            assert isinstance(await there.logs.claim(Lease(lease.room, "there", "other"), LONG), Held)
        assert await append(here, leases, 2) == [True, True, True]
        for lease in leases:
            claimed = await there.logs.claim(Lease(lease.room, "there", "other"), LONG, gone={"here"})
            assert isinstance(claimed, Claimed) and began <= claimed.alive_at <= await there.backend.now_ms()
