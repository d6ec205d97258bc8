"""Co-op and team races on real servers: across nodes, through a crash, and as the API serves them afterwards."""

from tests.support.processes import Server, minerace
from tests.support.races import MINES, SAFE, race

MINE = min(MINES)


def heard(peer):
    return [line["text"] for line in peer.view["chat"]]


def points(peer):
    events = (event for message in peer.messages for event in message.get("events", ()))
    return [(event["seat"], event["cell"]) for event in events if event["e"] == "point"]


async def test_a_team_race_spans_nodes_and_survives_the_death_of_its_owner(tmp_path, store_url, peers):
    with Server(tmp_path, redis=store_url) as owner:
        other = Server(tmp_path, redis=store_url).start() if store_url else owner
        try:
            ada, ben, cy, watcher = await peers(owner), *[await peers(other) for _ in range(3)]
            room = (await race(ada, ben, cy, teams=2, series={"kind": "wins", "target": 1}))["room"]
            await watcher.ok("watch", room=room)
            await ada.ok("point", cell=SAFE[1])
            await ada.ok("chat", text="ours", team=True)
            await ada.move("reveal", SAFE[0])
            await cy.until(lambda: cy.seat(0)["opened"] == 1)
            await ben.until(lambda: ben.seat(0)["progress"])
            await watcher.until(lambda: watcher.seat(0)["last_cell"] == SAFE[0])
            assert [(points(it), heard(it)) for it in (cy, ben, watcher)] == [
                ([(0, SAFE[1])], ["ours"]),
                ([], []),
                ([], []),
            ]

            owner.kill()
            if other is owner:
                owner.start()
            ben, cy = [await peers(other, token=peer.me["token"]) for peer in (ben, cy)]
            for peer in (ben, cy):
                while await peer.code("join", room=room) == "unavailable":
                    pass
            assert (heard(cy), heard(ben), ben.seat(0)["opened"]) == (["ours"], [], None)
            await cy.clear_board(MINES)
            await ben.move("reveal", MINE)
            await cy.phase("finished")
            assert [seat["opened"] for seat in cy.view["seats"]] == [1, 0, len(SAFE) - 1]
            assert (cy.room["team_scores"], cy.room["series"]["over"]) == ([1, 0], True)
        finally:
            other.stop()
        assert "Traceback" not in other.log()


async def test_a_finished_coop_game_is_served_by_its_run_and_counts_only_in_history(server, peers):
    ada, ben = await peers(server, name="Ada"), await peers(server, name="Ben")
    created = await race(ada, mode="coop")
    assert b"Ada invites you to clear a board together" in server.get(f"/r/{created['invite']}")[2]
    await ada.move("reveal", SAFE[0])
    await ben.ok("join", room=created["invite"])
    await ada.move("reveal", MINE)
    await ben.clear_board(MINES)
    game_id = await ben.until(lambda: ben.room["game"])
    path = f"/api/games/{game_id}"

    (run,) = server.json(path)["runs"]
    assert [seat for *_, seat in run["moves"]] == [0] * 3 + [1] * (len(SAFE) - 1)
    first, second = server.json(f"{path}/replay")["seats"]
    assert first["steps"] == second["steps"] and len(first["steps"]) == len(run["moves"])
    assert server.json(f"{path}/review?seat=0")["summary"].startswith("Cleared the board")
    assert server.json(f"{path}/odds?seat=1&step=2")["risks"][SAFE[0]] is None
    assert b"coop; known board; players who shared the board: 2" in server.get(f"{path}.evf?seat=1")[2]
    assert minerace("verify", f"{server.url}/g/{game_id}").returncode == 0

    refusals = [
        await ben.ask("send_challenge", game=game_id, seat=1),
        await ben.ask("create", mode="race", challenge={"game": game_id, "seat": 1}),
    ]
    assert all(it["code"] == "bad_request" and "shared boards" in it["message"] for it in refusals)
    assert b"Can you beat" not in server.get(f"/c/{game_id}?seat=1")[2]
    player = f"/api/players/{ben.me['player']}"
    (row,) = server.json(f"{player}/games")["games"]
    assert (row["mode"], row["status"], row["teams"], row["counted"]) == ("coop", "won", 1, False)
    stats = server.json(f"{player}/stats")
    assert stats["boards"] == stats["known"] == server.json(f"{player}/versus")["rivals"] == []
