"""A node of the first release and one of today on one Redis. A room's owner is its creator's node."""

import pytest

from tests.support.leases import Leases
from tests.support.races import MINES, SAFE, race


@pytest.fixture(params=["old owner", "new owner"])
def nodes(request, start, redis):
    """The owner and the other. The old node comes first, as in an upgrade."""
    old, new = start("old", redis=redis.url), start("new", redis=redis.url)
    return (old, new) if request.param == "old owner" else (new, old)


def results(node, peer):
    seats = node.json(f"/api/games/{peer.room['game']}")["seats"]
    return [(seat["status"], seat["rank"], [cell for _, _, cell in seat["moves"]]) for seat in seats]


async def test_one_race_is_played_watched_and_archived_across_both(nodes, peers):
    owner, other = nodes
    ada, ben, watcher = await peers(owner), await peers(other), await peers(other)
    await watcher.ok("watch", room=(await race(ada, ben))["invite"])
    await ben.clear_board(MINES)
    await ben.ok("chat", text="done")
    await ada.move("reveal", min(MINES))
    for peer in (ada, ben, watcher):
        await peer.until(lambda peer=peer: peer.room["game"] and peer.view["chat"])
    assert ada.view["seats"] == ben.view["seats"] == watcher.view["seats"]
    for node in nodes:
        assert results(node, ben) == [("lost", 2, [0, min(MINES)]), ("won", 1, [0, *SAFE])]


async def test_a_chord_that_names_its_flags_is_relayed_to_either_release(start, redis, peers):
    old, new, newer = (start(release, redis=redis.url) for release in ("old", "new", "new"))
    for owner, honours_flags in ((old, False), (newer, True)):
        ben = await peers(new)
        await race(await peers(owner), ben)
        await ben.move("reveal", 5, room=ben.room["id"])
        await ben.move("flag", 4, on=True)
        assert await ben.move("chord", 5, flags=[]) == "ok"
        assert (ben.seat()["cells"][11] == 9) == honours_flags


@pytest.mark.parametrize("ending", ["kill", "stop"])
async def test_the_other_takes_a_race_over_with_every_move(nodes, peers, ending):
    owner, other = nodes
    ada, ben = await peers(owner), await peers(other)
    room = (await race(ada, ben))["room"]
    assert [await ada.move("reveal", SAFE[-1]), await ben.move("reveal", SAFE[0])] == ["ok", "ok"]

    getattr(owner, ending)()

    await ben.clear_board(MINES)
    ada = await peers(other, token=ada.me["token"])
    await ada.ok("join", room=room)
    await ada.ok("reveal", cell=min(MINES), n=2)
    await ben.until(lambda: ben.room["game"])
    assert results(other, ben) == [("lost", 2, [0, SAFE[-1], min(MINES)]), ("won", 1, [0, *SAFE])]


async def test_a_new_node_does_not_wait_for_the_leases_of_an_old_one_that_is_killed(start, redis, peers):
    old, new = start("old", redis=redis.url), start("new", redis=redis.url)
    ben = await peers(new)
    room = (await race(await peers(old), ben))["room"]
    Leases(redis).kill_leaving_an_hour(old, room)
    assert await ben.move("reveal", SAFE[0]) == "ok"


async def test_a_key_signs_in_for_both_but_signing_out_waits_for_the_old_node_to_go(start, redis, peers):
    old, new = start("old", redis=redis.url), start("new", redis=redis.url)
    ada = await peers(new, token=(await peers(old)).me["token"])
    key = (await ada.ok("recovery"))["key"]
    await peers(old, token=ada.me["token"], name="Rewritten")
    phone = await peers(new, recovery=key)
    assert (await peers(old, token=phone.me["token"])).me["player"] == ada.me["player"]
    assert (await ada.ask("sign_out_others"))["reason"] == "upgrade"


async def test_new_kinds_of_room_wait_for_the_old_node_to_go(start, redis, peers):
    start("old", redis=redis.url)
    ada = await peers(start("new", redis=redis.url))
    await ada.ok("create", mode="solo", board="small")
    await ada.ok("configure", listed=False)
    for t, fields in (
        ("configure", {"instant": True}),
        ("create", {"mode": "solo", "board": "small", "instant": True}),
        ("create", {"mode": "solo", "from": {"game": "X", "step": 0}}),
        ("create", {"mode": "coop", "board": "small"}),
        ("create", {"mode": "race", "board": "small", "teams": 2}),
        ("configure", {"teams": 2}),
        ("point", {"cell": 0}),
        ("create", {"mode": "race", "board": "small", "title": "Fridays"}),
        ("configure", {"cutoff_ms": 0}),
        ("create_tournament", {"format": "knockout", "title": "Cup", "board": "small"}),
        ("sit_out", {"on": True}),
        ("hold", {"on": True}),
        ("handicap", {"seat": 0, "delay_ms": 1}),
        ("chat", {"text": "ours", "team": True}),
    ):
        assert (await ada.ask(t, **fields))["reason"] == "upgrade"
