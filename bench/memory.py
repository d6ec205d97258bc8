"""The server's resident memory: per watcher, per room, and while rooms come and go."""

import math
import statistics
from dataclasses import replace
from time import perf_counter

from bench.contenders import Stage
from bench.load.race import Race, Workload, add_watchers, open_races
from bench.trial import Figures, announce

_CHURN_ROOMS_PER_S = 10


def per_watcher(stage: Stage, watchers: int) -> Figures:
    """A first tenth comes before the first reading, to pay for what the server allocates only once."""
    races = open_races(stage, Workload(rooms=1, racers=2, watchers=watchers // 10, moves_per_s=0))
    before = _resident_kb(stage)
    add_watchers(stage, races, watchers)
    return {"kb": (_resident_kb(stage) - before) / watchers, "dropped": _dropped(races)}


def per_room(stage: Stage, rooms: int) -> Figures:
    """With both players' connections, and games that are half over on average."""
    workload = Workload(rooms, racers=2, watchers=0, moves_per_s=0)
    races = open_races(stage, replace(workload, rooms=math.ceil(rooms / 10)))
    before = _resident_kb(stage)
    races += open_races(stage, workload)
    return {"kb": (_resident_kb(stage) - before) / rooms, "dropped": _dropped(races)}


def churn(stage: Stage, minutes: float) -> Figures:
    """Each second, new players make rooms, are watched, finish a game, begin another and vanish."""
    games_before = stage.stored_games()
    announce(stage)
    workload = Workload(_CHURN_ROOMS_PER_S, racers=2, watchers=4, moves_per_s=0)
    samples: list[float] = []
    finished = dropped = 0
    ends_at = perf_counter() + minutes * 60
    while (began := perf_counter()) < ends_at or len(samples) < 2:
        races = open_races(stage, workload)
        for race in races:
            while race.round == 1:
                race.send(race.plan())
        stage.loop.complete((), "finishing games")
        finished += sum(race.finished for race in races)
        dropped += _dropped(races)
        stage.loop.hang_up()
        stage.loop.run_to(began + 1)
        samples.append(stage.servers[0].resident_kb())
    # The first fifth is left out: the number of rooms in memory is still rising then.
    fifth = max(1, len(samples) // 5)
    return {
        "early_kb": statistics.median(samples[fifth : 2 * fifth]),
        "late_kb": statistics.median(samples[-fifth:]),
        "rounds": finished,
        "unarchived": games_before + finished - stage.stored_games(),
        "dropped": dropped,
    }


def _resident_kb(stage: Stage) -> float:
    stage.loop.run_to(perf_counter() + 0.4)  # The last tick goes out.
    return stage.servers[0].resident_kb()


def _dropped(races: list[Race]) -> int:
    return sum(link.closed for race in races for link in race.racers + race.watchers)
