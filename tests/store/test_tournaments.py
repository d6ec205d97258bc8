"""What keeps a tournament going while it is out of memory, and what its rooms leave for it."""

import pytest

from minerace.store.contract import Append, Lease
from minerace.store.lifetimes import DAY_MS, Lifetimes
from minerace.store.rooms import Rooms
from minerace.store.tournaments import Tournaments
from minerace.tournaments import log
from tests.support.tables import EPOCH
from tests.tournaments.cup import KEPT_MS, ORGANISER, Cup


@pytest.mark.parametrize(
    ("starts_in", "cancelled", "wakes_in"),
    [(DAY_MS, False, DAY_MS), (None, False, 7 * DAY_MS), (None, True, None)],
)
async def test_an_idle_one_is_woken_when_due_and_outlives_that(store, starts_in, cancelled, wakes_in):
    cup, rooms, lease = (
        Cup(start=False, starts_at=starts_in and EPOCH + starts_in),
        Rooms(store, Lifetimes()),
        Lease("ROOM", "a", "t"),
    )
    if cancelled:
        cup.ask(ORGANISER, "cancel_tournament")
    await store.logs.claim(lease, 3000, create=True)
    await store.logs.append([Append(lease, 1, log.write(cup.tournament, None), True)], 3000)
    await Tournaments(store, rooms).unload(lease, cup.tournament, EPOCH + 1000)
    assert await rooms.wakeups.due(EPOCH + 99 * DAY_MS) == ([("ROOM", EPOCH + wakes_in)] if wakes_in else [])
    (stored,) = [stored async for stored in store.logs.scan()]
    assert 0 <= (wakes_in or 0) + KEPT_MS - 1000 - stored.ttl_ms < 60_000
    assert await Tournaments(store, rooms).peek("ROOM") == cup.tournament


async def test_a_replaced_owner_can_neither_set_a_report_back_nor_decide_again(store):
    tournaments, cup = Tournaments(store, Rooms(store, Lifetimes())), Cup(best_of=3)
    table, _ = cup.seat(0)
    stale = table.restored().state
    for _ in range(2):
        cup.win(1)
        latest = await tournaments.report(table.room.state, closed=False)
        await tournaments.report(stale, closed=latest.decided is not None)
        assert await tournaments.reports.get(stale.id) == latest
    assert (latest.scores, latest.decided) == ((0, 2), "played")
