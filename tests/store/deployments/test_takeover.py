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


async def test_a_lone_node_that_is_killed_and_started_does_not_wait_for_its_own_leases(
    redis, start_node, peers
):
    node = start_node(redis.url)
    ada = await peers(node)
    room = (await race(ada))["room"]
    Leases(redis).kill_leaving_an_hour(node, room)
    ada = await peers(node.start(), token=ada.me["token"])
    await ada.ok("join", room=room)
    assert await ada.move("reveal", SAFE[0]) == "ok"


@pytest.mark.parametrize("trouble", ["a flood", "a restart", "a failover", "moved slots"])
async def test_a_node_that_is_slow_to_subscribe_again_keeps_its_rooms(trouble, request, start_node, peers):
    set_up = request.getfixturevalue(
        {"a failover": "sentinel", "moved slots": "cluster"}.get(trouble, "redis")
    )
    owner, other = start_node(set_up.url), start_node(set_up.url)
    ada, ben = await peers(owner), await peers(other)
    room = (await race(ada, ben))["room"]
    leases = Leases(set_up)
    holder = leases.holder(room)
    channel = f"minerace:node:{holder}"
    owner.signal(signal.SIGSTOP)
    leases.extend_by_an_hour(room)

    if trouble == "a flood":
        set_up.call("CONFIG", "SET", "client-output-buffer-limit", "pubsub 64kb 0 0")
        wait_for(
            lambda: not set_up.call("PUBLISH", channel, bytes(1_000_000)), "Redis to drop the subscriber"
        )
    elif trouble == "a restart":
        set_up.kill()
        set_up.start()
    elif trouble == "a failover":
        set_up.wait_until_replicated()
        replaced = set_up.fail_over(demote=False)
        request.addfinalizer(lambda: set_up.demote(replaced))
    else:
        set_up.move_slot(set_up.slot_of(channel))

    await wait_while_others_could_judge(ben)
    assert (leases.holder(room), "is gone" in other.log()) == (holder, False)
