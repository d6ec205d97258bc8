"""Redis, Sentinel and Cluster with passwords and TLS in the URL."""

import asyncio
import sys
from urllib.parse import quote, urlsplit

import pytest

from minerace.cli.storage import Location
from minerace.store.contract import CannotOpen
from tests.deploy.playing import Installed, check_race
from tests.deploy.programs import attempt, swap
from tests.deploy.proxies import example
from tests.support.processes import Redis, Server, wait_for
from tests.support.redis_setups import Cluster, Sentinel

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


async def check_secured(url, mistakes, tmp_path, between_moves):
    """A race is played across a failover, no secret is logged, and each spoilt URL gets its cause."""
    with Server(tmp_path, "--wait-for-replica", redis=url) as server:
        await check_race(server.url, between_moves)
    assert SECRET not in server.log() and "Traceback" not in server.log()
    await check_refused(mistakes)


async def check_refused(mistakes):
    for spoilt, cause in mistakes.items():
        with pytest.raises(CannotOpen, match=cause) as refused:
            async with Location(spoilt, None).open():
                pass
        assert SECRET not in str(refused.value) and "\n" not in str(refused.value)


def with_a_user(set_up):
    """The login of a user that may do only what the docs ask for."""
    for member in set_up.members:
        rules = "~minerace:*", "&minerace:*", "+@all", "-@dangerous"
        member.call("ACL", "SETUSER", "app", "on", f">{PASSWORD}", *rules)
    return f"app:{quote(PASSWORD, safe='')}"


def fail_over_midway(set_up):
    async def between_moves(step):
        if step == 3:
            await asyncio.to_thread(set_up.fail_over)

    return between_moves


async def test_sentinel_with_its_own_password_a_user_and_tls(tls, tmp_path):
    security = {
        "password": f"{SECRET}1",
        "sentinel_password": f"{SECRET}+2&",
        "tls": (tls.certificate, tls.key, tls.ca),
    }
    with Sentinel(tmp_path, **security) as sentinel:
        url = swap(
            example("sh", "rediss+sentinel://").split("'")[1],
            {
                "USER:PASSWORD": with_a_user(sentinel),
                "one.example.org,two.example.org,three.example.org": sentinel.addresses,
                "OTHER": f"{SECRET}+2%26",
                "/etc/ssl/ca.pem": tls.ca,
            },
        )
        mistakes = {
            url.replace("+2%26", "3"): "sentinel_password",
            url.replace("app:", "app:x"): "password",
            url.replace(f"&ssl_ca_certs={tls.ca}", ""): "certificate",
        }
        await check_secured(url, mistakes, tmp_path, fail_over_midway(sentinel))


async def test_sentinels_that_share_the_password_of_redis_need_no_option(tmp_path):
    with Sentinel(tmp_path, replicas=0, password=SECRET, sentinel_password=SECRET) as sentinel:
        async with Location(sentinel.url.replace("//", f"//:{SECRET}@"), None).open() as store:
            assert await store.documents.get(["absent"]) == [None]


async def test_a_cluster_with_a_user_and_tls(tls, tmp_path):
    with Cluster(tmp_path, replicas=1, password=SECRET, tls=(tls.certificate, tls.key, tls.ca)) as cluster:
        where = cluster.url.removeprefix("redis://")
        url = f"rediss://{with_a_user(cluster)}@{where}?ssl_ca_certs={tls.ca}"
        mistakes = {
            url.replace("app:", "app:x"): "password",
            f"rediss://{where}?ssl_ca_certs={tls.ca}": "wants a password",
            url.partition("?")[0]: "certificate",
        }
        await check_secured(url, mistakes, tmp_path, fail_over_midway(cluster))


MISTAKES = {
    "a wrong password": (lambda url: url.replace(SECRET, f"{SECRET}s", 1), "password"),
    "an unknown authority": (lambda url: url.partition("?")[0], "certificate.*ssl_ca_certs=FILE"),
    "a missing authority file": (lambda url: f"{url}.absent", "ssl_ca_certs is missing"),
    "no TLS": (lambda url: url.partition("?")[0].replace("rediss:", "redis:"), "write rediss for redis"),
    "a TLS option without TLS": (lambda url: url.replace("rediss:", "redis:"), "options need TLS"),
    "a password that is not encoded": (lambda url: url.replace("%2F", "/"), "URL"),
    "a password that reads as a port": (
        lambda url: url.replace(SECRET, f"{urlsplit(url).port}/", 1),
        "encode",
    ),
    "no scheme": (lambda url: url.removeprefix("rediss://"), "URL"),
}


async def test_a_mistake_in_the_url_gets_one_line_without_the_password(redis):
    spoilt = {spoil(redis.url): cause for spoil, cause in MISTAKES.values()}
    await check_refused(spoilt)
    done = attempt(*MINERACE, "serve", "--port", "0", MINERACE_REDIS=next(iter(spoilt)))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    assert "password" in done.stderr and SECRET not in done.stderr
