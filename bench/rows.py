"""The rows of the table: which trials each needs, and the targets that it holds them to."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bench import heavy, leaderboard, memory, player_page
from bench.contenders import BROADCAST, COLYSEUS, CONTENDERS, OURS, OURS_AT_50, Stage
from bench.load.dialects import MineraceDialect
from bench.load.race import Workload
from bench.trial import Figures, Timing, measure
from bench.verdicts import Line, Runs, bound, compare, ratio, verdict
from minerace.rules.board import Board

Results = Mapping[str, Runs]


@dataclass(frozen=True)
class Sizes:
    timing: Timing
    churn_minutes: float
    watchers: int = 2000
    rooms: int = 500
    games: int = 3000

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


def _versus(measure: str, most: float, name: str, ours: str, other: str) -> Callable[[Results], Line]:
    return lambda got: compare(measure, most, name, got[ours], got[other])


def crowd(sizes: Sizes) -> Row:
    return Row(
        [Trial(each, sizes.play(sizes.crowd, to_the_end=each == BROADCAST), each) for each in CONTENDERS],
        [
            _versus("CPU to Colyseus, both at 50 ms", 0.85, "server_cpu", OURS_AT_50, COLYSEUS),
            _versus("CPU to Colyseus, at defaults", 0.6, "server_cpu", OURS, COLYSEUS),
            _versus("CPU to broadcast()", 0.2, "server_cpu", OURS, BROADCAST),
            _versus("Movers' p99 to Colyseus", 0.2, "mover_p99_ms", OURS, COLYSEUS),
            lambda got: bound("Watchers' p99", got[OURS], "watcher_p99_ms", 150, "ms"),
        ],
    )


def rooms(sizes: Sizes) -> Row:
    return Row(
        [Trial(each, sizes.play(sizes.duels), each) for each in (OURS, COLYSEUS)],
        [
            _versus("CPU per move to Colyseus", 1.25, "server_us", OURS, COLYSEUS),
            _versus("Movers' p99 to Colyseus", 0.33, "mover_p99_ms", OURS, COLYSEUS),
        ],
    )


def stadium(sizes: Sizes) -> Row:
    def everyone(got: Results) -> Line:
        runs = got["stadium"]
        figure = f"{runs['dropped']:,.0f} dropped, {runs['wrong_views']:,.0f} wrong of {runs['views']:,.0f}"
        return Line("Clients dropped, views wrong", "none", figure, verdict(not runs.trouble, runs))

    full = replace(sizes.crowd, watchers=5 * sizes.watchers)
    return Row(
        [Trial("crowd", sizes.play(sizes.crowd)), Trial("stadium", sizes.play(full))],
        [
            everyone,
            _versus("Movers' p99 to a fifth of the watchers", 3, "mover_p99_ms", "stadium", "crowd"),
            lambda got: bound("Watchers behind, at worst", got["stadium"], "watcher_worst_ms", 500, "ms"),
        ],
    )


def rush(sizes: Sizes) -> Row:
    def movers(got: Results) -> Line:
        runs = got["rush"]
        return ratio("Movers' p99 to steady", 5, runs["rush_p99_ms"], runs["mover_p99_ms"], "ms", runs)

    def all_in(got: Results) -> Line:
        return Line("Until all are watching", "", f"{got['rush']['rush_s']:.2f} s", "")

    return Row([Trial("rush", sizes.briefly().play(sizes.crowd, rush=sizes.watchers))], [movers, all_in])


def footprint(sizes: Sizes) -> Row:
    return Row(
        [
            Trial("watchers", partial(memory.per_watcher, watchers=sizes.watchers)),
            Trial("rooms", partial(memory.per_room, rooms=sizes.rooms // 2)),
        ],
        [
            lambda got: bound("Per idle watcher", got["watchers"], "kb", 18, "KB"),
            lambda got: bound("Per room, with its two players", got["rooms"], "kb", 40, "KB"),
        ],
    )


def churn(sizes: Sizes) -> Row:
    def flat(got: Results) -> Line:
        runs = got["churn"]
        measure = f"Memory late to early, {sizes.churn_minutes:g} min, {runs['rounds']:,.0f} rooms"
        return ratio(measure, 1.05, runs["late_kb"] / 1000, runs["early_kb"] / 1000, "MB", runs)

    return Row([Trial("churn", partial(memory.churn, minutes=sizes.churn_minutes))], [flat], once=True)


def _with_redis_us(runs: Runs) -> float:
    return runs["server_us"] + runs["redis_us"]


def growth(sizes: Sizes) -> Row:
    def tenfold(unit: str, what: str, cost: Callable[[Runs], float]) -> Callable[[Results], Line]:
        def line(got: Results) -> Line:
            big, small = got[f"10× {what}"], got[what]
            return ratio(
                f"CPU with Redis per {unit}, 10× {what}", 1.3, cost(big), cost(small), "µs", big, small
            )

        return line

    play, few = sizes.briefly().play, sizes.few_duels
    boards = replace(few, rooms=max(1, few.rooms // 5), no_guess=False)
    read = partial(leaderboard.reads, count=sizes.games // 5)
    read_daily = partial(leaderboard.daily_reads, count=sizes.games // 5)
    page = partial(player_page.reads, count=sizes.games // 5)
    return Row(
        [
            Trial("rooms", play(few)),
            Trial("10× rooms", play(replace(few, rooms=sizes.rooms))),
            Trial("cells", play(boards)),
            Trial("10× cells", play(replace(boards, board=Board(64, 40, 400)))),
            Trial("games", partial(read, games=sizes.games // 10)),
            Trial("10× games", partial(read, games=sizes.games)),
            Trial("attempts", partial(read_daily, games=sizes.games // 10)),
            Trial("10× attempts", partial(read_daily, games=sizes.games)),
            Trial("own games and rivals", partial(page, games=sizes.games // 10)),
            Trial("10× own games and rivals", partial(page, games=sizes.games)),
        ],
        [
            tenfold("move", "rooms", _with_redis_us),
            tenfold("opened cell", "cells", lambda it: _with_redis_us(it) * it["moves"] / it["opened_cells"]),
            tenfold("leaderboard read", "games", _with_redis_us),
            tenfold("daily table read", "attempts", _with_redis_us),
            tenfold("player's page", "own games and rivals", _with_redis_us),
        ],
    )


def nodes(sizes: Sizes) -> Row:
    def across(name: str, workload: Workload, *away: str) -> Trial:
        def run(stage: Stage) -> Figures:
            owner, other = stage.servers
            dialect = MineraceDialect(owner.port, **dict.fromkeys(away, other.port))
            return sizes.briefly().play(workload)(stage._replace(dialect=dialect))

        # A tick that lengthened with the crowd would hide traffic that grew with it.
        return Trial(name, run, OURS_AT_50, nodes=2)

    def relayed(measure: str, name: str, unit: str) -> Callable[[Results], Line]:
        def line(got: Results) -> Line:
            far, near = got["relayed"], got["local"]
            figure = f"{far[name]:,.1f} {unit} (local {near[name]:,.1f})"
            return Line(measure, "", figure, far.trouble or near.trouble)

        return line

    return Row(
        [
            across("watchers", replace(sizes.crowd, watchers=sizes.watchers // 10), "watchers_port"),
            across("10× watchers", sizes.crowd, "watchers_port"),
            across("local", sizes.few_duels),
            across("relayed", sizes.few_duels, "racers_port"),
        ],
        [
            _versus("Redis traffic per move, 10× watchers", 1.1, "redis_bytes", "10× watchers", "watchers"),
            relayed("Relayed move, CPU of both nodes", "server_us", "µs"),
            relayed("Relayed move, CPU of Redis", "redis_us", "µs"),
            relayed("Relayed move, movers' p99", "mover_p99_ms", "ms"),
        ],
    )


def neighbours(sizes: Sizes) -> Row:
    race = replace(sizes.crowd, watchers=16)
    beside = partial(heavy.beside, workload=race, timing=sizes.timing, players=max(2, sizes.rooms // 25))
    return Row(
        [Trial("alone", sizes.play(race)), Trial("beside heavy rooms", beside)],
        [
            _versus(
                "Movers' p99 beside heavy rooms to alone", 3, "mover_p99_ms", "beside heavy rooms", "alone"
            )
        ],
    )


ROWS: dict[str, Callable[[Sizes], Row]] = {
    "crowd": crowd,
    "rooms": rooms,
    "stadium": stadium,
    "rush": rush,
    "memory": footprint,
    "growth": growth,
    "nodes": nodes,
    "heavy": neighbours,
    "churn": churn,
}


def judged(row: Row, results: Results) -> Iterator[Line]:
    for target in row.targets:
        try:
            yield target(results)
        except KeyError:
            continue
