"""The programs under measurement: starting each on its core, and reading its CPU time and memory."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil
import redis

from bench.load.loop import Stalled

_ALL_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE = _ALL_CORES[-1]
LOAD_CORE = _ALL_CORES[0]
REDIS_CORE = _ALL_CORES[1] if len(_ALL_CORES) > 2 else LOAD_CORE
PORT = "{port}"
"""Stands for the port in a command."""
SPARE_FILES = 300
"""What a server or the load may have open besides the watchers' sockets."""

_START_LIMIT_S = 60


class Program(NamedTuple):
    pid: int
    port: int

    def cpu_s(self) -> float:
        """User and system time, with that of all threads and child processes."""
        process = psutil.Process(self.pid)
        total = 0.0
        for each in (process, *process.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess, OSError):
                ended = each.cpu_times()
                # Linux's id for a process's CPU clock, which counts nanoseconds where /proc counts 10 ms.
                total += time.clock_gettime(~each.pid << 3 | 2) + ended.children_user + ended.children_system
        return total

    def resident_kb(self) -> float:
        return float(psutil.Process(self.pid).memory_info().rss / 1000)


@contextlib.contextmanager
def running(command: list[str], core: int = SERVER_CORE) -> Iterator[Program]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    env = {name: value for name, value in os.environ.items() if not name.startswith("MINERACE_")}
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            ["taskset", "--cpu-list", str(core), *(part.replace(PORT, str(port)) for part in command)],
            cwd=Path(__file__).parent.parent,
            env=env | {"NODE_ENV": "production"},
            stdout=log,
            stderr=log,
            process_group=0,
        )
        try:
            _wait_for_port(process, port)
            yield Program(process.pid, port)
        finally:
            died = process.poll() is not None
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            log.seek(0)
            if "Traceback" in (output := log.read()) or died:
                print(f"{' '.join(command)} wrote:\n{output[-4000:]}", file=sys.stderr)


def _wait_for_port(process: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + _START_LIMIT_S
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise Stalled(f"nothing came to listen on port {port}")


class Store(NamedTuple):
    program: Program
    url: str
    client: redis.Redis

    def traffic_bytes(self) -> int:
        stats = self.client.info("stats")
        return int(stats["total_net_input_bytes"] + stats["total_net_output_bytes"])

    def games(self) -> int:
        return sum(1 for _ in self.client.scan_iter("*game:*", count=5000))


@contextlib.contextmanager
def fresh_redis() -> Iterator[Store]:
    with tempfile.TemporaryDirectory() as folder:
        settings = ["--bind", "127.0.0.1", "--dir", folder, "--appendonly", "yes", "--save", ""]
        with running(["redis-server", "--port", PORT, *settings], REDIS_CORE) as program:
            url = f"redis://127.0.0.1:{program.port}/0"
            with redis.Redis.from_url(url) as client:
                yield Store(program, url, client)
