import asyncio
import contextlib
import sqlite3

from minerace.store.contract import Swap
from minerace.store.sqlite import FILE_NAME, open_sqlite


async def test_sqlite_sweeps_what_has_expired_and_answers_meanwhile(tmp_path):
    store = open_sqlite(tmp_path, serving=False)
    await store.documents.swap([Swap(f"old:{number}", None, b"x", -1) for number in range(10_000)])
    await store.documents.put("kept", b"x", None)
    await store.rankings.set("week", "ada", 1, ttl_ms=-1)
    await store.rankings.set("ever", "ada", 1)
    await store.backend.close()

    store, counts = open_sqlite(tmp_path, serving=True), set()
    with contextlib.closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        while db.execute("SELECT name FROM tables").fetchall() != [("ever",)]:
            await store.documents.put("kept", b"y", None)
            counts.add(db.execute("SELECT count(*) FROM documents").fetchone()[0])
            await asyncio.sleep(0.002)
        assert db.execute("SELECT key FROM documents UNION SELECT name FROM ranks").fetchall() == [
            ("ever",),
            ("kept",),
        ]
    await store.backend.close()
    assert counts - {1, 10_001}, "a write came between two slices"
