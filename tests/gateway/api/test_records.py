"""Statistics, history and head-to-head records, from real games on a real server."""

import csv
import io
import json
from contextlib import ExitStack

import pytest

from minerace_client import Api, Refused
from tests.support.daily import midday_options
from tests.support.processes import Server, minerace, wait_for
from tests.support.races import LAYOUT, MINES, race, secret_mines


def ask(server, peer, path):
    return server.json(f"/api/players/{peer.me['player']}/{path}")


def counts(server, peer):
    stats = ask(server, peer, "stats")
    lists = ("boards", "assisted", "known", "instant")
    return {(name, it["board"]): (it["played"], it["won"]) for name in lists for it in stats[name]}


def sheet(server, peer):
    status, headers, body = server.get(f"/api/players/{peer.me['player']}/games.csv")
    assert (status, headers.get_content_type(), body[-2:]) == (200, "text/csv", b"\r\n")
    return list(csv.DictReader(io.StringIO(body.decode(), newline="")))


async def beat(winner, loser):
    winner.n = loser.n = 0
    await race(winner, loser)
    await loser.move("reveal", min(MINES))
    await winner.clear_board(MINES)
    await winner.until(lambda: winner.room["game"])


async def begin_solo(peer, **settings):
    peer.n = 0
    await peer.ok("create", mode="solo", **settings or {"board": "classic"})
    await peer.move("reveal", 0)


async def test_a_replaced_board_and_a_left_one_are_played_but_an_untouched_one_is_not(server, peers):
    ada = await peers(server)
    await begin_solo(ada)
    await ada.ok("start")
    assert counts(server, ada) == {("boards", "classic"): (1, 0)}
    await ada.ok("start")
    await ada.move("reveal", 0)
    await ada.ok("leave")
    assert counts(server, ada) == {("boards", "classic"): (2, 0)}
    assert [(it["status"], it["game"]) for it in ask(server, ada, "games")["games"]] == [
        ("abandoned", None)
    ] * 2


async def test_a_room_that_expires_unfinished_counts_and_history_outlives_replays(tmp_path, peers):
    with Server(tmp_path, "--keep-solo-room-days", "0.00002", "--keep-replay-days", "0.00001") as server:
        ada = await peers(server)
        await begin_solo(ada, layout=LAYOUT)
        await ada.clear_board(MINES)
        await ada.until(lambda: ada.room["game"])
        await begin_solo(ada)
        await ada.drop()
        wait_for(lambda: len(counts(server, ada)) == 2, "the room to expire")
        assert counts(server, ada) == {("boards", "classic"): (1, 0), ("known", "6x6/9"): (1, 1)}
        games = ask(server, ada, "games")["games"]
        assert [(it["status"], it["replay"]) for it in games] == [("abandoned", False), ("won", False)]


async def test_pages_follow_each_other_while_new_games_arrive(server, peers):
    ada, ben = await peers(server), await peers(server)
    games = []
    for _ in range(5):
        await beat(ada, ben)
        games.insert(0, ada.room["game"])
    api, listed = Api(server.url), []
    first = await api.games(ada.me["player"], limit=2)
    await beat(ben, ada)
    page = first
    while page:
        listed += [it["game"] for it in page["games"]]
        page = page["next"] and await api.games(ada.me["player"], before=page["next"], limit=2)
    assert listed == games
    assert [it["game"] async for it in api.history(ada.me["player"])][1:] == games
    assert (await api.games_csv(ada.me["player"])).count("\r\n") == 7
    assert await api.versus(ada.me["player"], ben.me["player"]) == {"wins": 5, "losses": 1, "draws": 0}
    assert [it["player"] for it in await api.rivals(ada.me["player"])] == [ben.me["player"]]
    (known,) = (await api.stats(ada.me["player"]))["known"]
    assert (known["streak"], known["best_streak"], known["recent"]["wins"]) == (0, 5, 5)


@pytest.mark.parametrize("cursor", ["nonsense", "-1", "0", "1", "1.5", "9" * 40])
async def test_a_wrong_cursor_is_refused(server, peers, cursor):
    with pytest.raises(Refused, match="`before` is not a cursor") as refusal:
        await Api(server.url).games((await peers(server)).me["player"], before=cursor)
    assert refusal.value.code == "bad_request"


async def test_rename_ban_delete_and_a_backup_reach_the_record_on_every_node(tmp_path, store_url, peers):
    with ExitStack() as running:
        one = running.enter_context(Server(tmp_path, redis=store_url))
        two = running.enter_context(Server(tmp_path, redis=store_url)) if store_url else one
        ada, ben = await peers(one, name="=1+1"), await peers(two, name='Ben, "B"')
        await beat(ada, ben)
        await beat(ben, ada)
        await beat(ada, ben)
        rival = ben.me["player"]
        assert ask(two, ada, f"versus/{rival.lower()}") == {"wins": 2, "losses": 1, "draws": 0}
        assert ask(one, ben, f"versus/{ada.me['player']}") == {"wins": 1, "losses": 2, "draws": 0}
        assert {(it["name"], it["opponent"]) for it in sheet(two, ada)} == {("'=1+1", 'Ben, "B"')}

        minerace("export", tmp_path / "backup.gz", *one.store_options, check=True)
        copy = Server(tmp_path / "copy")
        minerace("import", tmp_path / "backup.gz", *copy.store_options, check=True)
        with copy:
            for path in ("stats", "games", "versus"):
                assert ask(copy, ada, path) == ask(one, ada, path)

        def seen():
            return [it["name"] for it in ask(one, ada, "versus")["rivals"]], sheet(one, ada)[0]["opponent"]

        await ben.ok("rename", name="@Ben")
        assert seen() == (["@Ben"], "'@Ben")
        for command in (["ban"], ["delete", "--yes"]):
            minerace("admin", *command, rival, *one.store_options, check=True)
            assert seen() == ([], "")
            paths = [f"{rival}/{it}" for it in ("stats", "games", "games.csv", "versus")]
            for path in (*paths, f"{ada.me['player']}/versus/{rival}"):
                assert json.loads(two.get(f"/api/players/{path}")[2])["error"] == "not_found"
        assert counts(one, ada) == {("known", "6x6/9"): (3, 2)}
        async with one.store() as store:
            kept = [it.key.encode() + it.value async for it in store.documents.scan("record:")]
        assert len(kept) == 1 and rival.encode() not in kept[0]


async def test_a_sealed_daily_game_shows_only_status_and_time(tmp_path, peers):
    with Server(tmp_path, *midday_options()) as server:
        ada = await peers(server)
        room = (await ada.ok("create", mode="daily"))["room"]
        await ada.phase("playing")
        await ada.clear_board(await secret_mines(server, room))
        await ada.until(lambda: ada.room["game"])
        (game,), (line,) = ask(server, ada, "games")["games"], sheet(server, ada)
        assert (game["status"], game["time_ms"], game["sealed"]) == ("won", ada.seat()["time_ms"], True)
        for name in ("progress", "bbbv", "solved_bbbv", "clicks", "bbbv_per_s", "efficiency", "ranked"):
            assert (game[name], line[name]) == (None, "")
        assert ask(server, ada, "stats")["daily"] == {"played": 1, "won": 1, "streak": 1, "best_streak": 1}
        assert counts(server, ada) == {}
    assert "Traceback" not in server.log()
