"""Memory: what a watcher and a room take, and that it is given back."""

from functools import partial

from bench import memory
from bench.rows.row import Results, Row, Sizes, Trial
from bench.verdicts import Line, bound, ratio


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
