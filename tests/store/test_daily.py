from datetime import date
from zoneinfo import ZoneInfo

import pytest

from minerace.rooms.state import Person
from minerace.rules.board import PRESETS
from minerace.rules.daily.schedule import ONE_DAY, Schedule
from minerace.store.archive import Archive
from minerace.store.lifetimes import DAY_MS, Lifetimes
from minerace.store.operator import backup
from minerace.store.operator.moderator import Moderator
from tests.support.daily import DAY, attempt
from tests.support.tables import EPOCH

MIDNIGHT = Schedule().end_of(DAY)
HOUR_MS = 3_600_000


@pytest.fixture
def archive(store):
    return Archive(store, Lifetimes())


async def new_player(archive, name, bot=False):
    return (await archive.players.create(name, bot, EPOCH))[0]


async def begin(archive, player, now=EPOCH):
    day = await archive.daily.days.today(now)
    assert await archive.daily.hold_sealed(day, player.id, now + HOUR_MS)
    await archive.daily.attempts.begin(day.date, player.id, "ROOM")
    return attempt(Person(player.id, player.name, player.bot), day.date, "seed")


async def finish(archive, table, time_ms):
    """Clear the board in that time, or with None give up. Returns the game's id."""
    table.wait(3000 + (time_ms or 0))
    table.clear_board(0) if time_ms else table.ask(0, "leave")
    for _ in range(2):
        await archive.settle(table.results[0])
    return table.results[0].game.id


async def play(archive, player, time_ms, now=EPOCH):
    return await finish(archive, await begin(archive, player, now), time_ms)


async def day_rows(archive, day=DAY, bots=False, count=10):
    return [(row.rank, row.player.name) for row in await archive.daily.tables.of_day(day, bots, count)]


async def test_a_day_opens_once_it_is_over_and_an_attempt_from_before_midnight_has_ended(archive):
    daily = archive.daily
    ada, ben = await new_player(archive, "Ada"), await new_player(archive, "Ben")
    early = await play(archive, ada, 50_000)
    await daily.open_due(MIDNIGHT - 1, MIDNIGHT - 1)
    table = await begin(archive, ben, MIDNIGHT - 1)
    await daily.open_due(MIDNIGHT + 1000, MIDNIGHT + 1000)
    assert await daily.is_sealed(early) and await archive.games.get(early) is None
    late = await finish(archive, table, 40_000)
    await daily.open_due(MIDNIGHT + 50_000, MIDNIGHT + 50_000)
    assert (await daily.sealed([early, late]), await archive.games.exists([early, late])) == ([0, 0], [1, 1])
    assert (await day_rows(archive), await day_rows(archive, DAY + ONE_DAY)) == ([(1, "Ben"), (2, "Ada")], [])
    assert not await daily.hold_sealed(await daily.days.get(DAY), "a node whose clock is behind", MIDNIGHT)
    assert (await daily.days.today(EPOCH)).date == DAY + ONE_DAY
    assert (await archive.players.collection.get(ada.id)).bests == {}


async def test_an_attempt_that_no_room_ends_is_lost_at_its_deadline_unless_its_game_turns_up(archive):
    daily, ada = archive.daily, await new_player(archive, "Ada")
    table = await begin(archive, ada, MIDNIGHT - 1)
    await daily.open_due(MIDNIGHT + DAY_MS, game_now=MIDNIGHT)  # Only the calendar has jumped.
    assert not (await daily.days.get(DAY)).opened
    await daily.open_due(MIDNIGHT + DAY_MS, MIDNIGHT + DAY_MS)
    assert (await daily.days.get(DAY)).opened and await day_rows(archive) == [(None, "Ada")]
    game = await finish(archive, table, 40_000)
    assert await archive.games.get(game) and await day_rows(archive) == [(1, "Ada")]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_a_change_of_options_applies_from_the_next_day(store, archive, zone):
    first = await archive.daily.days.today(EPOCH)
    changed = Schedule(ZoneInfo(zone), PRESETS["small"])
    days = Archive(store, Lifetimes(), changed).daily.days
    assert await days.today(EPOCH) == await days.today(MIDNIGHT - 1) == first
    second = await days.today(MIDNIGHT)
    assert (second.date, second.board) == (DAY + ONE_DAY, PRESETS["small"])
    assert second.ends_at == changed.end_of(second.date) and second.seed != first.seed
    assert await backup.is_empty(store)


async def test_a_day_that_was_shown_under_a_wrong_clock_is_never_ranked(archive):
    days = archive.daily.days
    await days.today(EPOCH + 365 * DAY_MS)
    await days.past(DAY + ONE_DAY * 9)
    assert (await days.today(EPOCH)).date == DAY
    assert (await days.today(EPOCH + 9 * DAY_MS)).date == DAY + ONE_DAY * 10


async def test_tables_share_tied_ranks_keep_bots_apart_and_turn_on_monday(archive):
    ada, ben, cy = [await new_player(archive, name) for name in ("Ada", "Ben", "Cy")]
    sunday, monday = EPOCH + 2 * DAY_MS, EPOCH + 3 * DAY_MS
    for player, time_ms in [(ada, 30_000), (ben, 30_000), (cy, None)]:
        await play(archive, player, time_ms)
    await play(archive, await new_player(archive, "Program", bot=True), 20_000)
    await play(archive, await new_player(archive, "Too fast"), 1)
    for player, time_ms, now in [(ben, 90_000, sunday), (cy, 10_000, sunday), (ben, 5000, monday)]:
        await play(archive, player, time_ms, now)
    assert sorted(await day_rows(archive), key=str) == [(1, "Ada"), (1, "Ben"), (None, "Cy")]
    assert await day_rows(archive, bots=True) == [(1, "Too fast"), (2, "Program")]
    week = await archive.daily.tables.of_week(date(2027, 1, 11), False, 10)
    assert [(row.rank, row.player.name, row.won, row.time_ms) for row in week] == [
        (1, "Ben", 2, 120_000),
        (2, "Cy", 1, 10_000),
        (3, "Ada", 1, 30_000),
    ]
    assert await archive.daily.record_of(ben.id, monday + DAY_MS) == (3, 3, 2, 2)
    assert await archive.daily.record_of("nobody", monday) == (0, 0, 0, 0)


async def test_a_place_is_shared_by_equal_times_and_counts_no_banned_player(store, archive):
    daily, moderator = archive.daily, Moderator(store, Lifetimes())
    ada, ben, cy, di = [await new_player(archive, name) for name in ("Ada", "Ben", "Cy", "Di")]
    for player, time_ms in [(ada, 30_000), (ben, 40_000), (cy, 40_000)]:
        await play(archive, player, time_ms)
    under_way = await begin(archive, di)

    async def places():
        return [await daily.tables.place(DAY, await daily.attempts.get(DAY, it.id)) for it in (ben, cy)]

    assert await places() == [2, 2]
    for player in (ada, di):
        await moderator.ban(player, True)
    await finish(archive, under_way, 20_000)
    assert await places() == [1, 1]
    for player in (ada, di):
        await moderator.ban(player, False)
    assert await places() == [3, 3]
    assert [row.time_ms for row in await daily.tables.of_week(DAY, False, 2)] == [20_000, 30_000]


async def test_a_ban_hides_a_row_and_deleting_leaves_nothing(store, archive):
    ada, ben = await new_player(archive, "Ada"), await new_player(archive, "Ben")
    game = await play(archive, ada, 30_000)
    await play(archive, ben, 40_000)
    await begin(archive, ada, MIDNIGHT)
    for banned, leader in [(True, "Ben"), (False, "Ada")]:
        await archive.players.change(ada.id, lambda it, banned=banned: setattr(it, "banned", banned))
        assert await day_rows(archive, count=1) == [(1, leader)]
    await Moderator(store, Lifetimes()).delete(ada)
    kept = [it async for it in store.documents.scan("daily:")]
    kept += [it async for it in store.rankings.scan() if it.table.startswith("daily:")]
    assert ben.id in repr(kept) and ada.id not in repr(kept) and game not in repr(kept)
