from minerace.rooms import timers
from tests.support.races import MINES
from tests.support.tables import Table

MINE = min(MINES)


def test_a_room_reopened_later_knows_who_has_long_been_away():
    table = Table.race(start=False)
    table.drop(0)
    table.drop(1)
    timers.prepare_to_unload(table.room)
    table.drop(0)
    table.restart(down_ms=3_600_000)
    table.join(0)
    table.ask(0, "start")
    assert table.column("status") == ["playing", "waiting"]


def test_a_deserted_round_leaves_memory_and_its_clock_runs_on():
    table = Table.race(players=1)
    table.drop(0)
    assert timers.wake_at(table.room) == table.now + 900_000
    timers.prepare_to_unload(table.room)
    table.drop(0)
    table.restart(down_ms=2_000_000)
    table.wait(0)
    assert (table.fields("phase"), table.column("time_ms")) == ("finished", [900_000])


def test_a_room_out_of_memory_is_woken_when_its_round_can_be_archived():
    table = Table.race()
    table.clear_board(0)
    table.restart(down_ms=5000)
    assert timers.wake_at(table.room) == table.now + 60_000
    table.wait(60_000)
    assert (len(table.results), timers.wake_at(table.room)) == (1, None)
