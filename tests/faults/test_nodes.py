"""Several nodes on one Redis, and what happens when one of them fails. A room's owner is its creator's node."""

import signal

import msgpack
import pytest

from tests.support.processes import wait_for
from tests.support.races import LAYOUT, MINES, SAFE, race, secret_mines

MINE = min(MINES)


def cells_played(node, peer, seat):
    return [cell for _, _, cell in node.json(f"/api/games/{peer.room['game']}")["seats"][seat]["moves"]]


async def test_racers_watchers_the_list_of_games_and_quick_match_span_nodes(start_node, peers):
    owner, other = start_node(), start_node()
    ada, ben, watcher = await peers(owner), await peers(other), await peers(other)
    created = await race(ada, ben)
    await watcher.ok("watch", room=created["invite"])
    await watcher.ok("chat", text="from afar")
    wait_for(
        lambda: [room["id"] for room in other.json("/api/rooms")["rooms"]] == [created["room"]], "the list"
    )
    ben_elsewhere = await peers(owner, token=ben.me["token"])
    await ben_elsewhere.ok("join", room=created["room"])
    assert await ben.closed() == 4000
    await ben_elsewhere.clear_board(MINES)
    await ada.move("reveal", MINE)
    await watcher.phase("finished")
    assert (watcher.view["seats"], watcher.view["chat"]) == (ada.view["seats"], ada.view["chat"])

    for peer in (ada, watcher):
        await peer.ok("queue", board="small")
    for peer in (ada, watcher):
        await peer.phase("countdown")
    assert ada.room["id"] == watcher.room["id"] != created["room"]


async def test_when_the_owner_is_killed_the_others_play_on_with_their_sockets_and_all_the_rooms_state(
    start_node, peers
):
    owner, other = start_node(), start_node()
    ada, ben, watcher, loner = await peers(owner), await peers(other), await peers(other), await peers(owner)
    room = (await race(ada, ben, start=False, series={"kind": "wins", "target": 1}))["room"]
    await ada.ok("add_bot", level=1)
    await ben.ok("chat", text="good luck")
    await ada.ok("start")
    await ada.ok("configure", locked=True)
    await watcher.ok("watch", room=room)
    await ada.move("reveal", SAFE[0])
    solo_room = (await loner.ok("create", mode="solo", layout=LAYOUT))["room"]
    loner = await peers(other, token=loner.me["token"])
    await loner.ok("join", room=solo_room)
    await loner.move("reveal", 0)
    ends_at = watcher.room["ends_at"]

    owner.kill()

    ids = [await ben.send("reveal", cell=cell, n=n) for n, cell in enumerate(SAFE, 1)]
    assert {(await ben.reply_to(each))["t"] for each in ids} == {"ok"}
    assert (await loner.move("reveal", SAFE[0]), loner.room["phase"]) == ("ok", "playing")
    await watcher.until(lambda: watcher.seat(1)["status"] == "won")
    assert [it["waiting"] for it in watcher.messages if it["t"] == "status"][-1:] != [True]
    assert (watcher.seat(0)["cells"], watcher.seat(0)["online"]) == (ada.seat()["cells"], False)
    assert max(it["room"]["ends_at"] for it in watcher.messages if it["t"] == "snapshot") > ends_at
    ada = await peers(other, token=ada.me["token"])
    await ada.ok("join", room=room)
    await ada.ok("end")
    assert cells_played(other, ada, 1) == [0, *SAFE]
    assert (ada.room["locked"], ada.room["series"]["over"], ada.seat(2)["level"]) == (True, True, 1)
    assert [line["text"] for line in ada.view["chat"]] == ["good luck"]


async def test_a_frozen_owner_that_wakes_writes_nothing_and_its_clients_recover(start_node, peers):
    owner, other = start_node(), start_node()
    ada, ben, cy = await peers(owner), await peers(other), await peers(owner)
    room = (await race(ada, ben, cy))["room"]
    owner.signal(signal.SIGSTOP)
    stale_moves = [await ada.send("reveal", cell=SAFE[0], n=1), await cy.send("reveal", cell=MINE, n=1)]
    assert await ben.move("reveal", SAFE[1]) == "ok"
    cy_elsewhere = await peers(other, token=cy.me["token"])
    await cy_elsewhere.ok("join", room=room)
    await cy_elsewhere.ok("reveal", cell=SAFE[2], n=1)

    owner.signal(signal.SIGCONT)

    await ada.reply_to(stale_moves[0])
    await ada.ok("reveal", cell=SAFE[0], n=1)
    assert await cy.closed() == 4000
    assert not any(message["t"] == "ok" and message["id"] == stale_moves[1] for message in cy.messages)
    await ada.ok("end")
    await ben.phase("finished")
    assert [cells_played(owner, ada, seat) for seat in range(3)] == [[0, SAFE[seat]] for seat in range(3)]
    assert ada.view["seats"] == ben.view["seats"]


async def test_sigterm_hands_rooms_over_and_does_not_wait_for_a_stalled_reader(start_node, peers, operator):
    owner, other = start_node(), start_node()
    ada, ben, stalled = await peers(owner), await peers(other), await peers(owner)
    room = (await race(ada, ben))["room"]
    await stalled.ok("watch", room=room)
    stalled.socket.transport.pause_reading()
    lease = f"minerace:room:{{{room}}}:lease"
    token = operator.hget(lease, "token")

    owner.signal(signal.SIGTERM)

    assert await ada.closed() == 1012
    assert owner.popen.wait(30) == 0
    assert operator.hget(lease, "token") != token, "it left its lease to lapse"
    assert await ben.move("reveal", SAFE[0]) == "ok"


async def test_lost_messages_between_nodes_are_noticed_and_made_good(start_node, peers, operator):
    owner, other = start_node(), start_node()
    ada, watcher = await peers(owner), await peers(other)
    await watcher.ok("watch", room=(await race(ada))["room"])
    operator.execute_command("ACL", "SETUSER", "default", "-subscribe")
    operator.client_kill_filter(_type="pubsub")
    await ada.clear_board(MINES)
    await watcher.message("status", waiting=True)
    operator.execute_command("ACL", "SETUSER", "default", "+subscribe")
    await watcher.phase("finished")
    assert watcher.view["seats"] == ada.view["seats"]


@pytest.mark.parametrize(
    "refused", ["set", "zadd"], ids=["before the game is kept", "halfway through ranking"]
)
async def test_a_game_whose_node_dies_before_ranking_it_is_ranked_once_with_nobody_asking(
    start_node, peers, operator, refused
):
    owner = start_node()
    ada = await peers(owner, bot=True)
    room = (await race(ada, board="large"))["room"]
    mines = await secret_mines(owner, room)
    operator.execute_command("ACL", "SETUSER", "default", f"-{refused}")
    for cell in sorted(set(range(256)) - mines):
        if await ada.move("reveal", cell) != "ok":
            break
    assert (ada.room["phase"], owner.json("/api/leaderboard?bots=1")["entries"]) == ("playing", [])
    owner.kill()
    operator.execute_command("ACL", "SETUSER", "default", f"+{refused}")

    other = start_node()

    (entry,) = wait_for(lambda: other.json("/api/leaderboard?bots=1")["entries"], "the ranking")
    assert [game["game"] for game in other.json(f"/api/players/{ada.me['player']}")["games"]] == [
        entry["game"]
    ]


async def test_a_message_from_a_newer_release_does_not_cut_a_node_off(start_node, peers, operator):
    owner, other = start_node(), start_node()
    ada, ben = await peers(owner), await peers(other)
    room = (await race(ada, ben))["room"]
    channel = b"minerace:node:" + operator.hget(f"minerace:room:{{{room}}}:lease", "node")
    for post in (
        ["newer", [[1, 0, ["Ask", 1, {"t": "start", "id": 1, "handicap": 2}]]]],
        ["newer", [[1, 0, ["Wave"]]]],
    ):
        assert operator.publish(channel, msgpack.packb(post)) == 1
    assert await ben.move("reveal", SAFE[0]) == "ok"


async def test_everyone_who_asks_for_a_room_out_of_reach_gets_an_answer(start_node, peers, operator):
    owner, other = start_node(), start_node()
    watcher, latecomer = await peers(other), await peers(other)
    room = (await race(await peers(owner)))["room"]
    await watcher.ok("watch", room=room)
    operator.execute_command("ACL", "SETUSER", "default", "-publish")
    assert await watcher.code("chat", text="anyone?") == "unavailable"
    for _ in range(2):
        assert await latecomer.code("watch", room=room) == "unavailable"


async def test_whoever_is_stood_up_in_quick_match_is_in_the_queue_again(start_node, peers):
    here, there = start_node(), start_node()
    ada, gone, ben = await peers(here), await peers(there), await peers(here)
    await gone.ok("queue", board="small")
    async with here.store() as store:
        while not [ticket async for ticket in store.documents.scan("live:queue")]:
            pass
    there.kill()
    await ada.ok("queue", board="small")
    await ada.message("left", reason="no_show")
    await ben.ok("queue", board="small")
    await ben.phase("countdown")
    assert {seat["player"] for seat in ben.view["seats"]} == {ada.me["player"], ben.me["player"]}
