"""From the runs of each trial to lines of the table. No doubt is ever settled in Minerace's favour."""

import statistics
from dataclasses import dataclass, field
from typing import NamedTuple

from bench.processes import LOAD_CORE, REDIS_CORE
from bench.trial import Figures

FAULTS = ("undelivered", "wrong_views", "dropped", "kept_waiting", "unarchived")

_LOAD_MOST_CPU = 0.9
_LOAD_MOST_LATE_MS = 5


@dataclass
class Runs:
    baseline: bool
    figures: list[Figures] = field(default_factory=list)

    def __getitem__(self, name: str) -> float:
        """The median; but for a fault the worst, since once is too often."""
        values = [run.get(name, 0) for run in self.figures]
        return max(values, key=abs) if name in FAULTS else statistics.median(values)

    @property
    def trouble(self) -> str:
        faults = [f"{self[name]:,.0f} {name.replace('_', ' ')}" for name in FAULTS if self[name]]
        return ", ".join(["overloaded"] * bool(self["saturated"]) + faults)

    @property
    def ticks(self) -> str:
        """In milliseconds: the watchers', and the racers' if that is notably longer."""
        watchers, racers = self["watcher_tick_ms"], self["racer_tick_ms"]
        return f"{watchers:.0f}" if racers < 1.05 * watchers + 1 else f"{watchers:.0f}–{racers:.0f}"

    @property
    def load_limited(self) -> bool:
        core = self["load_cpu"] + (self["redis_cpu"] if REDIS_CORE == LOAD_CORE else 0)
        return core > _LOAD_MOST_CPU or self["late_p99_ms"] > _LOAD_MOST_LATE_MS


class Line(NamedTuple):
    measure: str
    target: str
    figure: str
    verdict: str


def verdict(holds: bool, *sources: Runs, latency: bool = False) -> str:
    """An overloaded baseline is never charged more CPU than it needs, so that counts. Its latency means nothing."""
    if trouble := next((runs.trouble for runs in sources if runs.trouble and not runs.baseline), ""):
        return f"missed: {trouble}"
    word = "met" if holds else "missed"
    if trouble := next((runs.trouble for runs in sources if runs.trouble), ""):
        if latency or not any(runs.baseline and runs["saturated"] for runs in sources):
            return f"no verdict: baseline {trouble}"
        if any(runs["undelivered"] for runs in sources):
            return f"{word}; baseline overloaded, so the true ratio is lower"
        return f"{word}; baseline overloaded"
    if latency and any(runs.load_limited for runs in sources):
        return "no verdict: the load fell behind"
    return word


def bound(measure: str, runs: Runs, name: str, most: float, unit: str) -> Line:
    holds = runs[name] <= most
    outcome = verdict(holds, runs, latency=unit == "ms" and not holds)  # A late load can only add delay.
    return Line(measure, f"≤ {most:g} {unit}", f"{runs[name]:.1f} {unit}", outcome)


def ratio(measure: str, most: float, ours: float, other: float, unit: str, *sources: Runs) -> Line:
    both = f"{ours:,.1f} / {other:,.1f} {unit}"
    if not other:  # A program that is stalled for a whole trial uses no CPU.
        return Line(measure, f"≤ {most:g}×", both, "no verdict: nothing to compare with")
    figure = f"{ours / other:.2f}× ({both})"
    if len(ticks := dict.fromkeys(runs.ticks for runs in sources)) > 1:
        figure += f"; ticks differ: {' / '.join(ticks)} ms"
    return Line(
        measure, f"≤ {most:g}×", figure, verdict(ours <= most * other, *sources, latency=unit == "ms")
    )


def compare(measure: str, most: float, name: str, ours: Runs, other: Runs) -> Line:
    scale, unit = {"cpu": (100, "% of a core"), "us": (1, "µs"), "ms": (1, "ms"), "bytes": (1, "bytes")}[
        name.rpartition("_")[2]
    ]
    return ratio(measure, most, ours[name] * scale, other[name] * scale, unit, ours, other)


def every_run(measure: str, most: float, name: str, ours: Runs, other: Runs) -> Line:
    """Like `compare`, for the run in which the ratio was worst."""
    mine, theirs = max(
        zip(ours.figures, other.figures, strict=True), key=lambda it: it[0][name] / it[1][name]
    )
    line = compare(measure, most, name, Runs(ours.baseline, [mine]), Runs(other.baseline, [theirs]))
    holds = mine[name] <= most * theirs[name]
    return line._replace(
        target=f"{line.target} in every run", verdict=verdict(holds, ours, other, latency=True)
    )
