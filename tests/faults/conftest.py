import pytest
import redis as redis_py

from tests.support.processes import Server


@pytest.fixture
def start_node(tmp_path, redis):
    """Starts a node on the test's Redis. No node may log a traceback."""
    started = []

    def start(*options):
        started.append(Server(tmp_path, *options, redis=redis.url).start())
        return started[-1]

    yield start
    for node in started:
        node.stop()
        assert "Traceback" not in node.log(), node.log()


@pytest.fixture
def operator(redis):
    """A plain connection to the test's Redis."""
    with redis_py.Redis(port=redis.port) as client:
        yield client
