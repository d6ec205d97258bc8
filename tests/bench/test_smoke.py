"""Every row of the benchmark, at tiny sizes. What is delivered is checked; how fast is not."""

import json
import re
import subprocess
import sys

import pytest

from bench.rows import ROWS
from bench.rows.row import Sizes
from bench.trial import Timing
from bench.verdicts import FAULTS
from tests.support.paths import ROOT


def bench(*arguments):
    command = [sys.executable, "-m", "bench", "--smoke", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def lines_of(table):
    heads, _, *lines = [re.split(r" *\| *", line)[1:-1] for line in table.splitlines() if line[:1] == "|"]
    return [dict(zip(heads, line, strict=True)) for line in lines]


@pytest.mark.timeout(600)
def test_every_row_runs_and_every_contender_delivers_every_move(tmp_path):
    lines = lines_of(bench("--json", tmp_path / "figures.json"))
    rows = json.loads((tmp_path / "figures.json").read_text())
    assert list(rows) == list(ROWS)
    for row, trials in rows.items():
        # A target whose figures are missing is left out of the table, which must not pass unnoticed.
        judged = [line for line in lines if line["Row"] == row and not line["Measure"].startswith("·")]
        assert len(judged) == len(ROWS[row](Sizes(Timing(1, 1, 1), churn_minutes=1)).targets), row
        for line in judged:
            assert re.search(r"\d", line["Figure"]), line
            assert not line["Target"] or re.match("met|missed|no verdict", line["Verdict"]), line
        for name, (run,) in trials.items():
            assert not any(run.get(fault) for fault in FAULTS), (row, name, run)
    assert len(rows["crowd"]) == 4
    for (run,) in rows["crowd"].values():
        assert (run["rounds"], run["views"]) == (1, 16 + 20)
        assert run["owed"] == run["moves"] * (1 + 20) > 0
    assert rows["rush"]["rush"][0]["views"] == 16 + 20 + 20
    assert rows["churn"]["churn"][0]["rounds"] >= 20


def test_one_contender_alone_is_held_only_to_the_targets_that_need_no_other():
    table = bench("crowd", "--only", "minerace")
    assert "Watchers' p99" in table
    assert "to Colyseus" not in table
