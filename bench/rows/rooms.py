"""Many small rooms."""

from bench.contenders import COLYSEUS, OURS
from bench.rows.row import Row, Sizes, Trial, versus
from bench.verdicts import every_run


def rooms(sizes: Sizes) -> Row:
    return Row(
        [Trial(each, sizes.play(sizes.duels), each) for each in (OURS, COLYSEUS)],
        [
            versus("CPU per move to Colyseus", 0.85, "server_us", OURS, COLYSEUS),
            versus("Watchers' p99 to Colyseus", 1, "watcher_p99_ms", OURS, COLYSEUS),
            lambda got: every_run("Movers' p99 to Colyseus", 0.2, "mover_p99_ms", got[OURS], got[COLYSEUS]),
        ],
    )
