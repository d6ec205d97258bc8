import pytest

from tests.support.processes import Redis, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on SQLite, without rate limits, shared by tests that do not disturb it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log(), running.log()


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as running:
        yield running
