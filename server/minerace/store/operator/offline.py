"""Changing a stored room or tournament from outside any server, under a lease of its own."""

import secrets
from collections.abc import Callable

from msgspec import msgpack

from minerace.rooms import log, timers
from minerace.rooms.log_records import Record, Said
from minerace.rooms.modes import mode_of
from minerace.rooms.room import Room
from minerace.rooms.state import State
from minerace.store.clock_mark import ClockMark, shared_now
from minerace.store.contract import Append, Claimed, Held, Lease, Store, StoredRoom, Unreadable
from minerace.store.tournaments import read_tournament
from minerace.tournaments import log as tournament_log
from minerace.tournaments.state import Tournament

_LEASE_MS = 3000
_decode_records = msgpack.Decoder(list[Record]).decode


def read_room(stored: StoredRoom) -> Room:
    """For looking at, or storing again: it cannot begin a round."""
    try:
        return log.restore(stored.entries, stored.alive_at, secret=str)
    except Exception as error:  # Damage can show as any error of the code that replays the moves.
        raise _unreadable(stored) from error


def skim_room(stored: StoredRoom) -> State:
    """The last checkpoint, with all that was said since. No move is played, so it is quick for any room."""
    try:
        state = msgpack.decode(stored.entries[0], type=State)
        mode_of(state)
        for entry in stored.entries[1:]:
            state.chat += [it.line for it in _decode_records(entry) if isinstance(it, Said)]
    except (ValueError, KeyError) as error:
        raise _unreadable(stored) from error
    return state


def _unreadable(stored: StoredRoom) -> Unreadable:
    return Unreadable(f"room {stored.room} is damaged, or from a later release")


async def copy_log(store: Store, stored: StoredRoom) -> bool:
    """Store a log as it is, in place of whatever the store has. False if a server holds it."""
    lease = _lease(stored.room)
    claimed = await store.logs.claim(lease, _LEASE_MS, create=True)
    if not isinstance(claimed, Claimed):
        return False
    entries = enumerate(stored.entries)
    appends = [Append(lease, claimed.seq + 1 + index, entry, index == 0) for index, entry in entries]
    written = all(await store.logs.append(appends, _LEASE_MS))
    await store.logs.release(lease, stored.ttl_ms)
    return written


async def delete_log(store: Store, room: str) -> StoredRoom | Held | None:
    """Returns what was deleted, or who holds it, or None if there is no such room."""
    lease = _lease(room)
    claimed = await store.logs.claim(lease, _LEASE_MS)
    if not isinstance(claimed, Claimed):
        return claimed
    await store.logs.release(lease, 0)
    return StoredRoom(room, claimed.entries, claimed.alive_at, 0)


async def rewrite_room(
    store: Store,
    stored: StoredRoom,
    room: Room,
    edit: Callable[[Room, int], None] | None = None,
    *,
    replace: bool = False,
) -> Room | None:
    """Bring the room up to date, edit it, and store it as one checkpoint. None if a server holds it.

    `room` is what `read_room` made of `stored`: a long game would outlast the lease if it were read here.
    With `replace`, `stored` comes from elsewhere and takes the place of whatever the store has.
    """
    lease = _lease(stored.room)
    claimed = await store.logs.claim(lease, _LEASE_MS, create=replace)
    if not isinstance(claimed, Claimed):
        return None
    if not replace and (claimed.entries, claimed.alive_at) != (stored.entries, stored.alive_at):
        stored = stored._replace(entries=claimed.entries, alive_at=claimed.alive_at)
        room = read_room(stored)
    (mark, _), now = await ClockMark.read(store.documents), await shared_now(store)
    timers.recover(room, mark.shared(stored.alive_at, now), now)
    if edit:
        edit(room, now)
    (written,) = await store.logs.append(
        [Append(lease, claimed.seq + 1, log.checkpoint(room), True)], _LEASE_MS
    )
    # A room with a round to finish gets no lifetime, so that a server adopts it.
    await store.logs.release(
        lease, 0 if room.closed else None if room.racing or room.unsettled else stored.ttl_ms
    )
    return room if written else None


async def rewrite_tournament(store: Store, log_id: str, edit: Callable[[Tournament, int], None]) -> bool:
    """False if a server holds it."""
    lease = _lease(log_id)
    claimed = await store.logs.claim(lease, _LEASE_MS)
    if not isinstance(claimed, Claimed):
        return claimed is None
    tournament = read_tournament(log_id, claimed.entries[0])
    edit(tournament, await shared_now(store))
    checkpoint = tournament_log.write(tournament, tournament_log.unknown_in(claimed.entries[0]))
    (written,) = await store.logs.append([Append(lease, claimed.seq + 1, checkpoint, True)], _LEASE_MS)
    await store.logs.release(lease, None)  # A server adopts it, and gives it the lifetime that now fits.
    return written


def _lease(room: str) -> Lease:
    return Lease(room, f"operator-{secrets.token_hex(4)}", secrets.token_hex(8))
