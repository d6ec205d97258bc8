"""Starts the process that reads one replay, and says what became of it."""

import os
import signal
import subprocess
import sys
import tempfile

import msgspec

from minerace.protocol.refusals import Refusal
from minerace.replays import child
from minerace.rules.formats.replays.headers import BadReplay, readable_format
from minerace.rules.game import Game

_WAIT_S = 12
"""Less than a worker of the server may take, or that would be killed and leave the directory behind."""
_NOT_INSTALLED = Refusal(
    "unavailable",
    "Reading replays needs ms_toollib, which is not installed: pip install 'minerace[replays]'",
    "not_installed",
)


def read_replay(data: bytes, game_id: str, now: int) -> Game | Refusal:
    """Blocks until the file is read. `now` dates a game whose file does not."""
    try:
        return _run(readable_format(data), data, game_id, now)
    except BadReplay as error:
        return Refusal("bad_request", str(error))


def _run(name: str, data: bytes, game_id: str, now: int) -> Game | Refusal:
    too_slow = BadReplay.because(name, "it takes too long to read")
    # The server's settings hold its secrets.
    env = {key: value for key, value in os.environ.items() if not key.startswith("MINERACE_")}
    with tempfile.TemporaryDirectory(prefix="minerace-replay-") as scratch:
        command = [sys.executable, "-P", "-m", child.__name__, scratch, name, game_id, str(now)]
        try:
            ended = subprocess.run(command, input=data, capture_output=True, env=env, timeout=_WAIT_S)
        except subprocess.TimeoutExpired:
            raise too_slow from None
    match ended.returncode:
        case 0:
            answer: Game | str = msgspec.msgpack.decode(ended.stdout, type=Game | str)
            return Refusal("bad_request", answer) if isinstance(answer, str) else answer
        case child.NOT_INSTALLED:
            return _NOT_INSTALLED
        case 1:  # Python's own, so the fault is ours and not the file's.
            raise RuntimeError(f"reading a replay failed: {ended.stderr[-2000:]!r}")
    if sys.platform != "win32" and ended.returncode == -signal.SIGXCPU:
        raise too_slow
    raise BadReplay.because(name, child.DAMAGED)
