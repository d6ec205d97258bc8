"""The first release's Python client and commands, against today's server."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.processes import minerace


def test_the_released_client_plays_and_the_released_command_verifies_its_game(released, start):
    server, env = start("new"), os.environ | released
    program = [sys.executable, Path(__file__).with_name("old_program.py"), server.url]
    played = subprocess.run(program, env=env, capture_output=True, text=True, timeout=60)
    assert (played.returncode, played.stderr) == (0, "")
    verified = minerace("verify", f"{server.url}/g/{played.stdout.strip()}", env=env)
    assert verified.returncode == 0, verified.stdout + verified.stderr
