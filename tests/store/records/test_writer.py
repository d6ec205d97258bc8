"""Records in both stores: through repeats, crashes, two nodes and the bound on history."""

import asyncio
import dataclasses

from minerace.store.archive import Archive
from minerace.store.contract import StoreError
from minerace.store.lifetimes import DAY_MS, Lifetimes
from minerace.store.records.head import PAGE_ROWS, PAGES_KEPT
from tests.store.records.rows import row
from tests.store.test_archive import CrashesAfter, lifetimes


def records_on(store, calls=None):
    if calls:
        store = dataclasses.replace(store, documents=CrashesAfter(store.documents, calls))
    return Archive(store, Lifetimes()).records


def wins_over(rival, count):
    return [row(rivals={rival: 2}) for _ in range(count)]


async def summary(store, player, rival="BEN"):
    """The games listed, oldest first, the number played, and the wins over the rival."""
    record = await records_on(store).of(player, 0)
    games = [it.game for it in await record.rows(record.kept.stop, len(record.kept))]
    return games[::-1], sum(it.played for it in record.tallies), (await record.versus([rival]))[rival].wins


async def test_a_game_costs_two_calls_however_many_played_it(store):
    await records_on(store, iter(range(2))).writer.add({f"P{number}": [row()] for number in range(32)}, 0)
    assert (await summary(store, "P31"))[1] == 1


async def test_a_repeat_changes_nothing_however_late_it_comes(store):
    writer, rows = records_on(store).writer, wins_over("BEN", 4 * PAGE_ROWS)
    for batch in (rows, rows[:1], rows[PAGE_ROWS : PAGE_ROWS + 1], rows[-1:], rows):
        await writer.add({"ADA": batch}, 0)
    assert await summary(store, "ADA") == ([it.game for it in rows], len(rows), len(rows))


async def test_a_loss_undone_many_games_later_counts_once(store):
    writer = records_on(store).writer
    await writer.add({"ADA": [row("lost", attempt=0), *wins_over("BEN", 3 * PAGE_ROWS)]}, 0)
    await writer.add({"ADA": [row(attempt=0)]}, 0)
    games, played, _ = await summary(store, "ADA")
    assert (len(games), played) == (3 * PAGE_ROWS + 2, 3 * PAGE_ROWS + 1)


async def test_a_crash_at_any_step_of_turning_a_page_shows_and_leaves_the_right_counts(store):
    for calls in range(2, 20):
        player, rows = f"ADA{calls}", wins_over("BEN", PAGE_ROWS + 10)
        expected = [it.game for it in rows], len(rows), len(rows)
        try:
            await records_on(store, iter(range(calls))).writer.add({player: rows}, 0)
            break
        except StoreError:
            assert await summary(store, player) == expected
        await records_on(store).writer.add({player: rows[-1:]}, 0)
        assert await summary(store, player) == expected
    assert 5 < calls < 19


async def test_nodes_that_settle_at_once_count_each_game_once(store):
    rows = wins_over("BEN", 3 * PAGE_ROWS)

    async def node(own):
        writer = records_on(store).writer
        for one in own:
            await writer.add({"ADA": [one]}, 0)

    await asyncio.gather(node(rows[::2]), node(rows[1::2]), node(rows[::3]))
    games, played, wins = await summary(store, "ADA")
    assert (sorted(games), played, wins) == (sorted(it.game for it in rows), len(rows), len(rows))


async def test_history_is_bounded_above_ten_thousand_games_and_the_counts_are_not(store):
    writer, rows = records_on(store).writer, wins_over("BEN", 10_200)
    for start in range(0, len(rows), 100):
        await writer.add({"ADA": rows[start : start + 100]}, 0)
    await writer.add({"ADA": rows[:1]}, 0)
    games, played, wins = await summary(store, "ADA")
    assert 10_000 <= len(games) < 10_100 and games == [it.game for it in rows[-len(games) :]]
    assert played == wins == len(rows)
    assert len(await lifetimes(store, "record:page:")) <= PAGES_KEPT + 1


async def test_rivals_come_by_how_often_they_were_met(store):
    rows = [*wins_over("BEN", 40), *wins_over("CY", 70), *wins_over("DI", 1)]
    await records_on(store).writer.add({"ADA": rows}, 0)
    rivals = await (await records_on(store).of("ADA", 0)).rivals()
    assert [(rival, it.wins) for rival, it in rivals.items()] == [("CY", 70), ("BEN", 40), ("DI", 1)]


async def test_a_visitors_unfinished_board_is_not_kept_for_ever(store):
    await records_on(store).writer.add({"ADA": [row("abandoned", at=DAY_MS, attempt=0)]}, 0)
    assert 30 * DAY_MS < (await lifetimes(store, "record:"))["head:ADA"] <= 31 * DAY_MS


async def test_a_forgotten_player_is_in_no_record(store):
    records = records_on(store)
    await records.writer.add({"ADA": wins_over("RIVAL", 70), "RIVAL": wins_over("ADA", 70)}, 0)
    await records.forget("RIVAL")
    assert [it async for it in store.documents.scan("") if b"RIVAL" in it.key.encode() + it.value] == []
    assert (await summary(store, "ADA", "RIVAL"))[1:] == (70, 0)
