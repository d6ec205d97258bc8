"""What a gesture is, decided without a browser, on generated sequences of pointer events."""

import subprocess
from pathlib import Path


def test_generated_sequences_make_the_moves_that_were_meant():
    tests = Path(__file__).with_name("gestures.test.js")
    run = subprocess.run(["node", tests], capture_output=True, text=True, timeout=120, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
