"""Every row of the benchmark, at tiny sizes. What is delivered is checked; how fast is not."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bench.rows import ROWS
from bench.verdicts import FAULTS

ROOT = Path(__file__).parents[2]


def bench(*arguments):
    command = [sys.executable, "-m", "bench", "--smoke", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


@pytest.mark.timeout(600)
def test_every_row_runs_and_every_contender_delivers_every_move(tmp_path):
    table = bench("--json", tmp_path / "figures.json")
    rows = json.loads((tmp_path / "figures.json").read_text())
    assert list(rows) == list(ROWS)
    for row, trials in rows.items():
        assert f"| {row} " in table
        for name, (run,) in trials.items():
            assert not any(run.get(fault) for fault in FAULTS), (row, name, run)
    assert len(rows["crowd"]) == 4
    for (run,) in rows["crowd"].values():
        assert (run["rounds"], run["views"]) == (1, 16 + 20)
        assert run["owed"] == run["moves"] * (1 + 20) > 0
    assert rows["rush"]["rush"][0]["views"] == 16 + 20 + 20
    assert rows["churn"]["churn"][0]["rounds"] >= 20
    assert table.count("≤") == sum([5, 2, 2, 1, 2, 3, 1, 1])  # The limits of each row.


def test_one_contender_alone_is_held_only_to_the_targets_that_need_no_other():
    table = bench("crowd", "--only", "minerace")
    assert "Watchers' p99" in table
    assert "to Colyseus" not in table
