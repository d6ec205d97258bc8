"""Calls to Redis, whichever way it is deployed. Each has a time limit and one kind of error."""

import hashlib
import itertools
import time
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from redis.exceptions import NoScriptError

from minerace.store.contract import FORMAT
from minerace.store.redis.deployment import PREFIX, Deployment
from minerace.store.redis.server import Argument, Command, Server, checked
from minerace.store.redis.settings import doubtful_settings

_FORMAT_KEY = f"{PREFIX}format"
_SCAN_BATCH = 100
"""Few enough that the largest rooms and games still arrive within the time limit of one call."""

Part = tuple[Sequence[str], Sequence[Argument]]
"""The keys and arguments of one item of a batch. Its keys share a hash tag."""


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


_TIME = Script("return redis.call('TIME')")


class Connection:
    def __init__(self, deployment: Deployment, *, wait_for_replica: bool) -> None:
        self.deployment = deployment
        self.sharded = deployment.sharded
        self.waits_for_replica = wait_for_replica
        self._clock_offset_ms = float("-inf")

    async def call(self, *command: Argument) -> Any:
        """For what need not reach a replica."""
        return checked(await self.deployment.send([command], False))[0]

    async def write(self, *command: Argument) -> Any:
        return checked(await self.deployment.send([command], self.waits_for_replica))[0]

    async def pipeline(self, commands: Sequence[Command]) -> list[Any]:
        """Only commands on the same key keep their order."""
        return checked(await self.deployment.send(commands, False))

    async def run(
        self, script: Script, keys: Sequence[str], args: Sequence[Argument], *, writes: bool = True
    ) -> Any:
        return checked(await self._evaluate(script, [(len(keys), *keys, *args)], writes))[0]

    async def run_batch(
        self, script: Script, common: Sequence[Argument], parts: Sequence[Part], *, writes: bool = True
    ) -> list[Any]:
        """A reply for each part, from a script that takes any number of them after the `common` arguments.

        One Redis gets one call. A Cluster gets a call for each first key, and a part may fail alone: its
        reply is then the error. If all fail, that is raised.
        """
        if not self.sharded:
            replies: list[Any] = checked(await self._evaluate(script, [_joined(common, parts)], writes))[0]
            return replies
        groups: dict[str, list[Part]] = {}
        for part in parts:
            groups.setdefault(part[0][0], []).append(part)
        outcomes = await self._evaluate(script, [_joined(common, group) for group in groups.values()], writes)
        if all(isinstance(outcome, Exception) for outcome in outcomes):
            checked(outcomes)
        by_key = {
            key: itertools.repeat(outcome) if isinstance(outcome, Exception) else iter(outcome)
            for key, outcome in zip(groups, outcomes, strict=True)
        }
        return [next(by_key[keys[0]]) for keys, _ in parts]

    async def _evaluate(self, script: Script, calls: Sequence[Command], writes: bool) -> list[Any]:
        send, replicated = self.deployment.send, writes and self.waits_for_replica
        replies = await send([("EVALSHA", script.sha, *call) for call in calls], replicated)
        if unknown := [index for index, reply in enumerate(replies) if isinstance(reply, NoScriptError)]:
            again = await send([("EVAL", script.source, *calls[index]) for index in unknown], replicated)
            for index, reply in zip(unknown, again, strict=True):
                replies[index] = reply
        return replies

    async def wait_for_all_shards(self) -> None:
        """Until replicas have everything that any node has written so far."""
        deployment = self.deployment
        checked(await deployment.send([deployment.token_write(it) for it in deployment.primaries()], True))

    async def scan(
        self, pattern: str, reads: Callable[[str], Sequence[Command]]
    ) -> AsyncIterator[tuple[str, list[Any]]]:
        """Each matching key once, with the replies to its `reads`. One round trip reads many keys."""
        seen: set[bytes] = set()
        # A key that moves to a shard which has had its turn is found the second time round.
        for _ in range(2 if self.sharded else 1):
            await self.deployment.refresh()
            for server in self.deployment.primaries():
                async for keys in _batches(server, pattern, seen):
                    commands = [reads(key) for key in keys]
                    replies = iter(await self.pipeline([command for each in commands for command in each]))
                    for key, each in zip(keys, commands, strict=True):
                        yield key, [next(replies) for _ in each]

    async def now_ms(self) -> int:
        """A Cluster's clock is that of the shard which holds the format."""
        asked_ms = time.monotonic() * 1000
        reading = self.run(_TIME, [_FORMAT_KEY], [], writes=False) if self.sharded else self.call("TIME")
        seconds, microseconds = await reading
        now = int(seconds) * 1000 + int(microseconds) // 1000
        # A slow reading says little, so the offset moves only as far as the reading demands.
        self._clock_offset_ms = min(
            max(self._clock_offset_ms, now - time.monotonic() * 1000), now + 1 - asked_ms
        )
        return now

    def script_time(self) -> Argument:
        """For a script that needs the store's time. A shard's own clock may differ, so it is told; else empty."""
        return int(time.monotonic() * 1000 + self._clock_offset_ms) if self.sharded else b""

    async def format(self) -> int:
        found = await self.call("GET", _FORMAT_KEY)
        if found is None:  # An empty store begins at the newest.
            _, found = await self.pipeline([("SET", _FORMAT_KEY, FORMAT, "NX"), ("GET", _FORMAT_KEY)])
        return int(found)

    async def set_format(self, version: int) -> None:
        await self.write("SET", _FORMAT_KEY, version)

    async def warnings(self) -> list[str]:
        found = [await doubtful_settings(it, sharded=self.sharded) for it in self.deployment.primaries()]
        if self.waits_for_replica:
            found.append(self.deployment.doubts_about_replicas())
        return [*self.deployment.address.doubts, *(line for lines in found for line in lines)]

    async def close(self) -> None:
        await self.deployment.close()


def _joined(common: Sequence[Argument], parts: Sequence[Part]) -> Command:
    all_keys: list[str] = []
    all_args = list(common)
    for keys, args in parts:
        all_keys += keys
        all_args += args
    return len(all_keys), *all_keys, *all_args


async def _batches(server: Server, pattern: str, seen: set[bytes]) -> AsyncIterator[list[str]]:
    cursor = b"0"
    while True:
        cursor, found = await server.call("SCAN", cursor, "MATCH", pattern, "COUNT", 1000)
        keys = [key.decode() for key in dict.fromkeys(found) if key not in seen]
        seen.update(found)
        for start in range(0, len(keys), _SCAN_BATCH):
            yield keys[start : start + _SCAN_BATCH]
        if cursor == b"0":
            return


def lifetime(pttl: int) -> int | None:
    """From a reply to PTTL."""
    return None if pttl == -1 else max(pttl, 1)
