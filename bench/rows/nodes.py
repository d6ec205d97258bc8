"""Two nodes: what it costs when clients come in by the one that does not own their room."""

from collections.abc import Callable
from dataclasses import replace

from bench.contenders import OURS_AT_50, Stage
from bench.load.dialects import MineraceDialect
from bench.load.race import Workload
from bench.rows.row import Results, Row, Sizes, Trial, versus
from bench.trial import Figures
from bench.verdicts import Line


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
            versus("Redis traffic per move, 10× watchers", 1.1, "redis_bytes", "10× watchers", "watchers"),
            versus("Relayed move, CPU of both nodes", 1.5, "server_us", "relayed", "local"),
            relayed("Relayed move, CPU of Redis", "redis_us", "µs"),
            relayed("Relayed move, movers' p99", "mover_p99_ms", "ms"),
        ],
    )
