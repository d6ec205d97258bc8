import pytest

from minerace.cli.storage import Location


@pytest.fixture
async def store(store_url, tmp_path):
    async with Location(store_url, tmp_path / "data").open(serving=True) as opened:
        yield opened
