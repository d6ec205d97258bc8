"""Real Sentinel and Cluster set-ups on loopback, and the faults that they are built to survive.

Every method blocks until its effect is complete. Beside running clients, call it with `asyncio.to_thread`.
"""

import contextlib
import itertools
from concurrent.futures import ThreadPoolExecutor

import redis as redis_py
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.retry import Retry

from tests.support.processes import Redis, free_port, wait_for

HOST = "127.0.0.1"
_SYNC_AT_ONCE = "--repl-diskless-sync-delay", "0"
_PATIENT_MS = {"down-after-milliseconds": 60_000, "failover-timeout": 20_000}
_HASTY_MS = {"down-after-milliseconds": 1000, "failover-timeout": 3000}


class Member(Redis):
    """One process of a set-up. With `tls`, a certificate, its key and its authority, it speaks only TLS."""

    def __init__(self, folder, *options, password=None, tls=None):
        super().__init__(folder, *options)
        self.password, self.tls = password, tls
        self._kept = []

    def command(self):
        command = super().command()
        if self.password:
            command += ["--requirepass", self.password, "--masterauth", self.password]
        return command + self._tls_options()

    def _tls_options(self):
        if not self.tls:
            return []
        certificate, key, authority = map(str, self.tls)
        return [
            *("--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"),
            *("--tls-cert-file", certificate, "--tls-key-file", key, "--tls-ca-cert-file", authority),
            *("--tls-replication", "yes", "--tls-cluster", "yes"),
        ]

    @property
    def running(self):
        return self.popen is not None and self.popen.poll() is None

    def call(self, *command):
        """The reply as Redis sends it."""
        options = {"password": self.password, "protocol": 2, "retry": Retry(NoBackoff(), 0)}
        if not self.tls:
            link = redis_py.Connection(host=HOST, port=self.port, **options)
        elif not (link := self._kept_link()):
            link = redis_py.SSLConnection(host=HOST, port=self.port, ssl_cert_reqs="none", **options)
        try:
            link.send_command(*command)
            return link.read_response()
        finally:
            if self.tls:
                self._kept.append(link)  # Polling with a handshake for each call would take seconds.
            else:
                link.disconnect()

    def _kept_link(self):
        while self._kept:
            link = self._kept.pop()
            with contextlib.suppress(redis_py.ConnectionError):
                link.send_command("PING")
                link.read_response()
                return link
        return None

    def kill(self):
        super().kill()
        while self._kept:
            self._kept.pop().disconnect()

    def follows(self):
        """The port of the primary with which this replica is in step, if any."""
        role = self.call("ROLE")
        return role[2] if role[0] == b"slave" and role[3] == b"connected" else None

    def is_primary(self):
        return self.running and self.call("ROLE")[0] == b"master"


class _Watcher(Member):
    """A Sentinel process."""

    def __init__(self, folder, settings, **security):
        super().__init__(folder, **security)
        self.config = folder / "sentinel.conf"
        own = [f"requirepass {self.password}"] if self.password else []
        self.config.write_text("\n".join([*own, *settings, ""]))

    def command(self):
        where = ["--port", str(self.port), "--bind", HOST, "--dir", str(self.folder)]
        return [super().command()[0], str(self.config), "--sentinel", *where, *self._tls_options()]

    def ready(self):
        return "+monitor" in self.log().rsplit("is starting", 1)[-1] and super(Redis, self).ready()


class _SetUp:
    processes: list[Member]

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()

    def start(self):
        raise NotImplementedError

    def wait_until_replicated(self):
        """Until the running replicas have all that is stored by now."""
        for primary in self.primaries:
            offset = primary.call("ROLE")[1]
            for replica in filter(
                lambda it, port=primary.port: it.running and it.follows() == port, self.members
            ):
                wait_for(
                    lambda it=replica, offset=offset: it.call("ROLE")[4] >= offset, "a replica to catch up"
                )

    def stop(self):
        for process in self.processes:
            if process.running:
                process.kill()


def _start_all(processes):
    with ThreadPoolExecutor() as threads:
        list(threads.map(Member.start, processes))


class Sentinel(_SetUp):
    """A primary, its replicas, and the Sentinels that watch them. `options` go to each Redis.

    Only in `kill_primary` are the Sentinels quick to judge. Otherwise they would take a stall for a death, or
    give up a failover that was asked for.
    """

    service = "minerace"

    def __init__(
        self,
        folder,
        *options,
        replicas=1,
        sentinels=1,
        password=None,
        sentinel_password=None,
        tls=None,
    ):
        self.members = [
            Member(folder / f"redis{number}", *_SYNC_AT_ONCE, *options, password=password, tls=tls)
            for number in range(replicas + 1)
        ]
        settings = [
            f"sentinel monitor {self.service} {HOST} {self.members[0].port} {sentinels // 2 + 1}",
            *(f"sentinel {name} {self.service} {ms}" for name, ms in _PATIENT_MS.items()),
            *([f"sentinel auth-pass {self.service} {password}"] if password else []),
        ]
        self.sentinels = [
            _Watcher(folder / f"sentinel{number}", settings, password=sentinel_password, tls=tls)
            for number in range(sentinels)
        ]
        self.processes = [*self.sentinels, *self.members]
        self.addresses = ",".join(f"{HOST}:{sentinel.port}" for sentinel in self.sentinels)
        self.url = f"redis+sentinel://{self.addresses}/{self.service}"
        """Without passwords or TLS."""

    def start(self):
        first, *replicas = self.members
        _start_all(self.members)
        for replica in replicas:
            self._follow(replica, first)
        _start_all(self.sentinels)
        for sentinel in self.sentinels:
            # After a stall of 2 s, it would do nothing for 30. Before Redis 7 that cannot be changed.
            _accepted(sentinel, "SENTINEL", "DEBUG", "TILT-TRIGGER", 60_000)
        self.wait_until_whole()
        return self

    @property
    def primary(self):
        """According to the first Sentinel that runs."""
        return self._primary_of(next(sentinel for sentinel in self.sentinels if sentinel.running))

    @property
    def primaries(self):
        return [self.primary]

    @property
    def replicas(self):
        primary = self.primary
        return [member for member in self.members if member is not primary and member.running]

    def kill_primary(self):
        """`kill -9`, and wait until a replica has taken over. Returns the dead one, for `revive`."""
        dead = self.primary
        dead.kill()
        self._set(_HASTY_MS)
        self._wait_for_other_than(dead)
        self._set(_PATIENT_MS)
        return dead

    def revive(self, member):
        """Start it again as a replica, which Sentinel would make of it some seconds later."""
        primary, options = self.primary, member.options
        member.options = (*options, "--replicaof", HOST, str(primary.port))
        member.start()
        member.options = options
        self.wait_until_whole()

    def fail_over(self, demote=True):
        """Promote a replica while the primary lives. Returns the old primary.

        Sentinel leaves that one taking writes for some seconds. Unless `demote` is false, this does not.
        """
        old = self.primary
        wait_for(lambda: _accepted(self.sentinels[0], "SENTINEL", "FAILOVER", self.service), "a failover")
        self._wait_for_other_than(old)
        if demote:
            self.demote(old)
        return old

    def demote(self, member):
        self._follow(member, self.primary)
        member.call("CLIENT", "KILL", "TYPE", "normal")
        member.call("CLIENT", "KILL", "TYPE", "pubsub")
        self.wait_until_whole()

    def wait_until_whole(self):
        """Until every running replica is in step, and every Sentinel knows them and the other Sentinels."""
        for replica in self.replicas:
            wait_for(lambda it=replica: it.follows() == self.primary.port, "a replica to be in step")
        for sentinel in filter(lambda it: it.running, self.sentinels):
            wait_for(lambda it=sentinel: self._knows_all(it), "Sentinel to know the set-up")

    def _set(self, settings):
        for sentinel in filter(lambda it: it.running, self.sentinels):
            sentinel.call("SENTINEL", "SET", self.service, *itertools.chain(*settings.items()))

    def _knows_all(self, sentinel):
        known = [_fields(row) for row in sentinel.call("SENTINEL", "REPLICAS", self.service)]
        well = {int(it[b"port"]) for it in known if it[b"flags"] == b"slave" and it[b"runid"]}
        others = sentinel.call("SENTINEL", "SENTINELS", self.service)
        return well >= {it.port for it in self.replicas} and len(others) == len(self.sentinels) - 1

    def _primary_of(self, sentinel):
        port = int(_fields(sentinel.call("SENTINEL", "MASTER", self.service))[b"port"])
        return next(member for member in self.members if member.port == port)

    def _wait_for_other_than(self, old):
        for sentinel in filter(lambda it: it.running, self.sentinels):
            wait_for(lambda it=sentinel: self._primary_of(it) is not old, "a new primary", 60)

    @staticmethod
    def _follow(replica, primary):
        replica.call("REPLICAOF", HOST, primary.port)
        wait_for(lambda: replica.follows() == primary.port, "a replica to be in step")


class Cluster(_SetUp):
    """`shards` primaries with equal shares of the slots, each with `replicas` replicas."""

    def __init__(self, folder, *options, shards=3, replicas=0, node_timeout_ms=2000, **security):
        self.shards = shards
        self._bus_ports = [free_port() for _ in range(shards * (replicas + 1))]
        settings = [
            *("--cluster-enabled", "yes", "--cluster-node-timeout", str(node_timeout_ms)),
            *("--cluster-replica-validity-factor", "0", "--cluster-allow-replica-migration", "no"),
            *_SYNC_AT_ONCE,
            *options,
        ]
        self.members = self.processes = [
            Member(folder / f"redis{number}", "--cluster-port", str(port), *settings, **security)
            for number, port in enumerate(self._bus_ports)
        ]
        self.url = f"redis://{HOST}:{self.members[0].port}"
        """Without a password or TLS."""

    def start(self):
        _start_all(self.members)
        self._ids = {member: member.call("CLUSTER", "MYID") for member in self.members}
        primaries = self.members[: self.shards]
        ends = [REDIS_CLUSTER_HASH_SLOTS * number // self.shards for number in range(self.shards + 1)]
        for number, primary in enumerate(primaries):
            primary.call("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            primary.call("CLUSTER", "ADDSLOTSRANGE", ends[number], ends[number + 1] - 1)
        for number, member in enumerate(self.members):
            for other, bus_port in zip(self.members[:number], self._bus_ports, strict=False):
                member.call("CLUSTER", "MEET", HOST, other.port, bus_port)
        for number, replica in enumerate(self.members[self.shards :]):
            command = "CLUSTER", "REPLICATE", self._ids[primaries[number % self.shards]]
            wait_for(lambda it=replica, command=command: _accepted(it, *command), "nodes to meet")
        self.wait_until_whole()
        return self

    @property
    def primaries(self):
        return [member for member in self.members if member.is_primary()]

    @staticmethod
    def slot_of(key):
        return key_slot(key.encode())

    @staticmethod
    def slot_of_room(room):
        return key_slot(room.encode())

    def primary_of(self, slot):
        asked = next(member for member in self.members if member.running)
        return wait_for(lambda: self._owner(slot, asked), "the slot to have an owner")

    def replicas_of(self, primary):
        return [it for it in self.members if it.running and it.follows() == primary.port]

    def kill_primary(self, slot=0):
        """`kill -9`, and wait until a replica has taken over. Returns the dead one, for `revive`."""
        dead = self.primary_of(slot)
        dead.kill()
        self._wait_for_other_than(dead, slot)
        return dead

    def revive(self, member):
        member.start()
        self.wait_until_whole()

    def fail_over(self, slot=0, *how):
        """Promote a replica while the primary lives. `how` may be "TAKEOVER". Returns the old primary."""
        old = self.primary_of(slot)
        self.replicas_of(old)[0].call("CLUSTER", "FAILOVER", *how)
        self._wait_for_other_than(old, slot)
        self.wait_until_whole()
        return old

    def move_slot(self, slot, to=None):
        """Move a slot to another primary, as `redis-cli --cluster reshard` does."""
        with self.moving(slot, to):
            pass

    @contextlib.contextmanager
    def moving(self, slot, to=None):
        """Holds a slot in the middle of its move. Yields a function that moves the given keys across."""
        source = self.primary_of(slot)
        target = to or next(primary for primary in self.primaries if primary is not source)
        login = ("AUTH", target.password) if target.password else ()

        def move_keys(*keys):
            source.call("MIGRATE", HOST, target.port, "", 0, 10_000, *login, "KEYS", *keys)

        target.call("CLUSTER", "SETSLOT", slot, "IMPORTING", self._ids[source])
        source.call("CLUSTER", "SETSLOT", slot, "MIGRATING", self._ids[target])
        try:
            yield move_keys
        finally:
            while keys := source.call("CLUSTER", "GETKEYSINSLOT", slot, 100):
                move_keys(*keys)
            for primary in dict.fromkeys([target, source, *self.primaries]):
                primary.call("CLUSTER", "SETSLOT", slot, "NODE", self._ids[target])
            for member in filter(lambda it: it.running, self.members):
                wait_for(lambda it=member: self._owner(slot, it) is target, "the replicas to hear of it")

    def wait_until_whole(self):
        """Until all that run agree on who is primary, take commands, and have their replicas in step."""

        def whole():
            running = [member for member in self.members if member.running]
            primaries = self.primaries
            if len(primaries) != self.shards or not all(it in primaries or it.follows() for it in running):
                return False
            maps = {str([row[:2] + row[2][1:2] for row in it.call("CLUSTER", "SLOTS")]) for it in running}
            replicas = {it.call("CLUSTER", "NODES").count(b"slave ") for it in running}
            return (
                len(maps) == 1
                and min(replicas) >= len(running) - self.shards
                and all(b"cluster_state:ok" in it.call("CLUSTER", "INFO") for it in running)
            )

        wait_for(whole, "the cluster to be whole", 60)

    def _owner(self, slot, asked):
        """None for a moment on a primary that has just stepped down."""
        ports = [row[2][1] for row in asked.call("CLUSTER", "SLOTS") if row[0] <= slot <= row[1]]
        return next((member for member in self.members if member.port in ports), None)

    def _wait_for_other_than(self, old, slot):
        def has_moved_on(member):
            owner = self._owner(slot, member)
            return owner not in (None, old) and b"state:ok" in member.call("CLUSTER", "INFO")

        for member in filter(lambda it: it.running, self.members):
            wait_for(lambda it=member: has_moved_on(it), "a new primary", 60)


def _fields(flat):
    return dict(zip(flat[::2], flat[1::2], strict=True))


def _accepted(member, *command):
    try:
        return member.call(*command)
    except redis_py.ResponseError:
        return False
