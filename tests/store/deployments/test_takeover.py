"""A dead node's rooms move at once, and a living node's stay. A room's owner is its creator's node.

Nothing is timed: the leases are made to last an hour, so that only the early rule can move a room.
"""

import asyncio
import signal

import pytest

from tests.support.leases import Leases
from tests.support.processes import wait_for
from tests.support.races import SAFE, race
from tests.support.redis_setups import Member

_LONG_ENOUGH_TO_JUDGE_MS = 1000


async def wait_while_others_could_judge(peer):
    until = (await peer.ok("ping"))["now"] + _LONG_ENOUGH_TO_JUDGE_MS
    while (await peer.ok("ping"))["now"] < until:
        await asyncio.sleep(0.05)


@pytest.fixture
def redis(tmp_path):
    with Member(tmp_path / "redis") as running:
        yield running


@pytest.mark.parametrize("kind", ["redis", "sentinel", "cluster"])
async def test_a_killed_nodes_rooms_move_while_their_leases_have_time_left(kind, request, start_node, peers):
    set_up = request.getfixturevalue(kind)
    owner, other = start_node(set_up.url), start_node(set_up.url)
    ada, ben, cy, dee = await peers(owner), await peers(other), await peers(owner), await peers(owner)
    shared, left, forgotten = [(await race(*racers))["room"] for racers in ([ada, ben], [cy], [dee])]
    assert await cy.move("reveal", SAFE[0]) == "ok"
    leases = Leases(set_up)
    dead = leases.holder(shared)

    leases.kill_leaving_an_hour(owner, shared, left, forgotten)

    assert await ben.move("reveal", SAFE[0]) == "ok"
    returned = await peers(other, token=cy.me["token"])
    await returned.ok("join", room=left)
    assert returned.seat()["cells"] == cy.seat()["cells"]
    await returned.ok("reveal", cell=SAFE[1], n=2)
    wait_for(lambda: leases.holder(forgotten) != dead, "the room that nobody asks for")

    if kind == "redis":  # A lone node that is killed and started does not wait for its own leases either.
        leases.kill_leaving_an_hour(other, left)
        returned = await peers(other.start(), token=cy.me["token"])
        await returned.ok("join", room=left)
        await returned.ok("reveal", cell=SAFE[2], n=3)


@pytest.mark.parametrize("kind", ["redis", "sentinel", "cluster"])
async def test_a_node_that_is_slow_to_subscribe_again_keeps_its_rooms(kind, request, start_node, peers):
    """After a flood and a restart of one Redis, a failover under Sentinel, and a moved slot on a Cluster."""
    set_up = request.getfixturevalue(kind)
    owner, other = start_node(set_up.url), start_node(set_up.url)
    ada, ben = await peers(owner), await peers(other)
    room = (await race(ada, ben))["room"]
    leases = Leases(set_up)
    holder = leases.holder(room)
    channel = f"minerace:node:{holder}"
    owner.signal(signal.SIGSTOP)
    leases.extend_by_an_hour(room)

    if kind == "redis":
        set_up.call("CONFIG", "SET", "client-output-buffer-limit", "pubsub 64kb 0 0")
        wait_for(
            lambda: not set_up.call("PUBLISH", channel, bytes(1_000_000)), "Redis to drop the subscriber"
        )
        await wait_while_others_could_judge(ben)
        assert leases.holder(room) == holder
        set_up.kill()
        set_up.start()
    elif kind == "sentinel":
        set_up.wait_until_replicated()
        replaced = set_up.fail_over(demote=False)
        request.addfinalizer(lambda: set_up.demote(replaced))
    else:
        set_up.move_slot(set_up.slot_of(channel))

    await wait_while_others_could_judge(ben)
    assert (leases.holder(room), "is gone" in other.log()) == (holder, False)
