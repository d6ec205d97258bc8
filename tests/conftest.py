import os
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from minerace.store.leaderboards import week_of
from tests.faults.clocks import LIBRARY, FakeClock
from tests.support.paths import ROOT
from tests.support.peer import Peer
from tests.support.processes import Redis, Server


def pytest_configure():
    """Find what make has unpacked. Where Node is not installed, the one inside Playwright serves."""
    folders = [ROOT / ".tools/bin", os.environ["PATH"], "/usr/sbin"]
    if playwright := find_spec("playwright"):
        folders.append(Path(playwright.origin).with_name("driver"))
    os.environ["PATH"] = os.pathsep.join(map(str, folders))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on SQLite, without rate limits, shared by tests that do not disturb it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log(), running.log()


@pytest.fixture
def one_week(tmp_path, monkeypatch):
    """If the leaderboards' week is about to end, the processes that the test starts live in the next one."""
    now_s, ahead_s = int(time.time()), 600
    if LIBRARY and week_of(now_s * 1000) != week_of((now_s + ahead_s) * 1000):
        (clock := FakeClock(tmp_path)).set(ahead_s)
        for name, value in clock.redis_env.items():
            monkeypatch.setenv(name, value)


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as running:
        yield running


@pytest.fixture
async def peers():
    """`await peers(server, name=...)` connects a `Peer` and says hello; with `hello=False` it only connects."""
    opened = []

    async def connect(server, *, hello=True, headers=None, **fields):
        opened.append(peer := await Peer.open(server.ws_url, additional_headers=headers))
        return await peer.hello(**fields) if hello else peer

    yield connect
    for peer in opened:
        await peer.drop()


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request):
    """Runs a test on both stores: None for SQLite, else a Redis URL."""
    return request.getfixturevalue("redis").url if request.param == "redis" else None
