"""What a chat program is told of a link, and what the server calls itself."""

from html.parser import HTMLParser

from tests.support.daily import midday_options
from tests.support.processes import Server
from tests.support.races import MINES, race

NAME = '"><b>Ada & Co'


def preview(server, path):
    found = {}

    class Tags(HTMLParser):
        def handle_starttag(self, tag, attrs):
            assert tag != "b"
            if (name := dict(attrs).get("property", "")).startswith("og:"):
                found[name.removeprefix("og:")] = dict(attrs)["content"]

    status, _, body = server.get(path)
    assert status == 200
    Tags().feed(body.decode())
    return found


async def test_invites_challenges_and_replays_have_a_title_and_a_description(server, peers):
    ada = await peers(server, name=NAME)
    room = await race(ada)
    assert preview(server, f"/r/{room['invite'].lower()}/") == {
        "type": "website",
        "site_name": "Minerace",
        "title": f"{NAME} invites you to a race",
        "description": "Minesweeper on identical boards: 6×6, 9 mines. Nothing to sign up for.",
    }
    assert preview(server, f"/r/{room['room']}")["title"] == f"Watch {NAME} play"
    assert room["invite"].encode() not in server.get(f"/screen/{room['room']}")[2]
    await ada.ok("configure", listed=False)
    assert preview(server, f"/r/{room['room']}") == {}

    await ada.clear_board(MINES)
    game = await ada.until(lambda: ada.room["game"])
    code = (await ada.ok("send_challenge", game=game))["code"]
    await ada.ok("rename", name="Grace")
    assert preview(server, f"/g/{game}")["title"] == "A replay of Grace's game"
    assert preview(server, f"/c/{code}") == preview(server, f"/c/{game}?seat=0")
    assert preview(server, f"/c/{code}")["title"] == "Can you beat Grace?"
    assert "6×6, 9 mines: cleared in " in preview(server, f"/c/{code}")["description"]
    assert preview(server, "/g/nonsense") == preview(server, "/r/%00") == {}


async def test_the_daily_board_has_a_preview_and_its_sealed_games_have_none(tmp_path, peers):
    with Server(tmp_path, *midday_options()) as server:
        ada = await peers(server)
        await ada.ok("create", mode="daily")
        await ada.phase("playing")
        await ada.ok("leave")
        (game,) = [
            it["game"] for it in server.json("/api/daily")["entries"] if it["player"] == ada.me["player"]
        ]
        assert preview(server, "/daily")["title"] == "Today's Minesweeper board"
        assert preview(server, f"/g/{game}") == preview(server, f"/c/{game}") == {}
        assert preview(server, f"/r/{ada.room['id']}") == {}
        assert (await ada.ask("send_challenge", game=game))["reason"] == "sealed"
    assert "Traceback" not in server.log()


async def test_a_private_server_has_its_name_and_no_previews(tmp_path, peers):
    with Server(tmp_path, "--name", NAME, "--password", "sesame") as server:
        room = await race(await peers(server, password="sesame"))
        assert preview(server, f"/r/{room['invite']}") == {}
        assert server.get("/")[2].count(b"&quot;&gt;&lt;b&gt;Ada &amp; Co<") == 2
        assert server.json("/api/info", {"Authorization": "Bearer sesame"})["name"] == NAME
