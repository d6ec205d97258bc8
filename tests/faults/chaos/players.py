"""What every kind of player in a chaos run does: get in, and make moves that are noted in the ledger."""

import asyncio
import contextlib

from minerace.rules.board import Board
from minerace.solver.hints import hint
from minerace_client import COVERED, Disconnected, Refused, connect

MOVE_EVERY_S = 0.05
_RETRY_S = 0.1


async def patiently(request):
    """Repeat a request while a fault is in its way. An upgrade that is not complete is such a fault."""
    while True:
        try:
            return await request()
        except Disconnected as error:
            if error.close_code in (4000, 4003):
                raise
        except Refused as refusal:
            if refusal.code not in ("unavailable", "rate_limited"):
                raise
        await asyncio.sleep(_RETRY_S)


@contextlib.asynccontextmanager
async def arriving(url, count):
    """New players, connected for the length of the block."""
    async with contextlib.AsyncExitStack() as stack:
        yield [
            await patiently(lambda: stack.enter_async_context(connect(url, bot=True))) for _ in range(count)
        ]


async def flag_and_reveal(client, ledger, chance, mines, safe):
    """Open these cells, each in one burst with a flag. A flag applied twice would show only in the replay."""
    done, flagged = [], set()
    for cell in chance.sample(safe, len(safe)):
        mine = chance.choice(mines)
        flagged ^= {mine}
        await ledger.time(client, asyncio.gather(client.flag(mine, mine in flagged), client.reveal(cell)), 2)
        done += [["flag" if mine in flagged else "unflag", mine], ["reveal", cell]]
        await asyncio.sleep(MOVE_EVERY_S)
    return done


async def solve(client, ledger):
    """Play a no-guess board until the seat stops. Returns the acknowledged moves, and one in doubt or None."""
    room, done = client.view.room, []
    board, playing = Board(room.width, room.height, room.mines), (room.id, room.round, "playing")
    while client.in_room and (client.view.room.id, client.view.room.round, client.view.room.phase) == playing:
        cells = bytes(client.view.me.cells)
        assert all(cells[cell] < COVERED for _, cell in done), "an acknowledged reveal was taken back"
        if client.view.me.status != "playing":
            break
        move = ["reveal", hint(board, cells, safe_start=False).cell]
        try:
            await ledger.time(client, client.reveal(move[1]))
        except Refused as refusal:
            assert refusal.code == "wrong_phase", refusal
            return done, move
        done.append(move)
        await asyncio.sleep(MOVE_EVERY_S)
    return done, None
