"""What opening Sentinel or Cluster says of a mistake, and moving a server between all kinds of store."""

import asyncio
import gzip

import pytest
from click.testing import CliRunner

from minerace.cli.backup import export, import_
from minerace.cli.storage import Location
from minerace.store.contract import CannotOpen
from minerace.store.operator import backup
from minerace.store.operator.offline import read_room
from minerace.store.redis.address import parse
from tests.support.paths import ROOT
from tests.support.processes import free_port, minerace


async def why_not(url, **options):
    try:
        async with Location(url, None, **options).open() as store:
            await store.check_can_serve()
    except CannotOpen as error:
        assert "\n" not in str(error) and "tangerine" not in str(error)
        return str(error)
    return ""


@pytest.mark.parametrize(
    "listed",
    ["a,b:2", "a , b:2/", "a b:2", ",a,,b:2,", "a/,b:2/0", "a:6379/0, redis://:x,%2Fy@b:2/0"],
)
def test_a_list_of_addresses_may_be_typed_in_several_ways(listed):
    address = parse(f"redis://:x,%2Fy@{listed}")
    assert (address.endpoints, address.login) == ([("a", 6379), ("b", 2)], {"password": "x,/y"})


@pytest.mark.parametrize("url", ["redis://a/1,b/1", "redis://a,rediss://b", "redis+sentinel://a/main,b/main"])
def test_no_address_is_dropped_without_a_word(url):
    with pytest.raises(ValueError, match="ignored"):
        parse(url)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis+sentinel://a/main&sentinel_password=tangerine", "must follow a ?"),
        ("redis+sentinel://a/sentinel_password=tangerine", "must follow a ?"),
        ("redis://a&password=tangerine", "must follow a ?"),
        ("unix:///run/redis.sock&password=tangerine", "must follow a ?"),
        ("redis://:tangerine", "lacks its @HOST"),
        ("redis://a:71l0", "port is not a number"),
        ("redis://a:1;b:2", "commas"),
        ("redis+cluster://a,b", "known scheme"),
    ],
)
async def test_a_mistyped_url_gets_its_cause_and_keeps_its_password(url, cause):
    assert cause in await why_not(url)


async def test_a_mistake_that_leads_to_a_plain_redis_is_named(redis, open_store):
    assert "no TLS on that port" in await why_not(redis.url.replace("redis:", "rediss:"))
    assert await (await open_store(redis.url)).backend.warnings() == []
    (warning,) = await (await open_store(f"{redis.url}x")).backend.warnings()
    assert "database 0 is used" in warning


async def test_a_mistake_about_sentinel_is_named(sentinel):
    dead, primary = f"127.0.0.1:{free_port()}", f"127.0.0.1:{sentinel.primary.port}"
    assert await why_not(f"redis+sentinel://{dead}, {sentinel.addresses}/minerace/2/") == ""
    assert b"db2:keys=1" in sentinel.primary.call("INFO", "keyspace")
    for url, cause in {
        f"redis+sentinel://{dead},{sentinel.addresses}/mymaster": "no service named 'mymaster'",
        f"redis+sentinel://{sentinel.addresses}": "/SERVICE",
        f"redis+sentinel://:tangerine/1@{sentinel.addresses}/minerace": "Percent-encode",
        f"{sentinel.url}?sentinel_pasword=tangerine": "spelling",
        f"redis+sentinel://:tangerine@{dead}/minerace": f"connecting to {dead}",
        f"redis+sentinel://{primary}/minerace": "not a Sentinel",
        f"redis://{sentinel.addresses}": f"redis+sentinel://{sentinel.addresses}/SERVICE",
        f"redis://127.0.0.1:{sentinel.replicas[0].port}": "read-only replica",
        f"redis://{primary},{dead}": "not a Cluster",
    }.items():
        assert cause in await why_not(url), url


async def test_any_node_of_a_cluster_will_do_and_every_primary_is_checked(cluster, open_store):
    last = cluster.primaries[-1]
    replica = cluster.replicas_of(last)[0]
    assert await why_not(f"redis://127.0.0.1:{free_port()},127.0.0.1:{replica.port}/0") == ""
    assert "only database 0" in await why_not(f"{cluster.url}/3")

    def allow(members, rules):
        for member in members:
            member.call("ACL", "SETUSER", "app", "reset", "on", ">tangerine", *rules.split())

    url = cluster.url.replace("//", "//app:tangerine@")
    allow(cluster.members, "~minerace:* &minerace:* +@all -@dangerous")
    assert await why_not(f"{url}?decode_responses=true", wait_for_replica=True) == ""
    assert "USER:PASSWORD@" in await why_not(url.replace("@", f"s@127.0.0.1:{free_port()},"))
    for command in ("spublish", "ssubscribe", "asking", "wait"):
        allow([last], f"~* &* +@all -{command}")
        refusal = await why_not(url, wait_for_replica=True)
        assert f":{last.port} " in refusal and f"Add `+{command}`" in refusal
    allow(cluster.members, "~* &* +@all -cluster")
    assert "Add `+cluster|slots`" in await why_not(url)

    allow(cluster.members, "~* &* +@all")
    allow([last], "~* &* +@all -pubsub")
    last.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    warnings = await (await open_store(url)).backend.warnings()
    last.call("CONFIG", "SET", "maxmemory-policy", "noeviction")
    assert [(f":{last.port} " in it, "noeviction" in it, "+pubsub" in it) for it in warnings] == [
        (True, True, False),
        (True, False, True),
    ]


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_waiting_for_a_replica_is_refused_where_there_is_none(kind, request, tmp_path):
    where = ["--data-dir", tmp_path]
    if kind == "redis":
        where = ["--redis", request.getfixturevalue("redis").url, "--workers", 2]
    done = minerace("serve", "--port", 0, "--wait-for-replica", *where)
    assert (done.returncode, done.stderr.count("\n"), "has no replica" in done.stderr) == (1, 1, True)


async def command(which, *arguments):
    return await asyncio.to_thread(CliRunner().invoke, which, arguments)


async def contents(location):
    async with location.open() as store:
        rooms = {it.room: (read_room(it).state.seats, it.ttl_ms is None) async for it in store.logs.scan()}
        documents = {it.key: (it.value, it.ttl_ms is None) async for it in store.documents.scan("")}
        rankings = {it.table: (it.rows, it.ttl_ms is None) async for it in store.rankings.scan()}
        return rooms, documents, rankings, await store.backend.format()


async def test_export_and_import_move_a_server_through_every_kind(cluster, sentinel, redis, tmp_path):
    first, last = Location(None, tmp_path / "first"), Location(None, tmp_path / "last")
    lines = gzip.decompress((ROOT / "tests/fixtures/format-1/export.gz").read_bytes()).splitlines()
    found = []
    for place in (first, *(Location(it.url, None) for it in (cluster, sentinel, redis)), last):
        async with place.open(serving=True) as store:
            assert await backup.is_empty(store)
            assert await backup.load(store, lines) == []
            lines = [line async for line in backup.export_lines(store)]
        found.append(await contents(place))
    assert all(found[0]) and found == [found[0]] * 5
    assert all(primary.call("DBSIZE") for primary in cluster.primaries)

    file = str(tmp_path / "moving.gz")
    assert (await command(export, file, "--redis", cluster.url)).exit_code == 0
    done = await command(import_, file, "--redis", sentinel.url, "--overwrite")
    assert f"Imported {len(lines) - 2} items into Redis 'minerace' of the Sentinels" in done.output
