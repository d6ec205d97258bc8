"""One suite for every kind of store."""

import asyncio

import pytest

from minerace.cli.storage import Location
from minerace.store.collection import Collection
from minerace.store.contract import Append, Claimed, Held, Lease, Swap

LONG = 60_000
MINE, THEIRS = Lease("ROOM", "here", "token-1"), Lease("ROOM", "there", "token-2")


@pytest.fixture(params=["sqlite", "redis", "sentinel", "cluster", "sentinel-waiting", "cluster-waiting"])
async def store(request, tmp_path):
    kind, _, waiting = request.param.partition("-")
    url = None if kind == "sqlite" else request.getfixturevalue(kind).url
    async with Location(url, tmp_path, wait_for_replica=bool(waiting)).open(serving=True) as opened:
        yield opened


async def passed(store, ms):
    """Lifetimes run on the store's own clock."""
    until = await store.backend.now_ms() + ms
    while await store.backend.now_ms() <= until:
        pass


async def room_with(store, *entries, lease=MINE):
    await store.logs.claim(lease, LONG, create=True)
    for seq, entry in enumerate(entries, 1):
        assert await store.logs.append([Append(lease, seq, entry, seq == 1)], LONG) == [True]


async def test_documents_come_back_as_they_went_in(store):
    await store.documents.put("a:李*", b"\x00\xff", None)
    assert await store.documents.get(["a:李*", "absent"]) == [b"\x00\xff", None]
    assert await store.documents.get([]) == []
    await store.documents.delete("a:李*")
    assert await store.documents.get(["a:李*"]) == [None]


async def test_a_swap_needs_the_old_value(store):
    steps = [(None, b"1"), (None, b"2"), (b"2", b"3"), (b"1", b"3"), (b"3", None), (b"3", None)]
    made = await store.documents.swap([Swap("key", old, new) for old, new in steps])
    assert made == [True, False, False, True, True, False]


async def test_concurrent_updates_all_count(store):
    collection = Collection(store.documents, "count", int)
    names = [["shared", f"one of {number % 5}"] for number in range(20)]
    await asyncio.gather(
        *(collection.update_many(dict.fromkeys(keys, lambda count: (count or 0) + 1)) for keys in names)
    )
    assert await collection.get_many(["shared", "one of 0", "one of 4"]) == [20, 4, 4]
    assert sorted(await asyncio.gather(collection.take("shared"), collection.take("shared")), key=bool) == [
        None,
        20,
    ]


async def test_lifetimes_run_out_can_be_lifted_and_outlast_a_rewrite(store):
    documents = store.documents
    for key in ("k:brief", "k:kept", "k:rewritten"):
        await documents.put(key, b"old", LONG)
    await documents.keep("k:brief", 1)
    await documents.keep("k:kept", None)
    await documents.rewrite("k:rewritten", b"new")
    await documents.rewrite("k:absent", b"new")
    await documents.put("other", b"x", None)
    await passed(store, 2)
    await documents.keep("k:brief", None)
    found = {it.key: (it.value, it.ttl_ms and 0 < it.ttl_ms <= LONG) async for it in documents.scan("k:")}
    assert found == {"k:kept": (b"old", None), "k:rewritten": (b"new", True)}


async def test_a_scan_finds_each_of_many_documents_once(store):
    keys = sorted(f"many:{number}" for number in range(1100))
    for start in range(0, len(keys), 50):  # Each call has a deadline, and those made together share it.
        await asyncio.gather(*(store.documents.put(key, b"x", None) for key in keys[start : start + 50]))
    assert sorted([document.key async for document in store.documents.scan("many:")]) == keys


async def test_rankings_sort_by_score_and_can_keep_the_lower(store):
    rankings = store.rankings
    for member, score in [("b", 5), ("a", 5), ("c", 1_800_000_000_000), ("d", -3), ("d", 7), ("e", 9)]:
        await rankings.set("table", member, score, only_lower=True)
    await rankings.set("table", "a", 6)
    await rankings.remove("table", "e")
    assert await rankings.top("table", 3) == [("d", -3), ("b", 5), ("a", 6)]
    assert [await rankings.place("table", member) for member in "dbac?"] == [1, 2, 3, 4, None]
    assert [await rankings.count_below("table", score) for score in (-3, 5, 6, 7)] == [0, 1, 2, 3]
    assert [(it.table, it.rows[-1], it.ttl_ms) async for it in rankings.scan()] == [
        ("table", ("c", 1_800_000_000_000), None)
    ]


async def test_a_table_that_has_expired_starts_empty(store):
    await store.rankings.set("week", "a", 1, ttl_ms=1)
    await passed(store, 2)
    assert await store.rankings.top("week", 5) == []
    await store.rankings.set("week", "b", 2, ttl_ms=LONG)
    assert await store.rankings.top("week", 5) == [("b", 2)]


async def test_an_unknown_room_cannot_be_claimed_and_leaves_no_trace(store):
    assert await store.logs.claim(MINE, LONG) is None
    assert await store.logs.orphans(set()) == [stored async for stored in store.logs.scan()] == []


async def test_a_held_room_names_its_owner(store):
    await room_with(store, b"state")
    held = await store.logs.claim(THEIRS, LONG, create=True)
    assert isinstance(held, Held)
    assert held.node == "here" and 0 < held.remaining_ms <= LONG


async def test_the_room_of_a_node_that_is_gone_can_be_taken_at_once_and_its_token_is_void(store):
    logs = store.logs
    await room_with(store, b"state")
    assert (await logs.orphans(set(), gone={"another"}), await logs.orphans(set(), gone={"here"})) == (
        [],
        ["ROOM"],
    )
    assert isinstance(await logs.claim(THEIRS, LONG, gone={"another"}), Held)
    assert (await logs.claim(THEIRS, LONG, gone={"another", "here"}))[:2] == ([b"state"], 1)
    assert await logs.append([Append(MINE, 2, b"late", False), Append(THEIRS, 2, b"new", False)], LONG) == [
        False,
        True,
    ]
    assert (await logs.claim(MINE, LONG, gone={"here"})).node == "there"


async def test_a_checkpoint_replaces_all_before_it(store):
    await room_with(store, b"state", b"move")
    await store.logs.append([Append(MINE, 3, b"newer", True), Append(MINE, 4, b"more", False)], LONG)
    assert (await store.logs.claim(MINE._replace(token="again"), LONG))[:2] == ([b"newer", b"more"], 4)


async def test_an_append_is_stored_once_and_in_order_and_does_not_spoil_its_batch(store):
    other = Lease("OTHER", "here", "token-3")
    await room_with(store, b"state")
    await room_with(store, b"state", lease=other)
    batch = [
        Append(MINE, 1, b"repeat", False),
        Append(MINE, 3, b"gap", False),
        Append(other, 2, b"fine", False),
    ]
    assert await store.logs.append(batch, LONG) == [False, False, True]
    assert {it.room: it.entries async for it in store.logs.scan()} == {
        "ROOM": [b"state"],
        "OTHER": [b"state", b"fine"],
    }


async def test_a_lapsed_lease_can_do_nothing_whether_or_not_another_has_taken_over(store):
    logs = store.logs
    await room_with(store, b"state")
    assert await logs.renew([(MINE, 1)], 1) == [True]
    renewed_by = await store.backend.now_ms()
    await passed(store, 2)
    assert await logs.orphans(set()) == ["ROOM"]
    assert await logs.orphans({"ROOM"}) == []
    for _ in range(2):
        assert await logs.append([Append(MINE, 2, b"late", False)], LONG) == [False]
        assert await logs.renew([(MINE, 1)], LONG) == [False]
        await logs.release(MINE, 0)
        claimed = await logs.claim(THEIRS, LONG)
        assert claimed.entries == [b"state"]
        assert claimed.alive_at <= renewed_by


async def test_a_renewal_notices_that_the_log_has_lost_entries(store):
    await room_with(store, b"state")
    assert await store.logs.renew([(MINE, 2), (MINE, 1)], LONG) == [False, True]


async def test_a_released_room_is_free_at_once_and_lives_for_its_lifetime(store):
    logs = store.logs
    await room_with(store, b"state")
    await logs.release(MINE, LONG)
    assert await logs.orphans(set()) == []
    assert [0 < stored.ttl_ms <= LONG async for stored in logs.scan()] == [True]
    assert isinstance(await logs.claim(THEIRS, LONG), Claimed)
    assert [stored.ttl_ms async for stored in logs.scan()] == [None]
    await logs.release(THEIRS, 1)
    await passed(store, 2)
    assert await logs.claim(MINE, LONG) is None


async def test_a_room_released_without_a_lifetime_is_an_orphan(store):
    await room_with(store, b"state")
    await store.logs.release(MINE, None)
    assert await store.logs.orphans(set()) == ["ROOM"]


async def test_a_scan_finds_each_of_more_rooms_than_one_call_reads(store):
    leases = [Lease(f"room{number}", "node", "token") for number in range(230)]
    for lease in leases:
        await store.logs.claim(lease, LONG, create=True)
    await store.logs.append([Append(lease, 1, lease.room.encode(), True) for lease in leases[5:]], LONG)
    found = [(stored.room, stored.entries) async for stored in store.logs.scan()]
    assert sorted(found) == sorted((lease.room, [lease.room.encode()]) for lease in leases[5:])
