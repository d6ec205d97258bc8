"""The store for real deployments: Redis or Valkey, alone, under Sentinel or as a Cluster."""

import re
from functools import partial

from redis.exceptions import AuthenticationError, ReadOnlyError, ResponseError

from minerace.store.contract import CannotOpen, Store, StoreError, check_format
from minerace.store.redis.address import Address, BadUrl, parse
from minerace.store.redis.bus import RedisBus
from minerace.store.redis.cluster import ClusterDeployment
from minerace.store.redis.connection import Connection
from minerace.store.redis.deployment import Deployment
from minerace.store.redis.documents import RedisDocuments, RedisRankings
from minerace.store.redis.logs import RedisLogs
from minerace.store.redis.requirements import IS_REPLICA, check_requirements
from minerace.store.redis.sentinel import SentinelDeployment
from minerace.store.redis.server import Server

_OLDEST_CLUSTER = 7
_UNREADABLE = "Percent-encode the password, and check the spelling and value of each option"
_EXAMPLES = (
    "redis://localhost:6379/0, rediss://:PASSWORD@HOST, redis://HOST,HOST for a Cluster, "
    "redis+sentinel://HOST,HOST/SERVICE"
)


async def open_redis(url: str, *, wait_for_replica: bool = False) -> Store:
    try:
        address = parse(url)
        Server(address.endpoints[0], address.options, lambda: None)  # It refuses an unknown option.
        deployment = SentinelDeployment(address) if address.service else await _recognise(address)
    except (ValueError, TypeError) as error:
        cause = error if isinstance(error, BadUrl) else _UNREADABLE
        raise CannotOpen(f"Cannot use the URL of --redis. {cause}. Examples: {_EXAMPLES}.") from None
    redis = Connection(deployment, wait_for_replica=wait_for_replica)
    try:
        await _start(redis)
    except BaseException:
        await redis.close()
        raise
    parts = RedisDocuments(redis), RedisRankings(redis), RedisLogs(redis), RedisBus(redis)
    return Store(deployment.name, redis, *parts, partial(check_requirements, redis))


async def _start(redis: Connection) -> None:
    try:
        await redis.deployment.start()
        check_format(await redis.format(), redis.deployment.name)
        if redis.sharded:
            await redis.now_ms()  # Scripts are told the time from this reading on.
    except StoreError as error:
        raise _unusable(redis.deployment.name, redis.deployment.address, error) from None


async def _recognise(address: Address) -> Deployment:
    name = f"Redis at {address}"
    try:
        hello = await _hello(address)
    except StoreError as error:
        raise _unusable(name, address, error) from None
    if hello.get(b"mode") == b"sentinel":
        raise CannotOpen(f"{address} is a Sentinel. Give it as redis+sentinel://{address}/SERVICE.")
    if hello.get(b"mode") != b"cluster":
        if len(address.endpoints) > 1:
            raise CannotOpen(f"{name} is not a Cluster, so give only the address of its primary.")
        return Deployment(address)
    if address.options.get("db"):
        raise CannotOpen(f"{name} is a Cluster, which has only database 0. Leave the number out of the URL.")
    if int((version := hello[b"version"].decode()).partition(".")[0]) < _OLDEST_CLUSTER:
        raise CannotOpen(
            f"{name} is a Cluster of version {version}, and its sharded pub/sub needs {_OLDEST_CLUSTER} or newer."
        )
    if "path" in address.options:
        raise CannotOpen(f"{name} is a Cluster, so give a node's host and port in place of its socket.")
    return ClusterDeployment(address)


async def _hello(address: Address) -> dict[bytes, bytes]:
    """What the first endpoint that answers says of itself. No ACL can forbid HELLO, but a proxy may lack it."""
    errors = []
    for endpoint in address.endpoints:
        server = Server(endpoint, address.options | {"db": 0}, lambda: None)
        try:
            reply = await server.call("HELLO", 2)
            return dict(zip(reply[::2], reply[1::2], strict=True))
        except StoreError as error:
            if isinstance(error.__cause__, ResponseError):
                return {}
            if isinstance(error.__cause__, AuthenticationError):
                raise
            errors.append(error)
        finally:
            await server.close()
    raise errors[0]


def _unusable(name: str, address: Address, error: StoreError) -> CannotOpen:
    advice = "Start it or correct the URL, or leave out --redis to use SQLite."
    if isinstance(error.__cause__, ReadOnlyError):
        return CannotOpen(f"{name} {IS_REPLICA}")
    if isinstance(error.__cause__, AuthenticationError):
        advice = "The login follows the URL's //, as :PASSWORD@ or USER:PASSWORD@, percent-encoded."
        if "HELLO must be called" in str(error) or "Authentication required" in str(error):
            return CannotOpen(f"Cannot use {name}: it wants a password. {advice}")
    elif "CERTIFICATE_VERIFY_FAILED" in str(error):
        advice = (
            "Use a host name that its certificate has, and give a private authority as ?ssl_ca_certs=FILE."
        )
    elif address.tls and re.search("no answer|SSL", str(error)):
        advice = "If it is running, it may have no TLS on that port: write redis for rediss."
    elif not address.tls and re.search("reset by peer|closed by server", str(error)):
        advice = "It may want TLS: write rediss for redis."
    return CannotOpen(f"Cannot use {name} ({error}). {advice}")
