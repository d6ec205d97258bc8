"""Changing a stored room from outside any server, under a lease of its own."""

import secrets
from collections.abc import Callable

from minerace.rooms import log, timers
from minerace.rooms.room import Room
from minerace.store.contract import Append, Claimed, Lease, Store, StoredRoom

_LEASE_MS = 3000


def read_room(stored: StoredRoom) -> Room:
    """For looking at, or storing again: it cannot begin a round."""
    return log.restore(stored.entries, stored.alive_at, secret=str)


async def rewrite_room(
    store: Store,
    stored: StoredRoom,
    edit: Callable[[Room, int], None] | None = None,
    *,
    replace: bool = False,
) -> Room | None:
    """Bring the room up to date, edit it, and store it as one checkpoint. None if a server holds it.

    With `replace`, `stored` comes from elsewhere and takes the place of whatever the store has.
    """
    lease = Lease(stored.room, f"operator-{secrets.token_hex(4)}", secrets.token_hex(8))
    claimed = await store.logs.claim(lease, _LEASE_MS, create=replace)
    if not isinstance(claimed, Claimed):
        return None
    if not replace:
        stored = stored._replace(entries=claimed.entries, alive_at=claimed.alive_at)
    room, now = read_room(stored), await store.backend.now_ms()
    timers.recover(room, stored.alive_at, now)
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
