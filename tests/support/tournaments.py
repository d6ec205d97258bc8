"""Running tournaments on a real server with bare protocol clients."""

import asyncio

from minerace.store.lifetimes import Lifetimes
from minerace.store.rooms import Rooms

QUICK = {"format": "knockout", "title": "Cup", "board": "8x8/10", "countdown_ms": 0, "break_ms": 0}


def bracket(peer, at=None):
    """The tournament as this peer knows it, by the rules of protocol.md, or as it did `at` a reply."""
    view = None
    for message in peer.messages:
        if message is at:
            break
        if message["t"] == "tournament":
            view = dict(message["tournament"])
        elif message["t"] == "tournament_delta":
            assert message["id"] == view["id"]
            rows = {row["player"]: row for row in [*view["standings"], *message["standings"]]}
            matches = {(it["round"], it["position"]): it for it in [*view["matches"], *message["matches"]]}
            view |= message["fields"]
            kept = [row for player, row in rows.items() if player not in message["gone"]]
            view["standings"] = sorted(kept, key=lambda row: (row["rank"] or 0, row["seed"] or 0))
            view["matches"] = [matches[place] for place in sorted(matches)]
    return view


async def gather_entrants(organiser, entrants, *, start=True, **settings):
    """They are seeded in this order. Returns the reply to `create_tournament`."""
    created = await organiser.ok("create_tournament", **QUICK | settings)
    for entrant in entrants:
        await entrant.ok("enter_tournament", tournament=created["invite"])
    if start:
        await organiser.ok("start_tournament", tournament=created["tournament"])
    return created


async def in_game(peer, round, game=1):
    """Wait until the peer has been carried to this game of its match in that round, and it has begun."""

    def begun():
        room = peer.view and peer.view["you"] and peer.room
        here = room and room["match"] and (room["match"]["round"], room["round"]) == (round, game)
        return here and room["phase"] == "playing"

    await peer.until(begun)


async def mines_in(store, room):
    """Read from the store, as only an operator can."""
    return set((await Rooms(store, Lifetimes()).peek(room)).round.placements[-1].mines)


async def win(server, peer, round, game=1):
    await in_game(peer, round, game)
    async with server.store() as store:
        mines = await mines_in(store, peer.room["id"])
    where = peer.room["id"], game, "playing"
    for cell in sorted(set(range(len(peer.seat()["cells"]))) - mines):
        if (peer.room["id"], peer.room["round"], peer.room["phase"]) != where:
            break
        if peer.seat()["cells"][cell] == 9:
            assert await peer.move("reveal", cell, round=game) == "ok"


async def finished(peer):
    await peer.until(lambda: bracket(peer)["phase"] == "finished")
    return bracket(peer)


async def play_through(client, store, wins):
    """A whole tournament with the Python client, which clears each board for which `wins(view)` holds."""
    async for view in client.tournament_games():
        if wins(view):
            mines = await mines_in(store, view.room.id)
            safe = [cell for cell, value in enumerate(view.me.cells) if value == 9 and cell not in mines]
            await asyncio.gather(*map(client.reveal, safe), return_exceptions=True)
    return await client.until_tournament(lambda it: it.phase == "finished")


def has_later_name(view):
    return view.me.name == max(seat.name for seat in view.seats.values())
