"""The sign-on examples of docs/self-hosting.md in real proxies, and what the doctor says of them."""

import asyncio
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from minerace_client import Disconnected, Refused, connect
from tests.deploy.proxies import PREFIX, Caddy, Nginx, example
from tests.deploy.test_doctor import run
from tests.support.processes import Server

OVERWRITE = "proxy_set_header Remote-User $user;"


class Portal(BaseHTTPRequestHandler):
    """Answers as Authelia does. The cookie `user=` stands for a rule that lets a visitor through unnamed."""

    def do_GET(self):
        name, _, user = self.headers.get("Cookie", "").partition("=")
        self.send_response(200 if name == "user" else 401 if "auth-request" in self.path else 302)
        self.send_header(
            *(("Remote-User", user) if user else ("Location", f"http://127.0.0.1:{self.server.server_port}/"))
        )
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def portal():
    with ThreadingHTTPServer(("127.0.0.1", 0), Portal) as running:
        Thread(target=running.serve_forever).start()
        yield f"127.0.0.1:{running.server_port}"
        running.shutdown()


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("node"), "--base-path", PREFIX, "--trusted-proxy", "127.0.0.1")
    server.env = dict([example("sh", "USER_HEADER").strip().split("=")])
    with server:
        yield server
    assert "Traceback" not in server.log()


@pytest.fixture
def behind(tmp_path, tls, monkeypatch, portal, node):
    monkeypatch.setenv("SSL_CERT_FILE", tls.ca)

    def configured(kind, mistakes=None):
        location, upstream = f"location {PREFIX}/ {{", "\treverse_proxy"
        if kind is Nginx:
            changes = {location: example("nginx", "internal;") + location + example("nginx", "error_page")}
        else:
            changes = {upstream: example("caddyfile", "forward_auth") + upstream}
        proxy = kind(tmp_path)
        proxy.configure([node, node], tls, {**changes, "127.0.0.1:9091": portal, **(mistakes or {})})
        return proxy

    return configured


@pytest.mark.parametrize("kind", [Nginx, Caddy])
async def test_the_proxy_decides_the_player_whatever_a_visitor_sends(behind, kind):
    async def player(cookie, forged=None):
        headers = {"Cookie": cookie, "Remote-User": forged} if forged else f"Cookie: {cookie}"
        async with connect(proxy.url, headers=headers) as client:
            return (await client.api.player(client.player))["player"]

    with behind(kind) as proxy:
        ada, ben = await player("user=ada"), await player("user=ben")
        assert ada == await player("user=ada") != ben == await player("user=ben", forged="ada")
        with pytest.raises(Disconnected, match="302"):
            await player("nobody=1", forged="ada")
        with pytest.raises(Refused, match="sign-on"):
            await player("user=", forged="ada")
        failed, said = await asyncio.to_thread(run, proxy.url, "--proxy-cookie", "user=ada")
        assert (failed, "names you ada, and a forged Remote-User does not" in said) == ([], True), said
        assert "--proxy-cookie" in (await asyncio.to_thread(run, proxy.url))[1]


@pytest.mark.parametrize(
    ("instead", "words"), [("", "gets through"), ('proxy_set_header Remote-User "";', "nobody can play")]
)
def test_the_doctor_finds_a_header_that_is_passed_on_or_dropped(behind, instead, words):
    with behind(Nginx, {OVERWRITE: instead}) as proxy:
        failed, said = run(proxy.url, "--proxy-cookie", "user=ada")
    assert (failed, words in said) == (["Sign-on"], True), said
