"""`minerace` with its secrets counted out and its time read from the file that CLOCK_FILE names.

Only the standard library is replaced, so this runs any release.
"""

import collections
import hashlib
import mmap
import os
import runpy
import secrets
import struct
import time

CLOCK = struct.Struct("q")


def fix_secrets():
    # Each size has a count of its own, so that a lease taken in the background shifts no id or seed.
    drawn = collections.Counter()

    def draw(kind, size):
        drawn[kind, size] += 1
        return hashlib.shake_128(f"{kind}/{size}/{drawn[kind, size]}".encode()).digest(size)

    secrets.token_bytes = lambda size: draw("bytes", size)
    secrets.token_hex = lambda size: draw("hex", size).hex()
    secrets.token_urlsafe = lambda size: draw("url", size).hex()


def fix_time():
    with open(os.environ["CLOCK_FILE"], "rb") as file:
        shared = mmap.mmap(file.fileno(), CLOCK.size, access=mmap.ACCESS_READ)
    (began_ms,) = CLOCK.unpack(shared)
    time.time_ns = lambda: CLOCK.unpack(shared)[0] * 1_000_000
    time.monotonic = lambda: (CLOCK.unpack(shared)[0] - began_ms) / 1000


if __name__ == "__main__":
    fix_secrets()
    fix_time()
    runpy.run_module("minerace", run_name="__main__")
