"""Actors on a real node and store, without sockets, so that a test can hold a commit up or look at memory."""

import asyncio
import gc
import weakref

import pytest

from minerace.hosting.messages import Answer, Ask, Broken, Enter, Evict
from minerace.protocol import requests as asks
from minerace.rooms import creation
from minerace.rooms.people.moderation import Order
from minerace.rooms.state import Person
from minerace.runtime.secrets import new_secret

LAYOUT = "S...\n....\n..*.\n*..*"
NUMBER, MINE = 14, 10


class Player:
    """The only one in a room, and the actor's end of their link."""

    async def open(self, node, room_id, **settings):
        person = Person(room_id, "Ada")
        origin = creation.Origin(room_id, node.clock.now(), new_secret)
        room = creation.create(origin, asks.Create(id=0, layout=LAYOUT, **settings), person)
        self.deliveries = asyncio.Queue()
        await node.open_room(room)
        self.actor = node.actors.get(room_id)
        self.actor.links.add(self)
        self.actor.tell(self, Enter(1, person, "here", "create", False, 0, 0, None))
        await self.next(Answer)
        return self

    def deliver(self, delivery):
        self.deliveries.put_nowait(delivery)

    def ask(self, request):
        self.actor.tell(self, Ask(1, request))

    async def next(self, kind):
        while not isinstance(delivery := await self.deliveries.get(), kind):
            pass
        return delivery


async def hold_commits(node, player):
    """Keep a commit of this player's room on its way, until the returned event is set."""
    append, begun, go_on = node.store.logs.append, asyncio.Event(), asyncio.Event()

    async def held(*arguments):
        begun.set()
        await go_on.wait()
        return await append(*arguments)

    node.store.logs.append = held
    player.ask(asks.Flag(id=1, n=1, cell=MINE, on=True))
    await begun.wait()
    return go_on


async def clock_passes(node, instant):
    while node.clock.now() <= instant:
        await asyncio.sleep(0)


async def test_a_move_is_timed_from_its_arrival_however_long_other_rooms_hold_its_turn_up(node):
    other, player = [await Player().open(node, name, mode="solo") for name in ("OTHER", "OWN")]
    go_on = await hold_commits(node, other)
    before = node.clock.now()
    player.ask(asks.Reveal(id=1, n=1, cell=NUMBER))
    arrived = node.clock.now()
    await clock_passes(node, arrived)
    go_on.set()
    assert (await player.next(Answer)).code is None
    assert before <= player.actor.hosted.room.round.starts_at <= arrived


@pytest.mark.parametrize("bug", [KeyError, StopIteration])
async def test_a_bug_in_one_room_stops_no_other_in_the_same_commit(node, bug):
    faulty, sound = [await Player().open(node, name, mode="solo") for name in ("FAULTY", "SOUND")]

    class Faulty(asks.Reveal):
        @property
        def kind(self):
            raise bug

    faulty.ask(Faulty(id=1, n=1, cell=NUMBER))
    sound.ask(asks.Reveal(id=1, n=1, cell=NUMBER))
    assert (await faulty.next(Broken)).failed
    assert (await sound.next(Answer)).code is None
    assert [actor.lease.room for actor in node.actors] == ["SOUND"]


async def test_a_room_that_ends_is_freed_without_a_garbage_collection(node):
    """A server seldom runs a full one, so a cycle would keep every old room's boards in memory."""
    player = await Player().open(node, "ROOM", mode="race", countdown_ms=0)
    player.ask(asks.Start(id=1))
    await player.next(Answer)
    freed = asyncio.Event()
    weakref.finalize(player.actor.hosted.room, freed.set)
    gc.disable()
    try:
        player.actor.tell(None, Order("close", "ROOM"))
        del player.actor
        await player.next(Evict)
        await asyncio.wait_for(freed.wait(), 10)
    finally:
        gc.enable()
