"""One measurement: a workload played on a fixed schedule against one server."""

import gc
import math
import sys
from collections.abc import Iterable
from time import perf_counter, process_time
from typing import NamedTuple

from bench.contenders import Stage
from bench.load.audit import Audit, audit
from bench.load.loop import Loop, Steps
from bench.load.race import Move, Race, Workload, open_races
from minerace.hosting.owner.ticker import crowd_work, tick_ms

Figures = dict[str, float]

_BREAK_S = 0.2
"""Between a round's last move and the next round's first. Real races count down for 3 s."""
_TAIL_S = 0.05
_QUIET_S = 0.4  # Longer than any tick.
_MOST_SLOWDOWN = 10
_SATURATED_CPU = 0.95
_SATURATED_MS = 500  # Ten ticks: such a wait is a queue that grows.


class Timing(NamedTuple):
    seconds: float
    warm_up_s: float
    drain_s: float
    """How long a server may take to deliver what it still owes at the end."""


class Slot(NamedTuple):
    at: float
    race: Race
    move: Move


def p99_ms(seconds: Iterable[float]) -> float:
    ordered = sorted(seconds)
    return ordered[math.ceil(len(ordered) * 0.99) - 1] * 1000 if ordered else math.nan


def announce(stage: Stage) -> None:
    """For whoever wants to attach a profiler."""
    print(f"  measuring, server pid {' '.join(str(it.pid) for it in stage.servers)}", file=sys.stderr)


def measure(
    stage: Stage, workload: Workload, timing: Timing, rush: int = 0, *, to_the_end: bool = False
) -> Figures:
    """With `rush`, that many more watchers connect at once after `seconds`, and play goes on for as long again.

    With `to_the_end`, a server that falls behind is let finish, and is charged all the CPU that this takes.
    """
    loop, store, games_before = stage.loop, stage.store, stage.stored_games()
    seconds = timing.seconds * (2 if rush else 1)
    # A lone race would seldom end within a trial, so it starts where it will end halfway through.
    to_halfway = int((timing.warm_up_s + seconds / 2) * workload.moves_per_s)
    races = open_races(stage, workload, sys.maxsize if rush else to_halfway if workload.rooms == 1 else None)
    warm_up, slots = _schedule(races, workload, timing.warm_up_s), _schedule(races, workload, seconds)
    steady = [slot for slot in slots if slot.at < timing.seconds]
    joined_at: list[float] = []

    def join() -> Steps[None]:
        yield from races[0].watch()
        joined_at.append(perf_counter())

    announce(stage)
    gc.disable()
    try:
        _play(loop, warm_up, perf_counter())
        loop.run_to(perf_counter() + _TAIL_S)
        if to_the_end:
            _let_finish(loop, races, timing.warm_up_s * _MOST_SLOWDOWN + timing.drain_s)
        traffic = store.traffic_bytes() if store else 0
        before = *stage.cpu_s(), process_time()
        began = perf_counter()
        lateness = _play(loop, steady, began)
        loop.queue((join() for _ in range(rush)), sys.maxsize)
        lateness += _play(loop, slots[len(steady) :], began)
        loop.run_to(began + seconds + _TAIL_S)
        if to_the_end:
            _let_finish(loop, races, seconds * _MOST_SLOWDOWN + timing.drain_s)
        elapsed = perf_counter() - began
        after = *stage.cpu_s(), process_time()
        traffic = store.traffic_bytes() - traffic if store else 0
        for slot in slots:
            slot.race.timed.append((began + slot.at, slot.move))
        found = _drain_and_audit(stage, races, timing.drain_s)
    finally:
        gc.enable()
    server_s, redis_s, load_s = (end - start for start, end in zip(before, after, strict=True))
    finished = sum(race.finished for race in races)
    rush_at = began + timing.seconds
    mover_p99_ms = p99_ms(delay for due, delay in found.mover_delays if due < rush_at)
    figures: Figures = {
        "moves": len(slots),
        "opened_cells": sum(slot.move.click.opened for slot in slots),
        "rounds": finished,
        "unarchived": max(0, games_before + finished - stage.stored_games()) if store else 0,
        "server_cpu": server_s / seconds,
        "redis_cpu": redis_s / seconds,
        "load_cpu": load_s / elapsed,
        "saturated": server_s / elapsed > _SATURATED_CPU or mover_p99_ms > _SATURATED_MS,
        "server_us": server_s / len(slots) * 1e6,
        "redis_us": redis_s / len(slots) * 1e6,
        "redis_bytes": traffic / len(slots),
        "late_p99_ms": p99_ms(lateness),
        "mover_p99_ms": mover_p99_ms,
        "watcher_p99_ms": p99_ms(found.watcher_delays),
        "watcher_worst_ms": max(found.watcher_delays, default=0) * 1000,
        "messages": found.messages,
        "owed": found.owed,
        "undelivered": found.owed - found.delivered,
        "views": found.views,
        "wrong_views": found.wrong_views,
        "dropped": found.dropped,
        "kept_waiting": rush - len(joined_at),
        **_ticks(stage, workload),
    }
    if rush:
        over_at = max(joined_at, default=math.inf)
        figures["rush_s"] = over_at - rush_at
        during = (
            delay for due, delay in found.mover_delays if rush_at <= due <= max(over_at, rush_at + 0.25)
        )
        figures["rush_p99_ms"] = p99_ms(during)
    return figures


def _ticks(stage: Stage, workload: Workload) -> Figures:
    """How long the server gathers moves for watchers, and for racers, who only learn each other's progress."""
    if stage.tick_ms is not None:
        return {"watcher_tick_ms": stage.tick_ms, "racer_tick_ms": stage.tick_ms}
    crowd = max(0, workload.watchers - 1)
    feeds = workload.rooms * (workload.racers + min(1, workload.watchers))
    return {
        "watcher_tick_ms": tick_ms(workload.rooms * crowd_work(crowd)),
        "racer_tick_ms": tick_ms(workload.rooms * crowd + 2 * feeds),
    }


def _schedule(races: list[Race], workload: Workload, seconds: float) -> list[Slot]:
    """Evenly spaced moves that go round the rooms, with their frames ready to send."""
    slots = []
    resting_until = dict.fromkeys(races, 0.0)
    # Neighbours in the list are at like points of their rounds, and would otherwise finish in a bunch.
    order = sorted(races, key=lambda race: races.index(race) * 0.618 % 1)
    for number in range(int(seconds * workload.moves_per_s)):
        at, race = number / workload.moves_per_s, order[number % len(order)]
        if at >= resting_until[race]:
            slots.append(slot := Slot(at, race, race.plan()))
            if slot.move.ends_round:
                resting_until[race] = at + _BREAK_S
    return slots


def _play(loop: Loop, slots: list[Slot], began: float) -> list[float]:
    """Returns how late the load was for each move."""
    lateness = []
    for at, race, move in slots:
        loop.run_to(began + at)
        lateness.append(perf_counter() - began - at)
        race.send(move)
    return lateness


def _drain_and_audit(stage: Stage, races: list[Race], limit_s: float) -> Audit:
    """Silence may be only a stall, so a view counts as wrong only once the time is up."""
    loop, deadline = stage.loop, perf_counter() + limit_s
    _let_finish(loop, races, limit_s)
    while True:
        found = audit(races, stage.dialect, ended_at := perf_counter())
        if not found.wrong_views or ended_at > deadline:
            return found
        loop.heard_at = perf_counter()
        _wait_for_quiet(loop, deadline)


def _let_finish(loop: Loop, races: list[Race], limit_s: float) -> None:
    deadline = perf_counter() + limit_s
    if loop.run_until(lambda: loop.idle, limit_s):
        loop.queue((race.catch_up() for race in races), len(races))
    _wait_for_quiet(loop, deadline)


def _wait_for_quiet(loop: Loop, deadline: float) -> None:
    loop.run_until(lambda: loop.idle and perf_counter() - loop.heard_at > _QUIET_S, deadline - perf_counter())
