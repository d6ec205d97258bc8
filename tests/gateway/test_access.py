"""Who a caller is taken for, and what proves the password."""

import base64
import json
from http.client import HTTPConnection

import pytest

from tests.support.processes import Server


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    options = "--password=sésame", "--trusted-proxy=127.0.0.1", "--max-players-per-minute=3"
    with Server(
        tmp_path_factory.mktemp("node"), *options, "--max-wrong-codes-per-minute=3", limits=True
    ) as node:
        yield node
    assert "Traceback" not in node.log()


def log_in(server, password, headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/api/login", json.dumps({"password": password}), headers)
    with connection.getresponse() as response:
        connection.close()
        return response.status, response.headers.get("Set-Cookie", "").partition(";")[0]


def basic(login):
    return {"Authorization": f"Basic {base64.b64encode(login.encode()).decode()}"}


@pytest.mark.parametrize(
    ("hops", "expected"),
    [
        (["198.51.100.{n}:4711"], 10),
        (["[2001:db8:{n}::1]:4711"], 10),
        (["[2001:db8:1:{n}::1]"], 10),
        (["203.0.113.1:471{n}"], 3),
        (["[2001:db8:ff::{n}]:4711"], 3),
        (["198.51.100.{n}", "[::ffff:203.0.113.2]:{n}", "127.0.0.1:80"], 3),
    ],
    ids=str,
)
async def test_a_forwarded_address_counts_without_its_port(private, peers, hops, expected):
    codes = []
    for n in range(1, 11):
        peer = await peers(private, hello=False, headers={"X-Forwarded-For": ", ".join(hops).format(n=n)})
        codes.append(await peer.code("hello", password="sésame"))
    assert codes.count("ok") == expected


async def test_a_proxys_own_login_neither_locks_out_nor_hides_the_cookie(private, peers):
    headers = basic("ada:for the proxy") | {"X-Forwarded-For": "192.0.2.1"}
    assert {private.get("/api/info", headers)[0] for _ in range(10)} == {401}
    status, cookie = log_in(private, "sésame", headers)
    assert (status, private.get("/api/rooms", headers | {"Cookie": cookie})[0]) == (200, 200)
    assert (await peers(private, headers=headers | {"Cookie": cookie})).me["player"]


def test_guesses_are_counted_in_whatever_form_they_come(private):
    guesser = {"X-Forwarded-For": "192.0.2.2"}
    assert log_in(private, "one", guesser) == (401, "")
    assert [private.get("/api/info", guesser | basic(f":{n}"))[0] for n in range(3)] == [401, 401, 429]
    assert log_in(private, "sésame", guesser) == (429, "")
