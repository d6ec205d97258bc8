"""What a series and a titled room leave in each store."""

import pytest

from minerace.rooms import log
from minerace.rooms.event import series
from minerace.store.contract import Append, Lease
from minerace.store.lifetimes import DAY_MS, Lifetimes
from minerace.store.operator.moderator import Moderator
from minerace.store.rooms import Rooms
from minerace.store.series import SeriesArchive
from tests.support.races import LAYOUT
from tests.support.tables import EPOCH, Table


def win(table, seat):
    assert table.ask(0, "start", layout=LAYOUT) == "ok"
    table.clear_board(seat)
    table.ask(0, "end")
    return table.restored(), table.results[-1].game


async def test_a_round_counts_once_however_often_and_late_it_is_noted(store):
    archive = SeriesArchive(store, DAY_MS)
    table = Table.race(start=False, series={"kind": "wins", "target": 3})
    first, second = win(table, 0), win(table, 1)
    table.ask(0, "start", retry=True)
    table.clear_board(0)
    table.ask(0, "end")
    practice = table.room, table.results[-1].game
    for room, game in (first, first, second, first, second, practice, (table.room, None)):
        await archive.note(room, game, EPOCH)
    results = await archive.find(table.room.state.series_id)
    assert [it.game for it in results.rounds] == [first[1].id, second[1].id]
    assert [it.score for it in results.entrants.values()] == [1, 1]


@pytest.mark.parametrize(("title", "days"), [(None, 1), ("Fridays", 90)])
async def test_a_titled_room_and_its_invite_are_kept_for_ninety_days(store, title, days):
    rooms, room, lease = (
        Rooms(store, Lifetimes()),
        Table.race(start=False, title=title).room,
        Lease("ROOM", "node", "token"),
    )
    await rooms.issue_invite(room.state)
    await store.logs.claim(lease, 30_000, create=True)
    assert await store.logs.append([Append(lease, 1, log.checkpoint(room), True)], 30_000) == [True]
    await rooms.unload(lease, room.state, None, EPOCH)
    kept = [*[it async for it in store.logs.scan()], *[it async for it in store.documents.scan("invite:")]]
    assert [round(it.ttl_ms / DAY_MS) for it in kept] == [days, days]


def test_the_results_are_bounded_and_a_returning_player_is_listed_once():
    table, results = Table.race(1, start=False, series={"kind": "wins", "target": 99}), None
    for number in range(series.ROUNDS_KEPT + 5):
        guest = table.join(1 + number % 120)
        results = series.brought_up_to_date(results, *win(table, guest if number % 120 < 110 else 0), EPOCH)
        table.ask(guest, "leave")
    assert (len(results.rounds), len(results.entrants)) == (series.ROUNDS_KEPT, series.ENTRANTS_KEPT)
    assert results.left_out
    assert results.rounds[-1].round == results.played == series.ROUNDS_KEPT + 5
    assert len({it.player for it in results.entrants.values()}) == series.ENTRANTS_KEPT
    assert all(it.outcomes.keys() <= results.entrants.keys() for it in results.rounds)


async def test_the_results_lose_a_title_whose_author_is_banned(store):
    moderator = Moderator(store, Lifetimes())
    archive, now = moderator.archive, await moderator.now_ms()
    table = Table.race(start=False, title="Rude", series={"kind": "wins", "target": 1})
    await archive.series.note(*win(table, 0), now)
    titles = []
    for player in ("P1", "P0"):
        await moderator.ban(await archive.players.ensure(player, "Someone", False, now), True)
        titles.append((await archive.series.find(table.room.state.series_id)).title)
    assert titles == ["Rude", "Untitled"]
