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
