"""Writing to more watchers than fit in one turn of the loop."""

import asyncio
import random
from functools import partial

import pytest

from minerace.hosting.edge.fanout import Fanout


class Crowd:
    def __init__(self, size):
        self.fanout = Fanout()
        self.writes = [[] for _ in range(size)]
        self._written = asyncio.Event()
        for member in range(size):
            self.fanout.add(member, partial(self.write, member))

    def write(self, member, data):
        self.writes[member].append(data)
        self._written.set()

    async def until_all_have(self, expected):
        while [b"".join(writes) for writes in self.writes] != expected:
            self._written.clear()
            await asyncio.wait_for(self._written.wait(), 30)

    async def begin_lap(self, data):
        """Returns the members that the first slice did not reach."""
        self.fanout.send(data)
        await asyncio.sleep(0)
        waiting = [member for member, writes in enumerate(self.writes) if not writes]
        assert 0 < len(waiting) < len(self.writes)
        return waiting


async def test_whoever_leaves_while_a_frame_goes_out_is_sent_no_more_of_the_room():
    crowd = Crowd(350)
    leaver = (await crowd.begin_lap(b"1"))[0]
    crowd.fanout.remove(leaver)
    crowd.fanout.send(b"2")
    await crowd.until_all_have([b"" if member == leaver else b"12" for member in range(350)])


async def test_whoever_is_reached_late_gets_all_frames_so_far_in_one_write():
    crowd = Crowd(350)
    waiting = await crowd.begin_lap(b"1")
    crowd.fanout.send(b"2")
    await crowd.until_all_have([b"12"] * 350)
    assert crowd.writes == [[b"12"] if member in waiting else [b"1", b"2"] for member in range(350)]


async def test_a_connection_that_enters_afresh_gets_only_what_came_after_its_snapshot():
    crowd = Crowd(350)

    def enter_afresh():
        crowd.fanout.add(1000, partial(crowd.write, 0))
        crowd.fanout.remove(0)
        crowd.write(0, b"snapshot")

    assert 0 in await crowd.begin_lap(b"1")
    crowd.fanout.then(1000, enter_afresh)
    crowd.fanout.send(b"2")
    await crowd.until_all_have([b"snapshot2", *[b"12"] * 349])


@pytest.mark.parametrize("size", [3, 33, 200])
async def test_frames_and_answers_arrive_once_and_in_order_whatever_the_timing(size):
    crowd, chance, expected = Crowd(size), random.Random(size), [b""] * size
    for number in range(600):
        if chance.random() < 0.3:
            member = chance.randrange(size)
            crowd.fanout.then(member, partial(crowd.write, member, b"ok,"))
            expected[member] += b"ok,"
        else:
            crowd.fanout.send(data := b"%d," % number)
            expected = [earlier + data for earlier in expected]
        for _ in range(chance.randrange(4)):
            await asyncio.sleep(0)
        if chance.random() < 0.05:
            await crowd.until_all_have(expected)
    await crowd.until_all_have(expected)


async def test_a_closing_socket_keeps_no_frame_from_the_others():
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0) as listener:
        _, closing = await asyncio.open_connection(*listener.sockets[0].getsockname())
        closing.write_eof()
        crowd, inbox = Fanout(), bytearray()
        crowd.add(0, closing.transport.write)
        crowd.add(1, inbox.extend)
        crowd.send(b"1")
        closing.close()
    assert inbox == b"1"
