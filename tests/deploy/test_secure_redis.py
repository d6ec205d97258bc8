"""Redis with a password and TLS in the URL."""

import sys
from urllib.parse import quote, urlsplit

import pytest

from tests.deploy.playing import Installed, check_race
from tests.deploy.programs import attempt, swap
from tests.deploy.proxies import example
from tests.support.processes import Redis, wait_for

SECRET = "tangerine"
PASSWORD = f"{SECRET}/@#?%{SECRET}"
MINERACE = sys.executable, "-m", "minerace"


@pytest.fixture
def redis(tmp_path, tls):
    secure = Redis(tmp_path / "redis")
    secure.options = [
        *("--port", "0", "--tls-port", str(secure.port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", tls.certificate, "--tls-key-file", tls.key, "--requirepass", PASSWORD),
    ]
    secure.url = swap(
        example("sh", "rediss://").split("'")[1],
        {
            "PASSWORD": quote(PASSWORD, safe=""),
            "redis.example.org:6380": f"127.0.0.1:{secure.port}",
            "/etc/ssl/ca.pem": tls.ca,
        },
    )
    with secure:
        yield secure


async def test_workers_play_a_race_and_outlast_a_restart_without_logging_the_password(redis, tmp_path):
    server = Installed(tmp_path, *MINERACE, "serve", "--workers", "2")
    server.env["MINERACE_REDIS"] = redis.url
    with server:
        await check_race(server.url)
        redis.kill()
        status, _, body = server.get("/healthz")
        assert (status, SECRET.encode() in body) == (503, False)
        redis.start()
        wait_for(server.ready, "the server to find Redis again")
    assert f"Redis at 127.0.0.1:{redis.port}" in server.log()
    assert SECRET not in server.log()


MISTAKES = {
    "a wrong password": (lambda url: url.replace(SECRET, f"{SECRET}s", 1), "password"),
    "an unknown authority": (lambda url: url.partition("?")[0], "certificate"),
    "a missing authority file": (lambda url: f"{url}.absent", "No such file"),
    "no TLS": (lambda url: url.partition("?")[0].replace("rediss:", "redis:"), "Cannot use Redis"),
    "a TLS option without TLS": (lambda url: url.replace("rediss:", "redis:"), "URL"),
    "a password that is not encoded": (lambda url: url.replace("%2F", "/"), "URL"),
    "a password that reads as a port": (
        lambda url: url.replace(SECRET, f"{urlsplit(url).port}/", 1),
        "encode",
    ),
    "no scheme": (lambda url: url.removeprefix("rediss://"), "URL"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_the_url_gets_one_line_without_the_password(mistake, redis):
    spoil, cause = MISTAKES[mistake]
    done = attempt(*MINERACE, "serve", "--port", "0", MINERACE_REDIS=spoil(redis.url))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    assert cause in done.stderr
    assert SECRET not in done.stderr
