"""The embedded store: one file, served by one process."""

import sqlite3
from pathlib import Path

from minerace.store.contract import CannotOpen, Store
from minerace.store.sqlite.database import Database
from minerace.store.sqlite.documents import SqliteDocuments, SqliteRankings
from minerace.store.sqlite.logs import SqliteLogs

FILE_NAME = "minerace.db"


def open_sqlite(folder: Path, *, serving: bool) -> Store:
    """Only one process at a time may be `serving`. An operator's commands can run beside it."""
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
