"""HTTP as it comes off the wire, from browsers, proxies and programs that get it wrong."""

import contextlib
import json
import socket
from http.client import HTTPResponse

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from minerace.protocol.wire import SUBPROTOCOL
from tests.support.processes import Server

HEALTH = b"GET /healthz HTTP/1.1\r\n\r\n"
LOGIN = b"POST /api/login HTTP/1.1\r\n"
HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Protocol: %s\r\n\r\n"
    % SUBPROTOCOL.encode()
)


def dial(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def ask(connection, request):
    connection.sendall(request)
    with HTTPResponse(connection, method=request.partition(b" ")[0].decode("latin-1")) as response:
        response.begin()
        return response.status, response.headers, response.read()


def all_of(connection):
    with connection.makefile("rb") as stream:
        return stream.read()


def chunked(*chunks):
    body = b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in (*chunks, b""))
    return LOGIN + b"Transfer-Encoding: chunked\r\n\r\n" + body


def test_a_connection_is_kept_alive_and_head_has_no_body(server):
    with dial(server) as connection:
        _, head, _ = ask(connection, b"HEAD /healthz HTTP/1.1\r\n\r\n")
        _, get, body = ask(connection, HEALTH)
        assert (head.items(), body) == (get.items(), b'{"status":"ok"}')
        assert ask(connection, chunked(b'{"password"', b':"x"}'))[0] == 200
        assert ask(connection, b"GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n")[0] == 200
        assert ask(connection, HANDSHAKE)[0] == 101


ODD = {
    "a body for a page": (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", 405),
    "another method": (b"DELETE /api/rooms HTTP/1.1\r\n\r\n", 405),
    "TLS": (b"\x16\x03\x01 junk\r\n\r\n", 400),
    "a path that is no text": (b"GET /\xff HTTP/1.1\r\n\r\n", 400),
    "headers that are no text": (
        b"GET /api/games/%ff%00 HTTP/1.1\r\nCookie: \xff\r\nAuthorization: Basic \xff\r\n\r\n",
        404,
    ),
    "a long head": (b"GET / HTTP/1.1\r\nA: " + b"x" * 33_000 + b"\r\n\r\n", 431),
    "a long body": (LOGIN + b"Content-Length: 17000\r\n\r\n" + b" " * 17_000, 413),
    "a long body in chunks": (chunked(*[b" " * 1000] * 17), 413),
    "a body that is not JSON": (chunked(b"password=\xff"), 400),
    "a password that is no text": (chunked(b'{"password": 1}'), 400),
    "a socket elsewhere": (HANDSHAKE.replace(b"/ws", b"/chat"), 404),
    "another subprotocol": (HANDSHAKE.replace(SUBPROTOCOL.encode(), b"chat\xff"), 400),
    "a handshake by POST": (HANDSHAKE.replace(b"GET", b"POST"), 400),
}


@pytest.mark.parametrize("name", ODD)
def test_an_odd_request_gets_an_error_in_the_usual_form(server, name):
    request, expected = ODD[name]
    with dial(server) as connection:
        status, headers, body = ask(connection, request)
    assert (status, set(json.loads(body))) == (expected, {"error", "message"})
    assert headers["Minerace-Client"] and headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("kibibytes", [12, 30])
async def test_other_apps_cookies_keep_nobody_out(server, peers, kibibytes):
    cookies = {"Cookie": "; ".join(f"app{n:02}={'x' * 1016}" for n in range(kibibytes))}
    assert server.get("/", cookies)[0] == 200
    assert (await peers(server, headers=cookies)).me["player"]


def test_one_who_asks_on_without_waiting_gets_one_answer(server):
    with dial(server) as connection:
        connection.sendall(HEALTH * 500 + HANDSHAKE)
        assert all_of(connection).count(b"HTTP/1.1 ") == 1


def test_one_who_has_closed_the_sending_half_is_still_answered(server):
    with dial(server) as connection:
        connection.sendall(HEALTH)
        connection.shutdown(socket.SHUT_WR)
        assert all_of(connection).endswith(b'{"status":"ok"}')


def test_a_frame_sent_along_with_the_handshake_is_read(server):
    hello = Frame(Opcode.BINARY, msgpack.packb({"t": "hello", "id": 1, "name": "Early"}))
    with dial(server) as connection:
        connection.sendall(HANDSHAKE + hello.serialize(mask=True))
        received = b""
        while b"Early" not in received:
            received += (data := connection.recv(4096))
            assert data


def test_an_unfinished_head_or_body_is_dropped_in_time_also_on_a_used_connection(tmp_path):
    with Server(tmp_path, "--max-hello-ms=5000") as server, dial(server) as used:
        ask(used, HEALTH)
        used.sendall(HEALTH[:-2])
        with dial(server) as head, dial(server) as body:
            head.sendall(HEALTH[:-2])
            body.sendall(LOGIN + b"Content-Length: 20\r\n\r\n{")
            assert [all_of(connection) for connection in (used, head, body)] == [b""] * 3
    assert "ERROR" not in server.log()


def test_a_websocket_keeps_nothing_of_its_request(tmp_path):
    bulky = HANDSHAKE[:-2] + b"Cookie: %s\r\n\r\n" % (b"x" * 30_000)
    with Server(tmp_path) as server, contextlib.ExitStack() as stack:

        def memory_after(count):
            for _ in range(count):
                assert ask(stack.enter_context(dial(server)), bulky)[0] == 101
            return server.metrics()["process_resident_memory_bytes"]

        warm = memory_after(50)
        assert (memory_after(300) - warm) / 300 < 15_000


def test_a_request_under_way_does_not_hold_up_stopping(tmp_path):
    with Server(tmp_path) as server, dial(server) as connection:
        connection.sendall(LOGIN + b"Content-Length: 20\r\nExpect: 100-continue\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        server.stop()
    assert (server.popen.returncode, "ERROR" in server.log()) == (0, False)
