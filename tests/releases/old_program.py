"""A program written against the first release's Python client. It prints the id of a seeded game.

python old_program.py SERVER
"""

import asyncio
import sys

from minerace_client import COVERED, FLAG, Refused, connect

LAYOUT = "S..*.\n...*.\n...*.\n...*."
MINE, SAFE = 3, [4, 9, 14, 19]


async def race(host, guest, fan):
    view = await host.create("race", layout=LAYOUT, countdown_ms=0, series={"kind": "wins", "target": 1})
    await guest.join(host.address.room_link(view.invite))
    await fan.watch(view.room.id)
    await host.kick(await host.add_bot(1))
    await guest.ready()
    await guest.chat("go")
    await host.configure(locked=True)
    (refusal,) = await asyncio.gather(fan.join(view.invite), return_exceptions=True)
    assert isinstance(refusal, Refused) and refusal.reason == "locked"
    await host.start()
    for racer in (host, guest):
        await racer.until(lambda view: view.room.phase == "playing")
    await asyncio.gather(guest.flag(MINE), *map(guest.reveal, SAFE))
    assert guest.view.me.cells[MINE] == FLAG
    await host.reveal(MINE)
    seen = await fan.until(lambda view: view.room.game)
    assert [(seat.status, seat.rank) for seat in seen.seats.values()] == [("lost", 2), ("won", 1)]
    assert (seen.room.series["over"], seen.chat[0].text) == (True, "go")

    assert await fan.api.download(seen.room.game, "txt") == LAYOUT.encode() + b"\n"
    assert (await fan.api.review(seen.room.game, seat=1))["summary"]
    assert (await fan.api.player(guest.player))["games"][0]["game"] == seen.room.game
    assert [seat.ghost for seat in (await fan.challenge(seen.room.game, 1)).seats.values()] == [False, True]


async def solo(client):
    await client.create("solo", board="beginner", no_guess=True, seed="old")
    await client.reveal(40)
    await client.pause()
    await client.pause(False)
    await client.undo()
    assert set(client.view.me.cells) == {COVERED}
    await client.reveal(40)
    hint = await client.hint()
    await (client.flag if hint.risk else client.reveal)(hint.cell)
    while client.view.me.status == "playing":
        await client.reveal(client.view.me.cells.index(COVERED))
    return (await client.until(lambda view: view.room.game)).room.game


async def main(server):
    async with connect(server) as host, connect(server, name="Heron") as guest, connect(server) as fan:
        await race(host, guest, fan)
        await asyncio.gather(host.queue("small"), guest.queue("small"))
        assert (await host.until(lambda view: len(view.seats) == 2)).room.rated
        print(await solo(fan))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
