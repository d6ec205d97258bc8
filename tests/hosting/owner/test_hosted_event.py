"""What an event's room needs of its node beyond the rules."""

from minerace.hosting.owner.hosted_room import HostedRoom
from minerace.store.contract import Lease
from tests.rooms.event.test_hosting import after_one_round
from tests.support.tables import Table


async def test_no_round_starts_by_itself_for_an_address_that_is_over_its_quota(node):
    node.quotas.stored.charge("greedy", 10**9)
    for payer, held in (("modest", False), ("greedy", True)):
        room = after_one_round().room
        HostedRoom(room, node.room_services, payer, ()).advance(room.state.next_round_at, 0)
        assert room.state.held == held


async def test_an_organiser_who_never_races_lasts_as_long_as_a_player_who_has(node):
    organiser, _ = await node.archive.players.create("Ada", False, node.clock.now())
    room = Table.race(start=False, title="Fridays").room
    room.state.organiser = organiser.id
    await HostedRoom(room, node.room_services, None, ()).release(Lease("ROOM", "node", "token"))
    assert [it.ttl_ms async for it in node.store.documents.scan("player:")] == [None]
