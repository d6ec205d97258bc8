"""Runs the solver, and whatever else is too slow for the event loop, in other processes.

There are two lanes, so that a huge board or a review never stands in front of a race on a preset. These are
plain subprocesses because those of `ProcessPoolExecutor` outlive a server that is killed.
"""

import asyncio
import contextlib
import itertools
import logging
import os
import pickle
import sys
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from minerace.protocol.refusals import Refusal
from minerace.runtime import worker
from minerace.runtime.rate_limits import Allowances
from minerace.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_QUEUE_LENGTH = 1000
_QUEUE_PER_ADDRESS = 250
# Every job has a step budget of a few seconds, so these only end a fault, or a job that is starved of CPU.
_QUICK_JOB_S = 10
_SLOW_JOB_S = 15
_PATIENCE_S = 18
"""For the wait in the queue and the job together."""
_OVER_BUDGET = Refusal("rate_limited", "This address has had its share of the solver. Try again in a moment.")
_BUSY = Refusal("rate_limited", "The solver is busy. Try again in a moment.")
_FAILED = Refusal("unavailable", "The solver failed, or the machine is too busy for it. Try again.")


class _Job(NamedTuple):
    turn: int
    """How many jobs its address had waiting, so that addresses take turns."""
    order: int
    address: str
    call: bytes
    result: asyncio.Future[Any]


class _Lane:
    def __init__(self, niceness: int, job_s: float, preload: str, allowances: Allowances) -> None:
        self.queue: asyncio.PriorityQueue[_Job] = asyncio.PriorityQueue(_QUEUE_LENGTH)
        self.waiting: Counter[str] = Counter()
        self._arguments = str(niceness), preload
        self._job_s = job_s
        self._allowances = allowances
        self._timeouts = 0

    async def work(self, eager: bool) -> None:
        process = await self._spawn() if eager else None
        timeouts = self._timeouts
        try:
            while True:
                job = await self.queue.get()
                result: Any = _OVER_BUDGET
                if not job.result.done() and self._allowances.has_some(job.address):
                    try:
                        # Whatever froze one worker may have frozen those that were idle.
                        if process is None or process.returncode is not None or timeouts != self._timeouts:
                            await _end(process)
                            timeouts = self._timeouts
                            process = await self._spawn()
                        result = await self._run(process, job)
                    except (OSError, EOFError) as error:
                        self._timeouts += isinstance(error, TimeoutError)
                        log.error("A worker process failed (%r), and is replaced.", error)
                        await _end(process)
                        process, result = None, _FAILED
                self.waiting -= Counter([job.address])
                if not job.result.done():
                    job.result.set_result(result)
        finally:
            await _end(process)

    async def _spawn(self) -> asyncio.subprocess.Process:
        command = sys.executable, "-P", "-m", worker.__name__, *self._arguments
        return await asyncio.create_subprocess_exec(
            *command, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.PIPE
        )

    async def _run(self, process: asyncio.subprocess.Process, job: _Job) -> Any:
        assert process.stdin and process.stdout
        began = time.monotonic()
        process.stdin.write(worker.LENGTH.pack(len(job.call)) + job.call)
        try:
            async with asyncio.timeout(self._job_s):
                (length,) = worker.LENGTH.unpack(await process.stdout.readexactly(worker.LENGTH.size))
                return pickle.loads(await process.stdout.readexactly(length))
        finally:
            self._allowances.charge(job.address, time.monotonic() - began)


async def _end(process: asyncio.subprocess.Process | None) -> None:
    if process:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()


class ProcessPool:
    def __init__(self, tasks: Tasks, seconds_per_minute: int | None, preload: str) -> None:
        """Workers import the module `preload` as they start, so that the first job is as quick as the rest."""
        self._quick = _Lane(0, _QUICK_JOB_S, preload, Allowances(seconds_per_minute))
        self._slow = _Lane(10, _SLOW_JOB_S, preload, Allowances(seconds_per_minute))
        self._order = itertools.count()
        for index in range(min(4, max(1, (os.cpu_count() or 1) // 2))):
            tasks.spawn(self._quick.work(eager=index == 0))
            tasks.spawn(self._slow.work(eager=False))

    async def run(
        self, address: str, function: Callable[..., Any], args: tuple[Any, ...], *, quick: bool
    ) -> Any:
        """The function's result, or a `Refusal`."""
        lane = self._quick if quick else self._slow
        if lane.queue.full() or (not quick and lane.waiting[address] >= _QUEUE_PER_ADDRESS):
            return _BUSY
        result = asyncio.get_running_loop().create_future()
        call = pickle.dumps((function, args))
        lane.queue.put_nowait(_Job(lane.waiting[address], next(self._order), address, call, result))
        lane.waiting[address] += 1
        try:
            async with asyncio.timeout(_PATIENCE_S):
                return await result
        except TimeoutError:
            return _BUSY
