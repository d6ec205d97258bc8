"""`python -m bench`: run the trials in turn, and print the table."""

import json
import os
import resource
import shutil
import signal
import sys
from contextlib import ExitStack
from typing import TextIO

import click

from bench import report
from bench.contenders import BROADCAST, COLYSEUS, CONTENDERS, Staging, shared_staging, staged
from bench.load.dialects import COLYSEUS_FOLDER
from bench.load.loop import Stalled
from bench.processes import LOAD_CORE, SPARE_FILES
from bench.rows import ROWS
from bench.rows.row import Row, Sizes, judged
from bench.trial import Timing
from bench.verdicts import Line, Runs

_SMOKE = Sizes(
    Timing(seconds=0.4, warm_up_s=0.1, drain_s=60),
    churn_minutes=0.01,
    watchers=20,
    rooms=10,
    games=60,
    entrants=8,
)
_OLDEST_NODE = 22
_POSITIVE = click.FloatRange(0.5, 3600)


@click.command(context_settings={"show_default": True})
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS), case_sensitive=False))
@click.option("--runs", default=3, type=click.IntRange(1), help="Of each trial. The table has their medians.")
@click.option("--seconds", default=8.0, type=_POSITIVE, help="Measured play in a trial; half for some rows.")
@click.option(
    "--only", multiple=True, type=click.Choice(CONTENDERS), help="Run only this contender. Repeatable."
)
@click.option("--churn-minutes", default=10.0, type=click.FloatRange(0, 1440), help="0 leaves the churn out.")
@click.option(
    "--json", "json_file", type=click.File("w", lazy=False), help="Also write every run's figures here."
)
@click.option("--smoke", is_flag=True, help="One tiny run of each trial, to see that it works.")
def main(
    rows: tuple[str, ...],
    runs: int,
    seconds: float,
    only: tuple[str, ...],
    churn_minutes: float,
    json_file: TextIO | None,
    smoke: bool,
) -> None:
    """Measure Minerace beside Colyseus and websockets.broadcast(), for the given rows or for all."""
    sizes = _SMOKE if smoke else Sizes(Timing(seconds, warm_up_s=2, drain_s=4), churn_minutes)
    _prepare(sockets=2 * sizes.watchers + SPARE_FILES)
    stack = click.get_current_context().with_resource(ExitStack())
    staging = shared_staging(stack) if smoke else staged
    lines: list[tuple[str, Line]] = []
    record = {}
    for name in dict.fromkeys(rows or ROWS):
        if name == "churn" and not churn_minutes:
            continue
        row = ROWS[name](sizes)
        results = _run(name, row, 1 if smoke or row.once else runs, only or CONTENDERS, staging)
        lines += [(name, line) for line in judged(row, results)]
        lines += [(name, report.evidence(trial, got)) for trial, got in results.items() if got["owed"]]
        record[name] = {trial: got.figures for trial, got in results.items()}
        if json_file:
            json_file.seek(0)
            json.dump(record, json_file, indent=1)
            json_file.flush()
    click.echo(f"{report.table(lines)}\n\n{report.machine()}")
    if smoke:
        click.echo("These sizes are too small for the figures to mean anything.")


def _prepare(sockets: int) -> None:
    if sys.platform != "linux":
        raise click.ClickException("The benchmark needs Linux.")
    if missing := [name for name in ("redis-server", "node", "taskset") if not shutil.which(name)]:
        raise click.ClickException(f"Install {' and '.join(missing)} first.")
    if int(report.node_version().partition(".")[0]) < _OLDEST_NODE:
        raise click.ClickException(
            f"Colyseus needs Node {_OLDEST_NODE} or newer, which `make bench` fetches."
        )
    if not (COLYSEUS_FOLDER / "node_modules").is_dir():
        raise click.ClickException(f"Run `npm ci` in {COLYSEUS_FOLDER} first.")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < sockets:
        raise click.ClickException(f"The benchmark needs {sockets} open files, and `ulimit -Hn` is {most}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    os.sched_setaffinity(0, {LOAD_CORE})
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are ended too.


def _run(name: str, row: Row, runs: int, contenders: tuple[str, ...], staging: Staging) -> dict[str, Runs]:
    trials = [trial for trial in row.trials if trial.contender in contenders]
    results = {trial.name: Runs(baseline=trial.contender in (COLYSEUS, BROADCAST)) for trial in trials}
    for run in range(runs):
        # Each run begins with another trial, so that a drift of the machine favours none.
        for place in range(len(trials)):
            trial = trials[(run + place) % len(trials)]
            click.echo(f"{name}: {trial.name}, run {run + 1} of {runs}", err=True)
            try:
                with staging(trial.contender, trial.nodes) as stage:
                    figures = trial.run(stage)
            except Stalled as error:
                raise click.ClickException(f"{name}: {trial.name}: {error}") from None
            results[trial.name].figures.append(figures)
            if "owed" in figures:
                click.echo(f"  {report.summary(figures)}", err=True)
    return results


if __name__ == "__main__":
    main(prog_name="python -m bench")
