import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.releases.checkouts import RELEASES, unpack
from tests.support.processes import Server


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The variables with which Python runs the first release."""
    folder = tmp_path_factory.mktemp("released")
    variables = unpack(1, folder)
    if not variables:
        pytest.skip(f"this clone lacks the commit {RELEASES[1]}: `git fetch --unshallow` brings it")
    probe = "import minerace, minerace_client; print(minerace.__file__, minerace_client.__file__)"
    found = subprocess.check_output([sys.executable, "-c", probe], env=variables, text=True)
    assert found.count(str(folder)) == 2, "today's code would be tested against itself"
    return variables


@pytest.fixture
def versions(released):
    """The variables for the `old` and the `new` code."""
    return {"old": released, "new": {}}


@pytest.fixture
def start(versions, tmp_path):
    """`start("old", redis=url)` gives a running server of that version. None may log a traceback."""
    servers = []

    def start(version, *, redis=None, folder=tmp_path):
        servers.append(server := Server(folder, redis=redis))
        server.env = versions[version]
        return running.enter_context(server)

    with ExitStack() as running:
        yield start
    for server in servers:
        assert "Traceback" not in server.log(), server.log()
