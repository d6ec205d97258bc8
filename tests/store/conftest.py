import pytest

from minerace.cli.storage import Location
from tests.support.redis_setups import Cluster, Sentinel


@pytest.fixture
async def store(store_url, tmp_path):
    async with Location(store_url, tmp_path / "data").open(serving=True) as opened:
        yield opened


@pytest.fixture(scope="session")
def shared_sentinel(tmp_path_factory):
    with Sentinel(tmp_path_factory.mktemp("sentinel"), replicas=2) as running:
        yield running


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), replicas=1, node_timeout_ms=5000) as running:
        yield running


def emptied(set_up):
    for primary in set_up.primaries:
        primary.call("FLUSHALL")
        primary.call("SCRIPT", "FLUSH")
    return set_up


@pytest.fixture
def sentinel(shared_sentinel):
    """Empty, and shared with other tests: leave every process running."""
    return emptied(shared_sentinel)


@pytest.fixture
def cluster(shared_cluster):
    """Empty, and shared with other tests: leave every process running."""
    return emptied(shared_cluster)
