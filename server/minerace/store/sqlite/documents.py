"""Documents and rankings as tables. Expired rows are ignored at once and purged later."""

from collections.abc import AsyncIterator, Sequence
from sqlite3 import Connection

from minerace.store.contract import Document, Ranking, Swap
from minerace.store.sqlite.database import Database, expiry, lifetime

_PAGE = 200


def _get(db: Connection, now: int, key: str) -> bytes | None:
    row = db.execute("SELECT value FROM documents WHERE key = ? AND expires_at > ?", (key, now)).fetchone()
    return row[0] if row else None


def _put(db: Connection, key: str, value: bytes | None, expires_at: int) -> None:
    if value is None:
        db.execute("DELETE FROM documents WHERE key = ?", (key,))
    else:
        db.execute("REPLACE INTO documents VALUES (?, ?, ?)", (key, value, expires_at))


def _swap(db: Connection, now: int, swap: Swap) -> bool:
    if _get(db, now, swap.key) != swap.old:
        return False
    _put(db, swap.key, swap.new, expiry(now, swap.ttl_ms))
    return True


class SqliteDocuments:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, keys: Sequence[str]) -> list[bytes | None]:
        return await self._database.transact(
            lambda db, now: [_get(db, now, key) for key in keys], writes=False
        )

    async def exist(self, keys: Sequence[str]) -> list[bool]:
        query = "SELECT 1 FROM documents WHERE key = ? AND expires_at > ?"
        return await self._database.transact(
            lambda db, now: [db.execute(query, (key, now)).fetchone() is not None for key in keys],
            writes=False,
        )

    async def put(self, key: str, value: bytes, ttl_ms: int | None) -> None:
        await self._database.transact(lambda db, now: _put(db, key, value, expiry(now, ttl_ms)))

    async def swap(self, swaps: Sequence[Swap]) -> list[bool]:
        return await self._database.transact(lambda db, now: [_swap(db, now, swap) for swap in swaps])

    async def confirm(self) -> None:
        """What can be read is committed."""

    async def rewrite(self, key: str, value: bytes) -> None:
        query = "UPDATE documents SET value = ? WHERE key = ?"
        await self._database.transact(lambda db, _: db.execute(query, (value, key)).rowcount)

    async def keep(self, key: str, ttl_ms: int | None) -> None:
        query = "UPDATE documents SET expires_at = ? WHERE key = ? AND expires_at > ?"
        await self._database.transact(
            lambda db, now: db.execute(query, (expiry(now, ttl_ms), key, now)).rowcount
        )

    async def delete(self, key: str) -> None:
        await self._database.transact(lambda db, now: _put(db, key, None, now))

    async def scan(self, prefix: str) -> AsyncIterator[Document]:
        query = f"""SELECT key, value, expires_at FROM documents
            WHERE key > ?2 AND key < ?3 AND +expires_at > ?1 ORDER BY key LIMIT {_PAGE}"""
        after = prefix
        while True:
            rows, now = await self._database.read(query, after, prefix + "\U0010ffff")
            if not rows:
                return
            for after, value, expires_at in rows:
                yield Document(after, value, lifetime(now, expires_at))


class SqliteRankings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def set(
        self, table: str, member: str, score: int, *, only_lower: bool = False, ttl_ms: int | None = None
    ) -> None:
        def write(db: Connection, now: int) -> None:
            db.execute("DELETE FROM tables WHERE name = ? AND expires_at <= ?", (table, now))
            db.execute(
                "INSERT INTO tables VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET expires_at = ?2",
                (table, expiry(now, ttl_ms)),
            )
            db.execute(
                """INSERT INTO ranks VALUES (?1, ?2, ?3)
                ON CONFLICT (name, member) DO UPDATE SET score = ?3 WHERE ?3 < score OR ?4""",
                (table, member, score, not only_lower),
            )

        await self._database.transact(write)

    async def remove(self, table: str, member: str) -> None:
        query = "DELETE FROM ranks WHERE name = ? AND member = ?"
        await self._database.transact(lambda db, _: db.execute(query, (table, member)).rowcount)

    async def top(self, table: str, count: int) -> list[tuple[str, int]]:
        query = """SELECT member, score FROM ranks JOIN tables USING (name)
            WHERE name = ?2 AND expires_at > ?1 ORDER BY score, member LIMIT ?3"""
        return (await self._database.read(query, table, count))[0]

    async def place(self, table: str, member: str) -> int | None:
        query = """SELECT count(*) FROM ranks JOIN tables USING (name) WHERE name = ?2 AND expires_at > ?1
            AND (score, member) <= (SELECT score, member FROM ranks WHERE name = ?2 AND member = ?3)"""
        rows, _ = await self._database.read(query, table, member)
        return int(rows[0][0]) or None

    async def count_below(self, table: str, score: int) -> int:
        query = """SELECT count(*) FROM ranks JOIN tables USING (name)
            WHERE name = ?2 AND expires_at > ?1 AND score < ?3"""
        rows, _ = await self._database.read(query, table, score)
        return int(rows[0][0])

    async def scan(self) -> AsyncIterator[Ranking]:
        tables, now = await self._database.read("SELECT name, expires_at FROM tables WHERE expires_at > ?1")
        for name, expires_at in tables:
            if rows := await self.top(name, -1):
                yield Ranking(name, rows, lifetime(now, expires_at))
