"""Real server and Redis processes on loopback, started and ended by the tests that use them."""

import contextlib
import fcntl
import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

import psutil

from minerace.cli.storage import Location

_NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_PORTS = range(10_000, 30_000)
_untried = iter(random.SystemRandom().sample(_PORTS, len(_PORTS)))
_claims = os.open(
    Path(tempfile.gettempdir(), f"minerace-test-ports-{os.getuid()}"), os.O_CREAT | os.O_RDWR, 0o600
)


def free_port():
    """A port below the ephemeral range, so that no outgoing connection takes it during a restart.

    It is this process's until it exits: every test run on the machine locks its ports' bytes in one file.
    """
    for port in _untried:
        try:
            fcntl.lockf(_claims, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            continue
        return port
    raise RuntimeError("no free port")


def wait_for(check, what, seconds=30):
    """Poll something outside this process, which has no event to wait on. Returns its first true value."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


class Process:
    """A program that listens on `port`, logs to a file, and can be killed and started again."""

    def __init__(self, folder, port=None):
        self.folder = folder
        self.port = port or free_port()
        folder.mkdir(parents=True, exist_ok=True)
        self.log_path = folder / f"{self.port}.log"
        self.env = {}
        self.popen = None

    def command(self):
        raise NotImplementedError

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        env = {name: value for name, value in os.environ.items() if not name.startswith("MINERACE_")}
        with self.log_path.open("ab") as log:
            self.popen = subprocess.Popen(self.command(), stdout=log, stderr=log, env=env | self.env)
        try:
            wait_for(lambda: self.popen.poll() is not None or self.ready(), f"port {self.port}")
        except BaseException:
            self.kill()
            raise
        assert self.popen.poll() is None, self.log()
        return self

    def log(self):
        return self.log_path.read_text(errors="replace")

    def signal(self, number):
        self.popen.send_signal(number)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self):
        if self.popen.poll() is None:
            self.signal(signal.SIGCONT)
            self.popen.terminate()
            try:
                self.popen.wait(10)
            except subprocess.TimeoutExpired:
                self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Redis(Process):
    """`redis-server` from PATH, or the program named by TEST_REDIS_SERVER."""

    def __init__(self, folder, *options):
        super().__init__(folder)
        self.options = options
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        program = shutil.which(os.environ.get("TEST_REDIS_SERVER", "redis-server"))
        assert program, "redis-server is not installed: `make test` installs it"
        settings = ["--bind", "127.0.0.1", "--dir", str(self.folder), "--appendonly", "yes", "--save", ""]
        # With the default, `everysec`, Redis answers without writing while a sync is under way. A test that
        # kills it just then, on a busy disk, would lose what it was told is stored.
        settings += ["--appendfsync", "no"]
        return [program, "--port", str(self.port), *settings, *self.options]

    def ready(self):
        return self.log().rsplit("is starting", 1)[-1].count("Ready to accept") and super().ready()


class Server(Process):
    """`minerace serve`: on `redis` (a URL) if given, else on SQLite in its folder."""

    def __init__(self, folder, *options, redis=None, limits=False):
        super().__init__(folder)
        store = ["--redis", redis] if redis else ["--data-dir", str(folder / "data")]
        self.store_options = store
        self.store = Location(redis, folder / "data").open
        self.options = [*store, *([] if limits else ["--no-rate-limits"]), *options]
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"

    def command(self):
        return [sys.executable, "-m", "minerace", "serve", "--port", str(self.port), *self.options]

    def start(self):
        super().start()
        # Its slow lane runs 10 nicer than it does, and beside other tests could starve until a job's time is up.
        with contextlib.suppress(psutil.Error):
            psutil.Process(self.popen.pid).nice(-10)
        return self

    def ready(self):
        return super().ready() and self.get("/healthz")[0] == 200

    def get(self, path, headers=None):
        """Status, headers and body."""
        request = urllib.request.Request(self.url + path, headers=headers or {})
        try:
            with _NO_PROXY.open(request, timeout=30) as response:
                return response.status, response.headers, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.headers, error.read()

    def json(self, path, headers=None):
        status, _, body = self.get(path, headers)
        assert status == 200, body
        return json.loads(body)

    def metrics(self):
        """Each sample's value, by its name and labels."""
        lines = self.get("/metrics")[2].decode().splitlines()
        return {line.rpartition(" ")[0]: float(line.rpartition(" ")[2]) for line in lines if line[0] != "#"}


def minerace(*arguments, **options):
    """Run a command to its end."""
    command = [sys.executable, "-m", "minerace", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, **{"text": True, "timeout": 60} | options)
