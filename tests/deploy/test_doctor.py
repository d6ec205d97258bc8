"""`minerace doctor` through real proxies: the set-ups in the docs, and those with one usual mistake."""

import asyncio
import re

import pytest
import redis as redis_py
from click.testing import CliRunner

from minerace.cli.doctor import doctor
from tests.deploy.proxies import PREFIX, Caddy, Nginx
from tests.support.processes import Server, free_port
from tests.support.races import SAFE, race

PASSWORD = "$é #same"
UPGRADE = "proxy_set_header Upgrade $http_upgrade;"
FORWARD = "proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"
FROM_ELSEWHERE = {"proxy_http_version 1.1;": "proxy_http_version 1.1; proxy_bind 127.0.0.2;"}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    options = "--base-path", PREFIX, "--trusted-proxy", "127.0.0.1", "--password", PASSWORD
    with Server(tmp_path_factory.mktemp("private"), *options) as node:
        yield node
    assert "Traceback" not in node.log()


@pytest.fixture
def examine(tmp_path, tls, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", tls.ca)

    def behind(kind, node, changes=None, *arguments, path=PREFIX):
        proxy = kind(tmp_path)
        proxy.configure([node, node], tls, changes)
        with proxy:
            return run(proxy.origin + path, *arguments)

    return behind


def run(*arguments):
    """The names of the checks that failed, and all that was said."""
    result = CliRunner().invoke(doctor, arguments, catch_exceptions=False)
    failed = re.findall(r"^FAIL +(.{18})", result.output, re.MULTILINE)
    assert result.exit_code == bool(failed)
    return [name.strip() for name in failed], result.output


def test_a_server_by_itself_passes(server):
    failed, said = run(server.url)
    assert (failed, "warn" in said, "whoever can reach it" in said) == ([], False, True)


async def test_a_store_that_only_answers_reads_fails(tmp_path, redis, peers):
    with Server(tmp_path, redis=redis.url) as node, redis_py.Redis(port=redis.port) as operator:
        ada = await peers(node)
        await race(ada)
        operator.config_set("maxmemory", 1)
        assert await ada.move("reveal", SAFE[0]) == "unavailable"
        failed, said = await asyncio.to_thread(run, node.url)
    assert ("Store" in failed, "may be full" in said) == (True, True), said


@pytest.mark.parametrize("kind", [Nginx, Caddy])
def test_the_documented_set_ups_pass(examine, private, kind):
    failed, said = examine(kind, private, None, "--password", PASSWORD)
    assert (failed, "logging in works" in said) == ([], True), said
    # nginx adds to the X-Forwarded-For of a caller, who here has the trusted address. Caddy replaces it.
    assert ("can claim any address" in said) == (kind is Nginx)


MISTAKES = {
    "no upgrade": (Nginx, {UPGRADE: ""}, "WebSocket", UPGRADE),
    "no host": (Nginx, {"proxy_set_header Host $http_host;": ""}, "WebSocket", "Host $http_host"),
    "no address": (Nginx, {FORWARD: ""}, "Forwarded address", FORWARD),
    "another proxy": (Nginx, FROM_ELSEWHERE, "Forwarded address", "--trusted-proxy 127.0.0.2"),
    "no cookie": (Nginx, {UPGRADE: f"{UPGRADE} proxy_hide_header Set-Cookie;"}, "Password", "Set-Cookie"),
    "a rule for scripts": (
        Nginx,
        {"location ": r"location ~ \.js$ { return 404; } location "},
        "Files",
        "^~",
    ),
    "another path": (Nginx, {"http://minerace;": "http://minerace/app/;"}, "Base path", "as it is"),
    "no server": (Nginx, {"http://minerace;": f"http://127.0.0.1:{free_port()};"}, "Page", "cannot reach"),
    "caddy, no upgrade": (Caddy, {"lb_policy round_robin": "header_up -Upgrade"}, "WebSocket", "upgrade"),
    "caddy, no route": (Caddy, {"reverse_proxy /games/mines/*": "reverse_proxy /mines/*"}, "Page", PREFIX),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_in_the_proxy_is_named_with_its_cure(examine, private, name):
    kind, changes, check, cure = MISTAKES[name]
    failed, said = examine(kind, private, changes, "--password", PASSWORD)
    assert (failed, cure in said) == ([check], True), said


@pytest.mark.parametrize("kind", [Nginx, Caddy])
def test_a_server_that_was_not_told_its_path(examine, server, kind):
    failed, said = examine(kind, server)
    assert (failed, "--public-url http" in said) == (["Base path"], True), said


def test_a_bare_proxy_pass(examine, server):
    failed, said = examine(Nginx, server, {f"{PREFIX}/": "/", UPGRADE: "", FORWARD: ""}, path="")
    assert failed == ["WebSocket", "Forwarded address", "Metrics"], said


def test_a_proxy_with_a_login_of_its_own(examine, private, tmp_path):
    (tmp_path / "users").write_text("ada:{PLAIN}lovelace\n")
    login = {UPGRADE: f"{UPGRADE} auth_basic club; auth_basic_user_file {tmp_path / 'users'};"}
    failed, said = examine(Nginx, private, login)
    assert (failed, "--proxy-login" in said) == (["Page"], True)
    failed, said = examine(Nginx, private, login, "--proxy-login", "ada:lovelace", "--password", PASSWORD)
    assert (failed, "logging in works" in said) == ([], True), said


def test_a_password_that_did_not_arrive_or_was_cut(server, private):
    failed, said = run(server.url, "--password", PASSWORD)
    assert (failed, "open to all" in said) == (["Password"], True)
    failed, said = run(private.url + PREFIX, "--password", f"{PASSWORD} and more")
    assert (failed, "single quotes" in said) == (["Password"], True)
    assert run(private.url + PREFIX)[0] == []


def test_an_address_that_does_not_answer(examine, server, monkeypatch):
    assert "firewall" in run(f"http://127.0.0.1:{free_port()}")[1]
    assert "speak TLS" in run(f"https://127.0.0.1:{server.port}")[1]
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "whole chain" in examine(Nginx, server)[1]
