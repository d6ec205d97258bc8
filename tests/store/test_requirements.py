"""A store that would fail later is refused at start-up, with the cause."""

import sqlite3

import pytest
import redis as redis_py

from minerace.cli.storage import Location
from minerace.store.contract import CannotOpen
from minerace.store.sqlite import open_sqlite
from tests.support.processes import Redis, free_port, minerace


async def why_not(url):
    async with Location(url, None).open() as store:
        try:
            await store.check_can_serve()
        except CannotOpen as error:
            return str(error)
    return ""


async def test_what_a_redis_forbids_is_named(redis):
    url = f"redis://app:word@127.0.0.1:{redis.port}"
    with redis_py.Redis(port=redis.port) as operator:

        def allow(rules):
            operator.execute_command("ACL", "SETUSER", "app", "reset", "on", ">word", *rules.split())

        allow("~minerace:* &minerace:* +@all -@dangerous")
        assert await why_not(url) == ""
        assert operator.keys() == [b"minerace:format"]
        for rules, named in [
            ("~* &* +@all -@scripting", "+eval"),
            ("~* &* +@all -xadd", "+xadd"),
            ("~* &* +@all -subscribe", "+subscribe"),
            ("~minerace:format &* +@all", "~minerace:*"),
            ("~* +@all resetchannels", "&minerace:*"),
        ]:
            allow(rules)
            assert f"Add `{named}`" in await why_not(url)
        served = minerace("serve", "--port", free_port(), "--redis", url)
        assert served.returncode == 1 and "channel" in served.stderr and served.stderr.count("\n") == 1

        operator.config_set("maxmemory", 1)
        assert await why_not(redis.url) == ""
        operator.config_set("maxmemory", 0)
        operator.replicaof("127.0.0.1", free_port())
        assert "read-only replica" in await why_not(redis.url)


async def test_a_command_that_redis_lacks_is_named(tmp_path):
    with Redis(tmp_path, "--rename-command", "EVALSHA", "") as redis:
        assert "refuses EVALSHA" in await why_not(redis.url)


def test_an_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.22.0")
    with pytest.raises(CannotOpen, match=r"has SQLite 3\.22\.0, and Minerace needs 3\.24"):
        open_sqlite(tmp_path, serving=True)
