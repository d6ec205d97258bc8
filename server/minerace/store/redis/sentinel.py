"""A primary that Sentinel names. redis-py's client asks the Sentinels; commands go straight to the primary."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from redis.asyncio import Redis
from redis.asyncio.sentinel import Sentinel
from redis.exceptions import AuthenticationError, NoPermissionError, ResponseError

from minerace.store.contract import TIMEOUT_S, CannotOpen, StoreError
from minerace.store.redis.address import Address, Endpoint
from minerace.store.redis.deployment import WAIT_FOR_ONE, Deployment, end
from minerace.store.redis.server import FAILURES, Command, Server, store_error

log = logging.getLogger(__name__)

_ASK_EVERY_S = 0.5
"""A primary that Sentinel has replaced goes on taking writes for many seconds, so no error would tell."""
_STRAGGLERS_S = 0.15
_ALL_REPLICAS_WAIT_MS = 100


class _Report(NamedTuple):
    """What one Sentinel says."""

    epoch: int
    """Of two that disagree, the one with the higher epoch has seen the later failover."""
    primary: Endpoint
    replicas: int
    """Those that it could promote."""
    promoting: bool
    priorities: set[int]
    """Of all replicas. It promotes by priority before it asks which is furthest ahead, and never one with 0."""


class SentinelDeployment(Deployment):
    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self.name = f"Redis '{address.service}' of the Sentinels at {address}"
        self._sentinel = self._client(address.sentinel_login)
        self._report: _Report | None = None
        self._asked_at = float("-inf")
        """When the question went out that `_report` answers."""
        self._heard_at = float("-inf")
        """When any Sentinel last answered, even with a report too old to keep."""
        self._following: asyncio.Task[None] | None = None
        self._primary_failed = False

    async def start(self) -> None:
        try:
            await self._first_discovery()
        except StoreError as error:
            if advice := _advice(error, self.address.service):
                raise CannotOpen(f"Cannot use {self.name}: {advice}") from None
            raise
        self._following = asyncio.create_task(self._follow())

    async def send(self, commands: Sequence[Command], replicated: bool) -> list[Any]:
        try:
            replies = await super().send(commands, replicated)
        except StoreError:
            self._primary_failed = True
            raise
        self._primary_failed = False
        return replies

    def doubts_about_replicas(self) -> list[str]:
        priorities = self._report.priorities if self._report else set()
        if len(priorities) < 2 and 0 not in priorities:
            return []
        return [
            "Sentinel may pass over the only replica that has a move, in spite of --wait-for-replica. "
            "Give every Redis the same `replica-priority`, above 0."
        ]

    async def close(self) -> None:
        if self._following:
            await end(self._following)
        await super().close()
        with contextlib.suppress(*FAILURES):
            await self._sentinel.aclose()

    def _client(self, login: dict[str, Any]) -> Sentinel:
        fixed = {"socket_timeout": None, "protocol": 2, "legacy_responses": True}
        return Sentinel(self.address.endpoints, sentinel_kwargs=login | self.address.tls | fixed)

    async def _first_discovery(self) -> None:
        try:
            await self._discover()
        except StoreError as error:
            may_share_login = self.address.login and not self.address.sentinel_login
            if not (may_share_login and isinstance(error.__cause__, AuthenticationError)):
                raise
            await self._sentinel.aclose()
            self._sentinel = self._client(self.address.login)
            await self._discover()

    async def _follow(self) -> None:
        silent = False
        while True:
            await asyncio.sleep(_ASK_EVERY_S)
            began = time.monotonic()
            await self.refresh()
            if self._heard_at >= began:
                if silent:
                    log.info("A Sentinel answers again.")
                silent = False
            elif not silent:
                log.warning("No Sentinel answers. Play goes on, but this node could not follow a failover.")
                silent = True

    async def _replicate(self, server: Server, commands: Sequence[Command]) -> list[Any]:
        """With several replicas, one may have been promoted while another still confirms the old primary's writes.

        So a write that some replica lacks counts only if the Sentinels then know of no failover.
        """
        if self._report is None or (replicas := self._report.replicas) < 2:
            return await super()._replicate(server, commands)
        wait_for_all = "WAIT", replicas, _ALL_REPLICAS_WAIT_MS
        *replies, soon, copies = await server.exchange([*commands, wait_for_all, WAIT_FOR_ONE])
        if copies and isinstance(soon, int) and soon < replicas:
            written_at = time.monotonic()
            await self.refresh()
            if self._asked_at < written_at:  # That refresh was under way already.
                await self.refresh()
            if self._asked_at < written_at:
                raise StoreError("a replica is missing, and no Sentinel answers")
            if self._report.promoting or self._primary is not server:
                raise StoreError("Sentinel is replacing the primary")
        return [*replies, copies]

    async def _discover(self) -> None:
        asked_at, reports = time.monotonic(), await self._ask_all()
        self._heard_at = time.monotonic()
        report, last = max(reports, key=lambda it: (it.epoch, it.promoting)), self._report
        if last and report.epoch < last.epoch:
            # Only Sentinels that are behind have answered, or else they have all been set up anew.
            if len(reports) < len(self.address.endpoints) and not self._primary_failed:
                return
        elif last and report.promoting and report.primary == last.primary:
            report = report._replace(replicas=max(report.replicas, last.replicas))
        self._report, self._asked_at = report, asked_at
        self._primary = self._server_at(report.primary)
        for replaced in self._drop_all_but([self._primary]):
            log.warning("Sentinel has made %s the primary.", self._primary)
            await replaced.close()  # At once: whatever it still stores will be lost.

    async def _ask_all(self) -> list[_Report]:
        """Once one has answered, a frozen one holds nothing up."""
        asked = [asyncio.create_task(self._ask(sentinel)) for sentinel in self._sentinel.sentinels]
        try:
            with contextlib.suppress(TimeoutError):
                for answer in asyncio.as_completed(asked, timeout=TIMEOUT_S):
                    if isinstance(await answer, _Report):
                        await asyncio.wait(asked, timeout=_STRAGGLERS_S)
                        break
            answers = [task.result() for task in asked if task.done()]
        finally:
            await end(*asked)
        if reports := [answer for answer in answers if isinstance(answer, _Report)]:
            return reports
        errors = [answer for answer in answers if isinstance(answer, Exception)] or [TimeoutError()]
        error = max(errors, key=lambda it: isinstance(it, ResponseError | AuthenticationError))
        raise store_error(error) from error

    async def _ask(self, sentinel: Redis) -> _Report | Exception:
        service = str(self.address.service)
        try:
            asking = sentinel.pipeline(transaction=False)
            asking.sentinel_master(service)
            asking.sentinel_get_master_addr_by_name(service)  # It changes as soon as a replica is promoted.
            asking.sentinel_slaves(service)
            state, found, replicas = await asking.execute()
        except FAILURES as error:
            return error
        primary = found[0].decode() if isinstance(found[0], bytes) else found[0], int(found[1])
        fit = [it for it in replicas if not it["is_sdown"] and it["master-link-status"] == "ok"]
        promoted = primary != (state["ip"], state["port"])
        promoting = "failover_in_progress" in state["flags"] and not promoted
        priorities = {int(it["slave-priority"]) for it in replicas}
        return _Report(state["config-epoch"], primary, len(fit) - promoted, promoting, priorities)


def _advice(error: StoreError, service: str | None) -> str | None:
    if isinstance(error.__cause__, AuthenticationError):
        return "the Sentinels refuse the login. Give theirs as ?sentinel_password=, and &sentinel_username= if any."
    if isinstance(error.__cause__, NoPermissionError):
        return (
            "the Sentinels' user needs `+sentinel|master +sentinel|slaves +sentinel|get-master-addr-by-name`."
        )
    if "No such master" in str(error):
        return f"they know no service named '{service}'. Give the name in their `sentinel monitor` line."
    if "unknown command" in str(error):
        return "that is not a Sentinel. Give the Sentinels' addresses, or use redis:// for a Redis."
    return None
