"""The SQLite file: its schema, its lock, and transactions off the event loop."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from minerace.store.contract import FORMAT, TIMEOUT_S, CannotOpen, StoreError, check_format

T = TypeVar("T")

FOR_EVER = 2**62
"""The `expires_at` of what has no lifetime."""

_PATIENCE_S = 2 * TIMEOUT_S
"""For a call in all: it may wait for the thread, and then for another process's lock."""
_SWEEP_EVERY_S = 60
_SWEEP_SLICE_S = 0.002
_SWEEP_PAUSE_S = 0.005
# A few rows each, so that a slice can end on time. A table goes once it is empty.
_SWEEPS = (
    "DELETE FROM documents WHERE rowid IN (SELECT rowid FROM documents WHERE expires_at <= ? LIMIT 4)",
    "DELETE FROM rooms WHERE rowid IN (SELECT rowid FROM rooms WHERE expires_at <= ? LIMIT 1)",
    """DELETE FROM ranks WHERE (name, member) IN (
        SELECT name, member FROM tables CROSS JOIN ranks USING (name) WHERE expires_at <= ? LIMIT 50)""",
    "DELETE FROM tables WHERE expires_at <= ?",
)
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS documents (key TEXT PRIMARY KEY, value BLOB NOT NULL, expires_at INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS documents_by_expiry ON documents (expires_at);
CREATE TABLE IF NOT EXISTS tables (name TEXT PRIMARY KEY, expires_at INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS ranks (
    name TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, member TEXT NOT NULL, score INTEGER NOT NULL,
    PRIMARY KEY (name, member)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS ranks_by_score ON ranks (name, score, member);
CREATE TABLE IF NOT EXISTS rooms (
    id TEXT PRIMARY KEY, node TEXT NOT NULL, token TEXT NOT NULL, lapses_at INTEGER NOT NULL,
    seq INTEGER NOT NULL, alive_at INTEGER NOT NULL, expires_at INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires_at);
CREATE TABLE IF NOT EXISTS entries (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, seq INTEGER NOT NULL, entry BLOB NOT NULL,
    PRIMARY KEY (room, seq)) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def expiry(now: int, ttl_ms: int | None) -> int:
    return FOR_EVER if ttl_ms is None else now + ttl_ms


def lifetime(now: int, expires_at: int) -> int | None:
    return None if expires_at == FOR_EVER else expires_at - now


class Database:
    def __init__(self, path: Path, serving: bool) -> None:
        self._lock = _lock(path) if serving else None
        self._db = sqlite3.connect(path, timeout=TIMEOUT_S, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(path, serving)
        except Exception:
            self._close()
            raise
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._sweeper = asyncio.create_task(self._sweep_for_ever()) if serving else None

    def _prepare(self, path: Path, serving: bool) -> None:
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        check_format(version, str(path))
        # WAL without a sync per commit survives a crash of the process; a power cut can lose the last moments.
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON"
        )
        if version == 0:
            self._db.executescript(_SCHEMA)
        if serving:
            # The lock proves that no other server lives, so nobody need wait for its leases to lapse.
            self._db.execute("UPDATE rooms SET lapses_at = 0 WHERE expires_at = ?", (FOR_EVER,))

    async def transact(self, work: Callable[[sqlite3.Connection, int], T], *, writes: bool = True) -> T:
        """Run `work(connection, now)` as one transaction."""
        loop = asyncio.get_running_loop()
        try:
            # Work that has not begun by then is dropped, so a line cannot build up behind a lock.
            async with asyncio.timeout(_PATIENCE_S):
                return await loop.run_in_executor(self._thread, self._transact, work, writes)
        except TimeoutError:
            raise StoreError(f"no answer within {_PATIENCE_S:g} s") from None

    async def read(self, query: str, *args: object) -> tuple[list[Any], int]:
        """The rows and the time. `?1` in the query is the time."""
        return await self.transact(
            lambda db, now: (db.execute(query, (now, *args)).fetchall(), now), writes=False
        )

    def _transact(self, work: Callable[[sqlite3.Connection, int], T], writes: bool) -> T:
        try:
            with self._db as db:
                db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                return work(db, time.time_ns() // 1_000_000)
        except sqlite3.DatabaseError as error:
            raise StoreError(str(error)) from error

    async def _sweep_for_ever(self) -> None:
        while True:
            with contextlib.suppress(StoreError):  # The server's own calls report an outage.
                while await self.transact(_sweep):
                    await asyncio.sleep(_SWEEP_PAUSE_S)
            await asyncio.sleep(_SWEEP_EVERY_S)

    async def now_ms(self) -> int:
        return (await self.read("SELECT ?1 FROM rooms LIMIT 1"))[1]

    async def format(self) -> int:
        return await self.transact(
            lambda db, _: int(db.execute("PRAGMA user_version").fetchone()[0]), writes=False
        )

    async def set_format(self, version: int) -> None:
        await self.transact(lambda db, _: db.execute(f"PRAGMA user_version = {version:d}").rowcount)

    async def warnings(self) -> list[str]:
        return []

    async def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._close)
        self._thread.shutdown()

    def _close(self) -> None:
        self._db.close()
        if self._lock:
            self._lock.close()


def _sweep(db: sqlite3.Connection, now: int) -> bool:
    """Delete what has expired, for one slice of time. True if there may be more."""
    until = time.perf_counter() + _SWEEP_SLICE_S
    for query in _SWEEPS:
        while db.execute(query, (now,)).rowcount:
            if time.perf_counter() > until:
                return True
    return False


def _lock(path: Path) -> sqlite3.Connection:
    """An open transaction on a second file: a lock on every platform, and freed however the process ends."""
    lock = sqlite3.connect(
        path.with_suffix(".lock"), timeout=0, isolation_level=None, check_same_thread=False
    )
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise CannotOpen(
            f"Another Minerace server is using {path}. Stop it, give this one its own --data-dir, "
            "or let both share --redis."
        ) from None
    return lock
