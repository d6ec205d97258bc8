"""The audit must notice what a faulty server would do. Real traffic is recorded, and then spoiled."""

from time import perf_counter

import pytest

from bench.contenders import COLYSEUS, OURS, staged
from bench.load.audit import audit
from bench.load.race import Workload, open_races

MOVES = 12


@pytest.fixture(params=[OURS, COLYSEUS])
def played(request):
    with staged(request.param) as stage:
        (race,) = open_races(stage, Workload(rooms=1, racers=2, watchers=2, moves_per_s=0))
        for _ in range(MOVES):
            race.timed.append((perf_counter(), move := race.plan()))
            race.send(move)

        def look():
            return audit([race], stage.dialect, perf_counter())

        assert stage.loop.run_until(lambda: not look().wrong_views, 60)
        yield race, look, stage.dialect


def test_a_watcher_who_misses_the_last_update_is_found_out(played):
    race, look, dialect = played
    whole = look()
    assert whole.delivered == whole.owed == MOVES * 3
    link = race.watchers[0]
    (reading,) = dialect.read([link.messages])
    del link.messages[max(index for index, update in enumerate(reading) if update) :]
    spoiled = look()
    assert spoiled.wrong_views == 1
    assert spoiled.delivered < spoiled.owed == whole.owed


def test_a_racer_is_sent_no_rivals_cells(played):
    race, _, dialect = played
    for seat, reading in enumerate(dialect.read([link.messages for link in race.racers])):
        assert {it[0] for update in filter(None, reading) for it in update.boards + update.cells} == {seat}
