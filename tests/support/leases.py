"""Looking at rooms' leases in Redis, and making them last."""

import signal

import redis as redis_py

from tests.support.redis_setups import Cluster, Sentinel


class Leases:
    def __init__(self, set_up):
        """Of a `Redis`, `Sentinel` or `Cluster`."""
        self._set_up = set_up

    def holder(self, room):
        return self._call("HGET", room, "node").decode()

    def extend_by_an_hour(self, room):
        self._call("HINCRBY", room, "until", 3_600_000)

    def kill_leaving_an_hour(self, node, *rooms):
        """It is frozen first, or it would renew the leases to their usual length."""
        node.signal(signal.SIGSTOP)
        for room in rooms:
            self.extend_by_an_hour(room)
        node.kill()

    def _call(self, command, room, *arguments):
        primary = self._set_up
        if isinstance(primary, Sentinel):
            primary = primary.primary
        elif isinstance(primary, Cluster):
            primary = primary.primary_of(primary.slot_of_room(room))
        with redis_py.Redis(port=primary.port) as client:
            return client.execute_command(command, f"minerace:room:{{{room}}}:lease", *arguments)
