"""The embedded store: one file, served by one process."""

import sqlite3
from pathlib import Path

from minerace.store.contract import CannotOpen, Store
from minerace.store.sqlite.database import Database
from minerace.store.sqlite.documents import SqliteDocuments, SqliteRankings
from minerace.store.sqlite.logs import SqliteLogs

FILE_NAME = "minerace.db"
_OLDEST = 3, 24  # For upserts.


def open_sqlite(folder: Path, *, serving: bool) -> Store:
    """Only one process at a time may be `serving`. An operator's commands can run beside it."""
    if sqlite3.sqlite_version_info < _OLDEST:
        raise CannotOpen(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Minerace needs {_OLDEST[0]}.{_OLDEST[1]} or "
            "newer. Upgrade it, or use --redis."
        )
    path = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        database = Database(path, serving)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(
            f"Cannot use {path} ({error}). Give a folder that you can write to with --data-dir."
        ) from None
    name = f"SQLite at {path}"
    return Store(
        name, database, SqliteDocuments(database), SqliteRankings(database), SqliteLogs(database), None
    )
