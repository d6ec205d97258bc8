"""Tournaments on a real server, as a bare client sees them."""

import asyncio
import csv
import io

from tests.support.processes import minerace
from tests.support.tournaments import bracket, finished, gather_entrants, in_game, win


async def test_three_players_are_carried_through_a_best_of_three(server, peers):
    organiser, watcher = await peers(server, name="Org"), await peers(server)
    ada, bob, cy = players = [await peers(server, name=name) for name in ("Ada", "=1+1", "Cy")]
    created = await gather_entrants(organiser, players, best_of=3, title="Friday <b>")
    cup = created["tournament"]
    assert "invite" not in await watcher.ok("follow_tournament", tournament=cup)

    await win(server, cy, 1)
    await in_game(bob, 1, 2)
    await ada.ok("watch", room=bob.room["id"])
    assert (ada.room["tournament"], ada.room["spectators"], ada.view["you"]) == (cup, "fair", None)
    assert [seat["score"] for seat in ada.view["seats"]] == [0, 1]
    await win(server, bob, 1, 2)
    await win(server, cy, 1, 3)
    for game in (1, 2):
        await win(server, cy, 2, game)

    views = await asyncio.gather(*map(finished, [organiser, watcher, *players]))
    stored = server.json(f"/api/tournaments/{cup}")
    assert all(view == stored for view in views)
    a, b, c = (player.me["player"] for player in players)
    assert (stored["winner"], stored["ended"], stored["rounds"]) == (c, "won", 2)
    assert stored["byes"] == [{"round": 1, "position": 0, "player": a}]
    assert [(it["players"], it["scores"], it["winner"], it["decided"]) for it in stored["matches"]] == [
        ([b, c], [1, 2], c, "played"),
        ([a, c], [0, 2], c, "played"),
    ]
    assert stored["expires_at"] - stored["finished_at"] == 365 * 86_400_000
    assert ada.room["match"] | {"winner": 1, "decided": "played", "next_at": None} == ada.room["match"]

    games = [server.json(f"/api/games/{game}") for match in stored["matches"] for game in match["games"]]
    assert len({game["seed"] for game in games}) == 5
    assert all(game["no_guess"] and game["tournament"] == cup for game in games)
    assert server.json(f"/api/games/{games[0]['id']}/review?seat=1")["moves"]
    assert minerace("verify", f"{server.url}/g/{games[0]['id']}").returncode == 0

    def table(query=""):
        return list(csv.reader(io.StringIO(server.get(f"/api/tournaments/{cup}.csv{query}")[2].decode())))

    assert [row[:4] for row in table()] == [
        ["rank", "player", "name", "score"],
        ["1", c, "Cy", "2"],
        ["2", a, "Ada", "0"],
        ["3", b, "'=1+1", "0"],
    ]
    assert table("?table=matches")[1][:11] == ["1", "1", b, "'=1+1", "1", c, "Cy", "2", c, "Cy", "played"]
    for path in (f"/t/{cup}", f"/api/tournaments/{created['invite']}", f"/api/tournaments/{cup}.csv"):
        status, _, body = server.get(path)
        assert status == 200 and created["invite"].encode() not in body
    assert b"Won by Cy." in (page := server.get(f"/t/{cup}")[2]) and b"Friday &lt;b&gt;" in page
    assert bracket(bob)["standings"][2]["status"] == "out"
