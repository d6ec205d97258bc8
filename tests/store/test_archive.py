import dataclasses
import itertools

import pytest
from msgspec.structs import replace

from minerace.rooms.state import Person
from minerace.store.archive import Archive
from minerace.store.contract import StoreError
from minerace.store.leaderboards import WEEK_MS, Table, week_of
from minerace.store.lifetimes import DAY_MS, Lifetimes
from tests.support import tables
from tests.support.tables import EPOCH

PEOPLE, BOTS = Table("large", True, False), Table("large", True, True)
labels = map(str, itertools.count())


@pytest.fixture
def archive(store):
    return Archive(store, Lifetimes())


async def new_player(archive, name, bot=False):
    return (await archive.players.create(name, bot, EPOCH))[0]


def duel_won_by(winner, loser, time_ms, later_ms=0):
    people = [Person(player.id, player.name) for player in (winner, loser)]
    table = tables.Table.duel(*people, secrets=next(labels))
    table.room.away_since.clear()
    table.now += later_ms
    table.wait(5000 + time_ms)
    table.clear_board(0)
    table.wait(60_000)
    return table.results[0]


async def rows(archive, table):
    return [(player.name, best.time_ms) for player, best in await archive.leaderboards.top(table, 10)]


async def lifetimes(store, prefix):
    return {it.key.partition(":")[2]: it.ttl_ms async for it in store.documents.scan(prefix)}


async def test_a_token_is_stored_only_as_a_hash(store, archive):
    player, token = await archive.players.create("Ada", False, EPOCH)
    secret = token.partition(".")[2].encode()
    assert [it async for it in store.documents.scan("") if secret in it.value + it.key.encode()] == []
    assert await archive.players.identify(token) == player
    assert await archive.players.identify(f"{player.id}.guess") is await archive.players.identify("") is None


async def test_a_player_has_one_row_with_their_best_time_and_ties_go_to_the_earlier(archive):
    ada, ben, cy = [await new_player(archive, name) for name in ("Ada", "Ben", "Cy")]
    for later, (winner, time_ms) in enumerate([(ben, 50_000), (ada, 60_000), (ada, 50_000), (ada, 70_000)]):
        await archive.settle(duel_won_by(winner, cy, time_ms, later_ms=later))
    assert await rows(archive, PEOPLE) == [("Ben", 50_000), ("Ada", 50_000)]
    assert await rows(archive, BOTS) == await rows(archive, PEOPLE._replace(no_guess=False)) == []


def test_a_week_begins_on_monday_at_midnight_utc():
    monday = 1_798_416_000_000  # 28 December 2026
    assert week_of(monday - 1) + 1 == week_of(monday) == week_of(monday + WEEK_MS - 1)


async def test_a_slower_time_still_tops_a_new_week(archive):
    ada, ben = await new_player(archive, "Ada"), await new_player(archive, "Ben")
    await archive.settle(duel_won_by(ada, ben, 40_000))
    await archive.settle(duel_won_by(ada, ben, 90_000, later_ms=WEEK_MS))
    assert await rows(archive, PEOPLE) == [("Ada", 40_000)]
    assert await rows(archive, PEOPLE._replace(week=week_of(EPOCH) + 1)) == [("Ada", 90_000)]


async def test_a_bot_and_a_win_faster_than_any_human_go_on_the_bot_board(archive):
    bot, quick = await new_player(archive, "Bot", bot=True), await new_player(archive, "Quick")
    await archive.settle(duel_won_by(bot, quick, 90_000))
    await archive.settle(duel_won_by(quick, bot, 900))
    assert (await rows(archive, PEOPLE), await rows(archive, BOTS)) == ([], [("Quick", 900), ("Bot", 90_000)])


async def test_only_a_replay_behind_a_row_is_kept_for_ever_and_so_is_whoever_has_played(store, archive):
    ada, ben, visitor = [await new_player(archive, name) for name in ("Ada", "Ben", "Visitor")]
    beaten, best, slower = [duel_won_by(ada, ben, time_ms) for time_ms in (50_000, 40_000, 60_000)]
    for result in (beaten, best, slower):
        await archive.settle(result)
    games, players = await lifetimes(store, "game:"), await lifetimes(store, "player:")
    assert games[best.game.id] is players[ada.id] is players[ben.id] is None
    for ttl_ms in (games[beaten.game.id], games[slower.game.id], players[visitor.id]):
        assert 29 * DAY_MS < ttl_ms <= 31 * DAY_MS


async def test_a_duel_moves_both_ratings_and_a_tie_moves_neither(archive):
    ada, ben, cy, di = [await new_player(archive, name) for name in ("Ada", "Ben", "Cy", "Di")]
    changes = await archive.settle(duel_won_by(ada, ben, 50_000))
    assert changes[0] > 0 > changes[1]
    assert await archive.careers.top(False, 10) == [
        (ada.id, 1000 + changes[0], 1),
        (ben.id, 1000 + changes[1], 1),
    ]
    tie = duel_won_by(cy, di, 50_000)
    tie.game.seats[1].rank = 1
    assert await archive.settle(tie) == {}
    assert len(await archive.careers.top(False, 10)) == 2


async def test_an_unrated_race_changes_no_rating(archive):
    ada, ben = await new_player(archive, "Ada"), await new_player(archive, "Ben")
    result = duel_won_by(ada, ben, 50_000)
    assert await archive.settle(result._replace(game=replace(result.game, rated=False))) == {}
    assert (await archive.careers.top(False, 10), len((await archive.careers.of(ben.id)).games)) == ([], 1)


class CrashesAfter:
    """The real store, in a process that dies once it has made so many calls."""

    def __init__(self, real, calls):
        self._real, self._calls = real, calls

    def __getattr__(self, name):
        async def call(*args, **options):
            if next(self._calls, None) is None:
                raise StoreError("crashed")
            return await getattr(self._real, name)(*args, **options)

        return call


async def test_a_crash_at_any_step_of_settling_still_ranks_the_game_exactly_once(store, archive):
    outcomes, finished = [], False
    while not finished:
        ada, ben = await new_player(archive, "Ada"), await new_player(archive, "Ben")
        result = duel_won_by(ada, ben, 50_000)
        calls = iter(range(len(outcomes)))
        parts = {name: CrashesAfter(getattr(store, name), calls) for name in ("documents", "rankings")}
        try:
            await Archive(dataclasses.replace(store, **parts), Lifetimes()).settle(result)
            finished = True
        except StoreError:
            pass
        changes = await archive.settle(result)
        careers = [await archive.careers.of(player.id) for player in (ada, ben)]
        ratings = {player: rating for player, rating, _ in await archive.careers.top(False, 200)}
        listed = [
            best.game for player, best in await archive.leaderboards.top(PEOPLE, 200) if player.id == ada.id
        ]
        assert listed == [result.game.id]
        assert (await lifetimes(store, f"game:{result.game.id[:-1]}")) == {result.game.id: None}
        outcomes.append(
            (changes, [(len(it.games), it.rated_games) for it in careers], ratings[ada.id], ratings[ben.id])
        )
    assert len(outcomes) > 15
    assert outcomes == [outcomes[-1]] * len(outcomes)
    assert outcomes[-1][1] == [(1, 1), (1, 1)]


async def test_a_game_that_enters_no_table_is_settled_in_three_calls(store, archive):
    def unranked(result):
        seats = [replace(seat, ranked=None) for seat in result.game.seats]
        return result._replace(game=replace(result.game, rated=False, seats=seats))

    ada, ben, cy = [await new_player(archive, name) for name in ("Ada", "Ben", "Cy")]
    calls = itertools.count()
    counted = Archive(dataclasses.replace(store, documents=CrashesAfter(store.documents, calls)), Lifetimes())
    await counted.settle(unranked(duel_won_by(ada, ben, 50_000)))  # The first also learns the format.
    result, before = unranked(duel_won_by(ada, cy, 50_000)), next(calls)
    await counted.settle(result)
    assert next(calls) - before - 1 == 3
    assert await archive.games.get(result.game.id) == result.game
    assert (await archive.players.collection.get(cy.id)).has_played
    assert len((await archive.careers.of(ada.id)).games) == 2
    assert len((await archive.records.of(ada.id, 0)).kept) == 2
