"""Answers that nobody reads take a bounded amount of memory."""

import contextlib
import socket

from minerace.gateway.http.downloads import Downloads
from tests.support.processes import Server, wait_for

FLOOD = "\n".join([*["." * 100] * 98, "." * 98 + "**", "." * 98 + "*."])
CUT_OFF = 'minerace_drops_total{reason="slow_reader"}'


class Link:
    cut = False

    def abort(self):
        self.cut = True


def test_the_longest_stalled_give_way_first_of_the_same_address_and_then_of_any():
    downloads = Downloads(bytes_per_address=10, bytes_in_all=20)
    links = [Link() for _ in range(7)]

    def stall(number, address, size):
        downloads.stalled(links[number], address, size)
        return [number for number, link in enumerate(links) if link.cut]

    assert [stall(0, "b", 6), stall(1, "a", 5), stall(2, "a", 5)] == [[], [], []]
    assert stall(3, "a", 5) == [1]
    assert stall(4, "c", 6) == [0, 1]
    downloads.ended(links[2])
    assert stall(5, "a", 5) == [0, 1]
    assert stall(6, "a", 99) == [0, 1, 3, 4, 5]


async def test_a_hundred_who_do_not_read_a_big_replay_cost_little_and_shut_nobody_out(tmp_path, peers):
    with Server(tmp_path) as server, contextlib.ExitStack() as stack:
        ada = await peers(server)
        await ada.ok("create", mode="solo", layout=FLOOD)
        for _ in range(24):
            assert [await ada.move("reveal", 0), await ada.move("undo", None)] == ["ok", "ok"]
        await ada.move("reveal", 9898)
        await ada.until(lambda: ada.room["game"])
        path = f"/api/games/{ada.room['game']}/replay"
        replay = server.get(path)[2]
        assert len(replay) > 4e6
        before = server.metrics()["process_resident_memory_bytes"]
        for _ in range(100):
            reader = stack.enter_context(socket.socket())
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            reader.connect(("127.0.0.1", server.port))
            reader.sendall(f"GET {path} HTTP/1.1\r\n\r\n".encode())
        wait_for(lambda: server.metrics().get(CUT_OFF, 0) >= 90, "the readers to be cut off")
        assert server.metrics()["process_resident_memory_bytes"] - before < 50e6
        assert server.get(path)[2] == replay
    assert "ERROR" not in server.log()
