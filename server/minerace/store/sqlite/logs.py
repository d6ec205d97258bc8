"""Rooms' logs and leases as tables. Leases matter here too: an operator's command is a second process."""

from collections.abc import AsyncIterator, Collection, Sequence
from functools import partial
from sqlite3 import Connection

from minerace.store.contract import Append, Claimed, Held, Lease, StoredRoom
from minerace.store.sqlite.database import FOR_EVER, Database, expiry, lifetime

_PAGE = 100
_LEASE_HOLDS = "id = :room AND token = :token AND lapses_at > :now"
_EXTEND = "lapses_at = :now + :lease_ms, alive_at = :now"


def _entries(db: Connection, room: str) -> list[bytes]:
    return [
        entry for (entry,) in db.execute("SELECT entry FROM entries WHERE room = ? ORDER BY seq", (room,))
    ]


def _update(db: Connection, query: str, lease: Lease, now: int, **values: int) -> bool:
    return db.execute(query, {"room": lease.room, "token": lease.token, "now": now, **values}).rowcount == 1


def _page(after: str, db: Connection, now: int) -> list[StoredRoom]:
    query = f"""SELECT id, alive_at, expires_at FROM rooms
        WHERE id > ? AND +expires_at > ? ORDER BY id LIMIT {_PAGE}"""
    return [
        StoredRoom(room, _entries(db, room), alive_at, lifetime(now, expires_at))
        for room, alive_at, expires_at in db.execute(query, (after, now)).fetchall()
    ]


class SqliteLogs:
    append_cost = 1

    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(
        self, lease: Lease, lease_ms: int, *, create: bool = False, gone: Collection[str] = ()
    ) -> Claimed | Held | None:
        def claim(db: Connection, now: int) -> Claimed | Held | None:
            db.execute("DELETE FROM rooms WHERE id = ? AND expires_at <= ?", (lease.room, now))
            row = db.execute(
                "SELECT node, lapses_at, seq, alive_at FROM rooms WHERE id = ?", (lease.room,)
            ).fetchone()
            node, lapses_at, seq, alive_at = row or (lease.node, 0, 0, now)
            if node != lease.node and node not in gone and lapses_at > now:
                return Held(node, lapses_at - now)
            if not seq and not create:
                db.execute("DELETE FROM rooms WHERE id = ?", (lease.room,))
                return None
            db.execute(
                """INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, 0, ?5, ?6)
                ON CONFLICT (id) DO UPDATE SET node = ?2, token = ?3, lapses_at = ?4, expires_at = ?6""",
                (*lease, now + lease_ms, now, FOR_EVER),
            )
            return Claimed(_entries(db, lease.room), seq, alive_at)

        return await self._database.transact(claim)

    async def append(self, batch: Sequence[Append], lease_ms: int) -> list[bool]:
        query = f"UPDATE rooms SET seq = :seq, {_EXTEND} WHERE {_LEASE_HOLDS} AND seq = :seq - 1"

        def append(db: Connection, now: int, item: Append) -> bool:
            if not _update(db, query, item.lease, now, seq=item.seq, lease_ms=lease_ms):
                return False
            if item.checkpoint:
                db.execute("DELETE FROM entries WHERE room = ?", (item.lease.room,))
            db.execute("INSERT INTO entries VALUES (?, ?, ?)", (item.lease.room, item.seq, item.entry))
            return True

        return await self._database.transact(lambda db, now: [append(db, now, item) for item in batch])

    async def renew(self, leases: Sequence[tuple[Lease, int]], lease_ms: int) -> list[bool]:
        query = f"UPDATE rooms SET {_EXTEND} WHERE {_LEASE_HOLDS} AND seq >= :seq"
        return await self._database.transact(
            lambda db, now: [
                _update(db, query, lease, now, seq=seq, lease_ms=lease_ms) for lease, seq in leases
            ]
        )

    async def release(self, lease: Lease, ttl_ms: int | None) -> None:
        query = f"UPDATE rooms SET token = '', lapses_at = 0, alive_at = :now, expires_at = :at WHERE {_LEASE_HOLDS}"
        if ttl_ms == 0:
            query = f"DELETE FROM rooms WHERE {_LEASE_HOLDS}"
        await self._database.transact(lambda db, now: _update(db, query, lease, now, at=expiry(now, ttl_ms)))

    async def orphans(self, owned: set[str], gone: Collection[str] = ()) -> list[str]:
        query = f"""SELECT id FROM rooms
            WHERE expires_at = ?2 AND (lapses_at <= ?1 OR node IN ({",".join("?" * len(gone))})) LIMIT 200"""
        found, _ = await self._database.read(query, FOR_EVER, *gone)
        return [room for (room,) in found if room not in owned]

    async def checkpoint(self, room: str) -> bytes | None:
        query = """SELECT entry FROM entries JOIN rooms ON id = room
            WHERE room = ?2 AND expires_at > ?1 ORDER BY entries.seq LIMIT 1"""
        return next((entry for (entry,) in (await self._database.read(query, room))[0]), None)

    async def scan(self) -> AsyncIterator[StoredRoom]:
        after = ""
        while page := await self._database.transact(partial(_page, after), writes=False):
            after = page[-1].room
            for stored in page:
                if stored.entries:
                    yield stored
