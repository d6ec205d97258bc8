"""Messages between nodes on one Redis, most of which are published without a reply."""

import contextlib

import pytest
import redis as redis_py

from minerace.cli.storage import Location
from minerace.store.contract import StoreError


@pytest.fixture
def operator(redis):
    with redis_py.Redis(port=redis.port) as connected:
        yield connected


@pytest.fixture
async def bus(redis):
    async with Location(redis.url, None).open() as store:
        yield store.bus


@pytest.mark.parametrize("rule", ["+client", "-client"])
async def test_messages_arrive_once_and_in_order_whether_or_not_replies_can_be_skipped(bus, operator, rule):
    operator.execute_command("ACL", "SETUSER", "default", rule)
    sent = [b"%d" % number * (20_000 if number % 50 == 7 else 1) for number in range(200)]
    async with contextlib.aclosing(bus.listen("here")) as messages:
        assert await anext(messages) is None
        for data in sent:
            await bus.send([("nobody", b"lost"), ("here", data)])
        assert [await anext(messages) for _ in sent] == sent
    assert len(operator.acl_log()) == (rule == "-client")


async def test_a_sender_soon_learns_that_its_messages_are_refused(bus, operator):
    await bus.send([("there", b"hello")])
    operator.execute_command("ACL", "SETUSER", "default", "-publish")
    with pytest.raises(StoreError, match="publish"):
        for _ in range(40):
            await bus.send([("there", bytes(1000))])
