"""What a row of the table is made of: trials at some size, and targets that judge their results."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bench.contenders import OURS, Stage
from bench.load.race import Workload
from bench.trial import Figures, Timing, measure
from bench.verdicts import Line, Runs, compare

Results = Mapping[str, Runs]


@dataclass(frozen=True)
class Sizes:
    timing: Timing
    churn_minutes: float
    watchers: int = 2000
    rooms: int = 500
    games: int = 3000
    entrants: int = 256

    @property
    def crowd(self) -> Workload:
        return Workload(rooms=1, racers=16, watchers=self.watchers, moves_per_s=100)

    @property
    def duels(self) -> Workload:
        return Workload(self.rooms, racers=2, watchers=1, moves_per_s=10 * self.rooms)

    @property
    def few_duels(self) -> Workload:
        return replace(self.duels, rooms=self.rooms // 10, moves_per_s=max(100, self.rooms))

    def play(
        self, workload: Workload, rush: int = 0, *, to_the_end: bool = False
    ) -> Callable[[Stage], Figures]:
        return partial(measure, workload=workload, timing=self.timing, rush=rush, to_the_end=to_the_end)

    def briefly(self) -> "Sizes":
        """For rows that judge no percentile, and so need fewer moves."""
        seconds, warm_up_s, drain_s = self.timing
        return replace(self, timing=Timing(seconds / 2, warm_up_s / 2, drain_s))


class Trial(NamedTuple):
    name: str
    run: Callable[[Stage], Figures]
    contender: str = OURS
    nodes: int = 1


class Row(NamedTuple):
    trials: list[Trial]
    targets: list[Callable[[Results], Line]]
    """Each raises `KeyError` if one of its trials was not run."""
    once: bool = False


def versus(measure: str, most: float, name: str, ours: str, other: str) -> Callable[[Results], Line]:
    return lambda got: compare(measure, most, name, got[ours], got[other])


def judged(row: Row, results: Results) -> Iterator[Line]:
    for target in row.targets:
        try:
            yield target(results)
        except KeyError:
            continue
