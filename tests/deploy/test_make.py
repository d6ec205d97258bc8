import os
import pty
import shutil
import subprocess

import pytest

from tests.deploy.programs import ROOT, program, run


@pytest.mark.parametrize(
    ("arguments", "exported", "options"),
    [
        ([], {}, ""),
        (
            ["HOST=10.0.0.5", "PORT=9000", "ARGS=--workers 2"],
            {},
            "--host '10.0.0.5' --port '9000' --workers 2",
        ),
        ([], {"HOST": "0.0.0.0", "PORT": "9000"}, "--host '0.0.0.0' --port '9000'"),
        ([], {"HOST": "my-laptop"}, ""),
    ],
)
def test_run_takes_its_variables_but_not_a_host_that_the_shell_exports(arguments, exported, options):
    plan = run(program("make"), "--dry-run", "--no-print-directory", "run", *arguments, cwd=ROOT, **exported)
    assert plan.splitlines()[-1].split() == f"exec .venv/bin/minerace serve {options}".split()


@pytest.fixture
def bare_machine(tmp_path):
    """Runs a copy of the scripts as a user who has dnf and no Redis. Gives what they said, and did as root."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (folder := tmp_path / "bin").mkdir()
    for name in ("dirname", "rm"):
        (folder / name).symlink_to(program(name))
    (as_root := tmp_path / "as-root").touch()
    for name, body in {"id": "echo 1000", "dnf": "exit 1", "sudo": f'echo "$@" >>"{as_root}"'}.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)

    def get_redis(typed, variables):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, (typed or "").encode())
        done = subprocess.run(
            [tmp_path / "scripts/programs.sh", "redis-server"],
            env={"PATH": str(folder), **variables},
            stdin=subprocess.DEVNULL if typed is None else terminal,
            capture_output=True,
            text=True,
        )
        os.close(keyboard)
        os.close(terminal)
        assert done.returncode == 1, "Redis never arrives"
        return done.stderr, as_root.read_text()

    return get_redis


@pytest.mark.parametrize(
    ("typed", "variables", "said", "allowed"),
    [
        ("y\n", {}, "Use sudo to install redis with dnf, for the tests", True),
        ("n\n", {}, "[y/N]", False),
        ("\n", {}, "[y/N]", False),
        (None, {}, "It takes root to install redis", False),
        (None, {"CI": "false"}, "It takes root to install redis", False),
        (None, {"CI": "true"}, "Could not get redis-server", True),
    ],
)
def test_root_is_used_only_after_a_yes_or_in_ci(bare_machine, typed, variables, said, allowed):
    output, as_root = bare_machine(typed, variables)
    assert said in output
    assert as_root == ("dnf install -y redis\n" if allowed else "")
