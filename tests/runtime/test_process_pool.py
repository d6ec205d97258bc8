import signal

import pytest

from minerace.runtime.process_pool import ProcessPool
from minerace.runtime.tasks import Outages, Tasks


@pytest.fixture
async def tasks():
    yield (running := Tasks(Outages()))
    await running.stop()


async def test_a_frozen_worker_is_replaced_and_its_job_is_charged(tasks):
    pool = ProcessPool(tasks, seconds_per_minute=2, preload="os")
    refusal = await pool.run("ben", signal.raise_signal, (signal.SIGSTOP,), quick=True)
    assert refusal.code == "unavailable"
    assert (await pool.run("ben", abs, (-1,), quick=True)).code == "rate_limited"
    assert await pool.run("ada", abs, (-1,), quick=True) == 1
