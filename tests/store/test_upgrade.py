import pytest

from minerace.store.contract import FORMAT, StoreError
from minerace.store.upgrade import QUIET_MS, Nodes, Upgrade


async def test_an_empty_store_begins_at_the_newest_format(store):
    assert (await store.backend.format(), await Upgrade(store).is_complete()) == (FORMAT, True)


async def test_the_move_waits_until_no_older_node_has_been_seen_for_a_minute(store):
    await store.backend.set_format(1)
    now = await store.backend.now_ms()
    await store.rankings.set("live:nodes", "older", now)  # All that a format 1 node says of itself.
    assert await Nodes(store).announce("newer", now) == ["older"]
    assert await Nodes(store).announce("newer", now + 20_000) == []
    assert (await Upgrade(store).run(now + QUIET_MS - 1), await store.backend.format()) == (False, 1)
    assert (await Upgrade(store).run(now + QUIET_MS), await store.backend.format()) == (True, FORMAT)


async def test_a_move_that_was_cut_short_keeps_older_releases_out_and_is_finished_by_the_next(store):
    await store.backend.set_format(1)
    attempts = []

    async def migrate():
        attempts.append(await store.backend.format())
        if len(attempts) == 1:
            raise StoreError("away")

    with pytest.raises(StoreError):
        await Upgrade(store, [migrate]).run(0)
    assert not await Upgrade(store).is_complete()
    for _ in range(2):
        assert await Upgrade(store, [migrate]).run(0)
    assert attempts == [FORMAT, FORMAT]
