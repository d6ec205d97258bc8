import pytest

from tests.support.processes import Server


@pytest.fixture(scope="package")
def quiet_server(tmp_path_factory):
    """A server on which no other tests leave live games or records."""
    with Server(tmp_path_factory.mktemp("quiet")) as running:
        yield running
