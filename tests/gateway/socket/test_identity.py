"""Recovery keys, signing out, the cookie and single sign-on, over real sockets."""

import asyncio
import json
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

from minerace.cli.serving.serve import serve
from minerace_client import Disconnected, Refused, connect
from tests.support.processes import Server, minerace

SIGN_ON = "--user-header", "Remote-User", "--allow-origin", "*", "--trusted-proxy"
ELSEWHERE = {"Origin": "https://elsewhere.example"}


def post_session(server, token, headers=None):
    """The status and the cookie."""
    link = HTTPConnection("127.0.0.1", server.port, timeout=30)
    link.request("POST", "/api/session", json.dumps({"token": token}), headers or {})
    with link.getresponse() as answer:
        link.close()
        return answer.status, answer.headers["Set-Cookie"]


@pytest.fixture
def refusal(peers):
    async def of_hello(server, headers=None, **fields):
        answer = await (await peers(server, hello=False, headers=headers)).ask("hello", **fields)
        return answer.get("reason") or answer.get("code")

    return of_hello


async def test_the_python_client_returns_by_a_key_and_signs_the_others_out(server):
    async with connect(server.url, name="Ada") as first:
        old = await first.recovery()
        key = await first.recovery(old)
        with pytest.raises(Refused, match="recovery key"):
            await first.recovery(old)
        async with connect(server.url, recovery=key) as second:
            assert (second.player, second.name, second.token != first.token) == (first.player, "Ada", True)
            await second.sign_out_others()
            with pytest.raises(Disconnected, match="signed out"):
                await first.ping()


async def test_signing_out_ends_tokens_cookies_codes_and_connections_on_every_node(
    tmp_path, redis, peers, refusal
):
    with Server(tmp_path, redis=redis.url) as here, Server(tmp_path, redis=redis.url) as there:
        ada = await peers(here)
        player, key = ada.me["player"], (await ada.ok("recovery"))["key"]
        tab, borrowed = await peers(there, token=ada.me["token"]), await peers(there, recovery=key)
        cookie = {"Cookie": post_session(there, borrowed.me["token"])[1].partition(";")[0]}
        code = (await borrowed.ok("transfer"))["code"]

        await ada.ok("sign_out_others")

        assert (await borrowed.closed(), await tab.code("ping")) == (4003, "ok")
        again = await peers(there, token=borrowed.me["token"], cookie=True, headers=cookie)
        assert (again.me["player"] != player, await refusal(there, transfer=code)) == (True, "transfer")
        for way in ({"transfer": (await ada.ok("transfer"))["code"]}, {"recovery": key}):
            assert (await peers(there, **way)).me["player"] == player
    assert "Traceback" not in here.log() + there.log()


async def test_the_operator_issues_a_key(server, peers):
    ada = await peers(server)
    issued = await asyncio.to_thread(minerace, "admin", "recovery", ada.me["player"], *server.store_options)
    assert (await peers(server, recovery=issued.stdout)).me["player"] == ada.me["player"]


async def test_the_cookie_serves_our_own_pages_alone_and_wrong_keys_are_counted(tmp_path, peers, refusal):
    options = "--allow-origin", "*", "--base-path", "/mines", "--max-wrong-codes-per-minute", "2"
    with Server(tmp_path, *options, limits=True) as server:
        ada, own = await peers(server), {"Origin": server.url}
        token = ada.me["token"]
        assert post_session(server, token, ELSEWHERE) == post_session(server, f"{token}x", own) == (403, None)
        pair, *attributes = post_session(server, token, own)[1].split("; ")
        assert set(attributes) == {"HttpOnly", "SameSite=Lax", "Path=/mines/", "Max-Age=34560000"}
        assert post_session(server, token, {"X-Forwarded-Proto": "https"})[1].endswith("; Secure")
        cookie = {"Cookie": f"minerace_player=stale; {pair}"}
        assert (await peers(server, cookie=True, headers=cookie | own)).me["token"] == token
        assert (await peers(server, headers=cookie | own)).me["token"] != token
        assert (await peers(server, cookie=True, headers=cookie | ELSEWHERE)).me["token"] != token
        assert server.json("/api/session", cookie)["player"] == ada.me["player"]

        answers = [await refusal(server, recovery="WRONG") for _ in range(3)]
        assert answers == ["recovery", "recovery", "rate_limited"]


async def test_under_sign_on_the_header_alone_decides(tmp_path, store_url, peers, refusal):
    with Server(tmp_path, redis=store_url) as server:
        before = await peers(server)
    header = {"Remote-User": "ada@example.org"}
    with Server(tmp_path, *SIGN_ON, "127.0.0.1", redis=store_url) as server:
        tabs = await asyncio.gather(
            *(peers(server, headers=header, token=before.me["token"]) for _ in range(3))
        )
        ada, ben = tabs[0], await peers(server, headers={"Remote-User": "ben@example.org"})
        (player,) = {tab.me["player"] for tab in tabs}
        assert player not in (before.me["player"], ben.me["player"])
        assert ("sign_on" in ada.me["features"], "transfer" in ada.me["features"]) == (True, False)
        assert server.json("/api/session", header)["player"] == player
        assert post_session(server, before.me["token"], header) == (403, None)
        for headers in (None, {"Remote-User": ""}, [*header.items()] * 2, header | ELSEWHERE):
            assert await refusal(server, headers, token=before.me["token"]) == "sign_on"
        assert await refusal(server, header, recovery="KEY") == "sign_on"
        for request in ("transfer", "recovery", "sign_out_others"):
            assert (await ada.ask(request))["reason"] == "sign_on"


async def test_the_header_counts_for_nothing_from_anyone_but_the_proxy(tmp_path, refusal):
    with Server(tmp_path, *SIGN_ON, "192.0.2.1") as server:
        assert await refusal(server, {"Remote-User": "ada", "X-Forwarded-For": "192.0.2.1"}) == "sign_on"


@pytest.mark.parametrize(
    ("arguments", "env", "advice"),
    [
        (["--user-header", "Remote-User"], {}, "needs a --trusted-proxy"),
        ([*SIGN_ON, "0.0.0.0/0"], {}, "only the proxy"),
        (["--user-header", "Remote User"], {}, "a header's name"),
        ([], {"MINERACE_USERHEADER": "Remote-User"}, "Did you mean MINERACE_USER_HEADER"),
    ],
)
def test_a_sign_on_that_would_not_hold_starts_no_server(arguments, env, advice):
    result = CliRunner().invoke(serve, ["--port", "0", "--redis", "nowhere", *arguments], env=env)
    assert (result.exit_code != 0, advice in result.stderr) == (True, True), result.stderr
