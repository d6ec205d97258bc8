"""Writing to more watchers than fit in one turn of the loop."""

import asyncio

from minerace.hosting.edge.fanout import Fanout


def crowd_of(size):
    crowd, inboxes = Fanout(), [bytearray() for _ in range(size)]
    for member, inbox in enumerate(inboxes):
        crowd.add(member, inbox.extend)
    return crowd, inboxes


async def all_sent(crowd):
    done = asyncio.Event()
    crowd.then(done.set)
    await done.wait()


async def test_whoever_leaves_while_a_frame_goes_out_is_sent_no_more_of_the_room():
    crowd, inboxes = crowd_of(350)
    crowd.send(b"1")
    await asyncio.sleep(0)
    unserved = [member for member, inbox in enumerate(inboxes) if not inbox]
    assert 0 < len(unserved) < 350
    crowd.remove(leaver := unserved[0])
    crowd.send(b"2")
    await all_sent(crowd)
    assert inboxes == [b"" if member == leaver else b"12" for member in range(350)]


async def test_a_connection_that_enters_afresh_gets_each_later_frame_once():
    crowd, inboxes = crowd_of(350)

    def enter_afresh():
        crowd.add(1000, inboxes[0].extend)
        crowd.remove(0)

    crowd.send(b"1")
    crowd.then(enter_afresh)
    crowd.send(b"2")
    await all_sent(crowd)
    assert inboxes == [b"12"] * 350


async def test_a_closing_socket_keeps_no_frame_from_the_others(unused_tcp_port):
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", unused_tcp_port):
        _, closing = await asyncio.open_connection("127.0.0.1", unused_tcp_port)
        closing.write_eof()
        crowd, inbox = Fanout(), bytearray()
        crowd.add(0, closing.transport.write)
        crowd.add(1, inbox.extend)
        crowd.send(b"1")
        closing.close()
    assert inbox == b"1"
