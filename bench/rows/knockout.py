"""A whole knockout on one node: how long two free players wait for their game."""

from collections.abc import Callable
from functools import partial

from bench.knockout import play
from bench.rows.row import Results, Row, Sizes, Trial
from bench.verdicts import Line, bound, verdict

_MOST_MS = 1000


def knockout(sizes: Sizes) -> Row:
    def wait(measure: str, name: str) -> Callable[[Results], Line]:
        def line(got: Results) -> Line:
            runs = got["knockout"]
            worst = bound(measure, runs, f"{name}_worst_ms", _MOST_MS, "ms")
            return worst._replace(figure=f"{worst.figure} (median {runs[f'{name}_median_ms']:.1f})")

        return line

    def matches(got: Results) -> Line:
        runs, due = got["knockout"], sizes.entrants - 1
        figure = f"{runs['matches']:.0f} in {runs['seconds']:.0f} s, for {runs['server_s']:.1f} s of CPU"
        return Line("Matches played once each", str(due), figure, verdict(runs["matches"] == due, runs))

    return Row(
        [Trial("knockout", partial(play, entrants=sizes.entrants, game_s=sizes.timing.seconds))],
        [
            wait("Both players free to game ready, at worst", "next"),
            wait("The start to a first game ready, at worst", "first"),
            matches,
        ],
    )
