"""A tournament across real nodes that are killed, and under the operator's commands."""

import asyncio
import json

from tests.support.processes import Server, minerace, wait_for
from tests.support.tournaments import QUICK, bracket, finished, gather_entrants, in_game, win


async def run(server, *arguments):
    result = await asyncio.to_thread(minerace, *arguments, *server.store_options)
    assert result.returncode == 0 and "damaged" not in result.stderr, result.stderr
    return result.stdout


async def test_it_goes_on_across_nodes_when_its_owner_is_killed(tmp_path, redis, peers):
    with Server(tmp_path / "a", redis=redis.url) as first, Server(tmp_path / "b", redis=redis.url) as second:
        ada, bob = await peers(first), await peers(first)
        cy, di = await peers(second), await peers(second)
        cup = (await gather_entrants(ada, [ada, bob, cy, di], best_of=3))["tournament"]
        await win(first, di, 1)
        await win(first, bob, 1)
        await win(first, bob, 1, 2)
        await in_game(ada, 1, 2)

        first.kill()
        assert second.json(f"/api/tournaments/{cup}")["phase"] == "playing"
        ada, bob = [await peers(second, token=it.me["token"]) for it in (ada, bob)]
        for returning in (ada, bob):
            await returning.ok("enter_tournament", tournament=cup)
        await win(second, di, 1, 2)
        await win(second, di, 2)
        await in_game(bob, 2, 2)
        await bob.ok("withdraw", tournament=cup)

        view = await finished(cy)
        assert view == await finished(ada) == second.json(f"/api/tournaments/{cup}")
        assert [(len(it["games"]), it["winner"], it["decided"]) for it in view["matches"]] == [
            (2, di.me["player"], "played"),
            (2, bob.me["player"], "played"),
            (2, di.me["player"], "withdrawal"),
        ]
    assert "Traceback" not in first.log() + second.log()


async def test_the_operator_moves_it_to_another_store_and_moderates_it(tmp_path, redis, peers):
    with Server(tmp_path / "old") as old:
        names = ("Ada", "Bob", "Cy", "Zebedee")
        players = [await peers(old, name=name) for name in names]
        spare = await players[1].ok("create_tournament", **QUICK)
        created = await gather_entrants(players[0], players, best_of=3, title="Spring")
        cup, ids = created["tournament"], [it.me["player"] for it in players]
        await win(old, players[2], 1)
        await in_game(players[2], 1, 2)
        planner = await peers(old)
        due_at = (await planner.ok("ping"))["now"] + 5000
        scheduled = await planner.ok("create_tournament", **QUICK, starts_at=due_at)
    await run(old, "admin", "delete", "--yes", "Zebedee")
    await run(old, "export", backup := tmp_path / "backup.gz")
    await run(new := Server(tmp_path / "new", redis=redis.url), "import", backup)

    with new:
        ada = await peers(new, token=players[0].me["token"])
        await ada.ok("enter_tournament", tournament=created["invite"])
        await ada.until(lambda: bracket(ada)["matches"][0]["decided"] == "withdrawal")
        assert bracket(ada)["matches"][0]["players"] == [ids[0], "deleted-1"]
        listed, rooms, *_ = await asyncio.gather(
            run(new, "admin", "tournaments", "--json"),
            run(new, "admin", "rooms"),
            run(new, "admin", "rename", "Bob", "Robert"),
            run(new, "admin", "close", bracket(ada)["matches"][1]["room"]),
        )
        assert {
            "id": cup,
            "phase": "playing",
            "entrants": 4,
            "organiser": ids[0],
            "title": "Spring",
        } in json.loads(listed)
        assert cup not in rooms
        await ada.until(lambda: ada.view and ada.room["match"]["round"] == 2)
        assert [bracket(ada)["matches"][1][name] for name in ("winner", "decided")] == [ids[2], "closed"]
        assert [row["name"] for row in bracket(ada)["standings"]] == ["Ada", "Cy", "Robert", "Deleted player"]
        wait_for(
            lambda: new.json(f"/api/tournaments/{scheduled['tournament']}")["ended"] == "too_few", "its start"
        )

        closed, _ = await asyncio.gather(
            run(new, "admin", "close", f"{new.url}/t/{created['invite']}"), run(new, "admin", "ban", ids[1])
        )
        assert closed == f"Closed tournament {cup}.\n"
        await ada.message("tournament_left", id=cup, reason="closed")
        await ada.message("left", room=ada.room["id"], reason="closed")
        assert [new.get(f"/api/tournaments/{code}")[0] for code in (cup, created["invite"])] == [404, 404]
        assert new.json(f"/api/tournaments/{spare['tournament']}")["ended"] == "cancelled"
    assert "Traceback" not in old.log() + new.log()
