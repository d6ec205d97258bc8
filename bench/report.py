"""The benchmark's table, as Markdown, and the machine that it was measured on."""

import json
import platform
import re
import subprocess
from pathlib import Path

from bench.load.dialects import COLYSEUS_FOLDER
from bench.processes import LOAD_CORE, REDIS_CORE, SERVER_CORE
from bench.trial import Figures
from bench.verdicts import Line, Runs
from minerace.runtime.build import build_name

_SHOWN = {
    "server_cpu": "server {:.1%}",
    "redis_cpu": "Redis {:.1%}",
    "mover_p99_ms": "movers' p99 {:.1f} ms",
    "watcher_p99_ms": "watchers' p99 {:.0f} ms",
    "load_cpu": "load {:.0%}",
    "late_p99_ms": "late p99 {:.1f} ms",
}


def summary(figures: Figures | Runs) -> str:
    return ", ".join(form.format(figures[name]) for name, form in _SHOWN.items() if figures[name])


def evidence(name: str, runs: Runs) -> Line:
    """What stands behind a verdict: Redis's CPU beside ours, the load's own strain, and the deliveries."""
    delivered = f"{runs['owed'] - runs['undelivered']:,.0f} of {runs['owed']:,.0f} delivered"
    return Line(f"· {name}", "", summary(runs), "; ".join(filter(None, [delivered, runs.trouble])))


def table(lines: list[tuple[str, Line]]) -> str:
    rows = [("Row", "Measure", "Target", "Figure", "Verdict"), *((row, *line) for row, line in lines)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ("---",) * 5)
    return "\n".join(
        f"| {' | '.join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))} |"
        for row in rows
    )


def node_version() -> str:
    return subprocess.check_output(["node", "--version"], text=True).strip().removeprefix("v")


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    redis = subprocess.check_output(["redis-server", "--version"], text=True).split(" sha=")[0]
    colyseus = json.loads((COLYSEUS_FOLDER / "package.json").read_text())["dependencies"]["@colyseus/core"]
    return (
        f"{model[1] if model else platform.machine()}; {build_name()}; {redis}, "
        f"Node {node_version()}, Colyseus {colyseus}. "
        f"Cores: server {SERVER_CORE}, load {LOAD_CORE}, Redis {REDIS_CORE}."
    )
