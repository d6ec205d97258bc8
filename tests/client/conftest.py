import pytest

from tests.client.relay import relay_to


@pytest.fixture
async def relay(server):
    async with relay_to(server) as running:
        yield running
