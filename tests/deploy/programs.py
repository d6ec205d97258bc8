"""The outside programs that deployments use, and running them."""

import os
import shutil
import subprocess

import pytest

from tests.support.paths import ROOT as ROOT


def lacking(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


def find(name):
    return shutil.which(name)


def program(name):
    return find(name) or lacking(f"{name}, which `make test-extra` installs,")


def clean_env(**variables):
    """This environment without what would configure Minerace, Compose or make, or lead Python to the checkout."""
    prefixes = ("MINERACE_", "COMPOSE_", "PYTHON", "VIRTUAL_ENV", "MAKE", "MFLAGS", "HOST", "PORT", "ARGS")
    return {name: value for name, value in os.environ.items() if not name.startswith(prefixes)} | variables


def attempt(*command, cwd=None, **variables):
    return subprocess.run(
        command, cwd=cwd, env=clean_env(**variables), stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


def run(*command, cwd=None, **variables):
    """Standard output of a command that must succeed."""
    done = attempt(*command, cwd=cwd, **variables)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def swap(text, replacements):
    """Replace parts of a configuration, each of which must be there."""
    for old, new in replacements.items():
        assert old in text, f"{old!r} is not in:\n{text}"
        text = text.replace(old, str(new))
    return text
