"""Setting up races on a real server."""

from minerace.store.operator.offline import read_room

# The start opens the left two columns. Every safe cell to the right of the wall is a number.
LAYOUT = """
S.*.*.
..*...
..*.*.
..*...
..*.*.
..*...
"""
MINES = {cell for cell, mark in enumerate("".join(LAYOUT.split())) if mark == "*"}
SAFE = [cell for cell in range(36) if cell % 6 > 1 and cell not in MINES]
"""The cells that are left to open, one click each."""


async def race(host, *guests, start=True, **settings):
    """A race on LAYOUT, unless `board` is given. Returns the reply to `create`."""
    board = {} if "board" in settings else {"layout": LAYOUT}
    created = await host.ok("create", **{"mode": "race", "countdown_ms": 0, **board, **settings})
    for guest in guests:
        await guest.ok("join", room=created["invite"])
    if start:
        await host.ok("start")
        for racer in (host, *guests):
            await racer.phase("playing")
    return created


async def secret_mines(server, room_id):
    """The mines of a running round, read from the server's store as only its operator can."""
    async with server.store() as store:
        (stored,) = [stored async for stored in store.logs.scan() if stored.room == room_id]
    return set(read_room(stored).layouts[-1].mines)
