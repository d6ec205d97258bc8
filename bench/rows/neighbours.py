"""A race beside the heaviest rooms that the limits allow."""

from dataclasses import replace
from functools import partial

from bench import heavy
from bench.rows.row import Row, Sizes, Trial, versus


def neighbours(sizes: Sizes) -> Row:
    race = replace(sizes.crowd, watchers=16)
    beside = partial(heavy.beside, workload=race, timing=sizes.timing, players=max(2, sizes.rooms // 25))
    return Row(
        [Trial("alone", sizes.play(race)), Trial("beside heavy rooms", beside)],
        [versus("Movers' p99 beside heavy rooms to alone", 3, "mover_p99_ms", "beside heavy rooms", "alone")],
    )
