"""One race with many watchers."""

import resource
from dataclasses import replace

from bench.contenders import BROADCAST, COLYSEUS, CONTENDERS, OURS, OURS_AT_50
from bench.processes import SPARE_FILES
from bench.rows.row import Results, Row, Sizes, Trial, versus
from bench.verdicts import Line, bound, every_run, ratio, verdict


def crowd(sizes: Sizes) -> Row:
    return Row(
        [Trial(each, sizes.play(sizes.crowd, to_the_end=each == BROADCAST), each) for each in CONTENDERS],
        [
            versus("CPU to Colyseus, both at 50 ms", 0.65, "server_cpu", OURS_AT_50, COLYSEUS),
            versus("CPU to Colyseus, at defaults", 0.45, "server_cpu", OURS, COLYSEUS),
            versus("CPU to broadcast()", 0.2, "server_cpu", OURS, BROADCAST),
            lambda got: every_run("Movers' p99 to Colyseus", 0.1, "mover_p99_ms", got[OURS], got[COLYSEUS]),
            lambda got: bound("Watchers' p99", got[OURS], "watcher_p99_ms", 150, "ms"),
        ],
    )


def stadium(sizes: Sizes) -> Row:
    def everyone(got: Results) -> Line:
        runs = got["stadium"]
        figure = f"{runs['dropped']:,.0f} dropped, {runs['wrong_views']:,.0f} wrong of {runs['views']:,.0f}"
        return Line("Clients dropped, views wrong", "none", figure, verdict(not runs.trouble, runs))

    def behind(got: Results) -> Line:
        line = bound("Watchers behind, at worst", got["stadium"], "watcher_worst_ms", 500, "ms")
        short = f" by {full.watchers:,} only: `ulimit -Hn` is {files:,}" if full.watchers < wanted else ""
        return line._replace(
            target=f"{line.target} with {wanted:,}",
            verdict=line.verdict + short if line.verdict == "met" else line.verdict,
        )

    wanted, (_, files) = 10 * sizes.watchers, resource.getrlimit(resource.RLIMIT_NOFILE)
    full = replace(sizes.crowd, watchers=min(wanted, files - SPARE_FILES))
    return Row(
        [Trial("crowd", sizes.play(sizes.crowd)), Trial("stadium", sizes.play(full))],
        [
            everyone,
            versus("Movers' p99 to a tenth of the watchers", 3, "mover_p99_ms", "stadium", "crowd"),
            behind,
        ],
    )


def rush(sizes: Sizes) -> Row:
    def movers(got: Results) -> Line:
        runs = got["rush"]
        return ratio("Movers' p99 to steady", 5, runs["rush_p99_ms"], runs["mover_p99_ms"], "ms", runs)

    def all_in(got: Results) -> Line:
        return Line("Until all are watching", "", f"{got['rush']['rush_s']:.2f} s", "")

    return Row([Trial("rush", sizes.briefly().play(sizes.crowd, rush=sizes.watchers))], [movers, all_in])
