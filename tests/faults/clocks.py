"""A wall clock that can be set for the processes that are started with its variables."""

import time
from pathlib import Path

LIBRARY = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)


class FakeClock:
    def __init__(self, folder):
        self._file = folder / "faketime"
        self.set(0)
        self.env = {
            "LD_PRELOAD": str(LIBRARY),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",  # With it, a thread that waits for the GIL spins.
        }
        # With libc named next, the library does not call jemalloc while that is starting, which deadlocks.
        self.redis_env = self.env | {"LD_PRELOAD": f"{LIBRARY} libc.so.6"}

    def set(self, ahead_s):
        self.ahead_s = ahead_s
        (draft := self._file.with_suffix(".new")).write_text(f"{ahead_s:+d}")
        draft.replace(self._file)

    def now_ms(self):
        return (time.time() + self.ahead_s) * 1000
