"""An older node would play an imported game back wrongly, so none is stored while one runs."""

import pytest

from minerace_client import Api, Refused
from tests.support.replay_files import won_evf


async def test_an_upload_waits_for_the_last_older_node(start, redis):
    start("old", redis=redis.url)
    new = start("new", redis=redis.url)
    with pytest.raises(Refused, match="upgrade is not complete"):
        await Api(new.url).upload_replay(won_evf())
    async with new.store() as store:
        assert [key async for key, *_ in store.documents.scan("game:")] == []
