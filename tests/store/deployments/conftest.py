import contextlib

import pytest

from minerace.cli.storage import Location
from tests.support.processes import Server


@pytest.fixture
async def open_store():
    """`await open_store(url)` gives a store that is closed when the test ends."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda url, **options: stack.enter_async_context(Location(url, None, **options).open())


@pytest.fixture
def start_node(tmp_path):
    """`start_node(url, *options)` gives a running server. None may log a traceback."""
    started = []

    def start(url, *options):
        started.append(Server(tmp_path, *options, redis=url).start())
        return started[-1]

    yield start
    for node in started:
        node.kill()
        assert "Traceback" not in node.log(), node.log()
