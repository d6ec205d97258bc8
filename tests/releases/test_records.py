"""Players' records begin with the games that format 1 holds."""

import json
import shutil

from minerace.store.archive import Archive
from minerace.store.earlier_games import count_earlier_games
from minerace.store.lifetimes import Lifetimes
from minerace.store.upgrade import QUIET_MS, Upgrade
from tests.gateway.api.test_records import ask, beat, begin_solo, counts
from tests.support.paths import FIXTURES
from tests.support.processes import Server, minerace
from tests.support.races import LAYOUT, MINES

FOLDER = FIXTURES / "format-1"


async def test_each_player_starts_from_their_games_and_a_second_import_adds_none(tmp_path):
    answers = json.loads((FOLDER / "expected.json").read_text())["api"]
    profiles = {path: answer for path, answer in answers.items() if path.startswith("/api/players/")}
    assert any(profile["games"] for profile in profiles.values())
    (tmp_path / "data").mkdir()
    shutil.copy(FOLDER / "minerace.db", tmp_path / "data")
    server = Server(tmp_path)
    for again in (False, True):
        if again:
            minerace("import", FOLDER / "export.gz", "--overwrite", *server.store_options, check=True)
        with server:
            for path, profile in profiles.items():
                games = server.json(f"{path}/games")["games"]
                assert len(games) == len(profile["games"])
                for listed, held in zip(games, profile["games"], strict=True):
                    assert {name: listed[name] for name in held} == held
                    assert listed["clicks"] is not None


async def test_games_of_both_releases_are_counted_once_the_older_has_gone(start, redis, peers):
    old, new = start("old", redis=redis.url), start("new", redis=redis.url)
    ada, ben = await peers(old), await peers(new)
    await beat(ada, ben)
    expired = ada.room["game"]
    await beat(ada, ben)
    await beat(ben, ada)
    await begin_solo(ada, layout=LAYOUT)
    await ada.move("reveal", min(MINES))
    await ada.move("undo")
    await ada.clear_board(MINES)
    await ada.until(lambda: ada.room["game"])
    status, _, body = new.get(f"/api/players/{ada.me['player']}/stats")
    assert (status, b"upgrade is not complete" in body) == (503, True)

    old.stop()
    async with new.store() as store:
        archive = Archive(store, Lifetimes())
        await archive.games.delete(expired)
        later = await store.backend.now_ms() + QUIET_MS
        assert await Upgrade(store, [lambda: count_earlier_games(archive)]).run(later)
    ada = await peers(new, token=ada.me["token"])
    await beat(ada, ben)
    assert ask(new, ada, f"versus/{ben.me['player']}") == {"wins": 3, "losses": 1, "draws": 0}
    assert counts(new, ada) == {("known", "6x6/9"): (4, 2), ("boards", "6x6/9"): (1, 1)}
    assert [it["counted"] for it in ask(new, ada, "games")["games"]] == [True, False, True, True, True, True]


async def test_only_a_request_that_may_move_the_store_does(tmp_path):
    server = Server(tmp_path)
    minerace("import", FOLDER / "export.gz", *server.store_options, check=True)
    answers = json.loads((FOLDER / "expected.json").read_text())["api"]
    player = next(path for path in answers if path.startswith("/api/players/"))
    with server:
        paths = [player, f"{player}/versus?upgrade=0", f"{player}/versus", f"{player}/versus?upgrade=0"]
        assert [server.get(path)[0] for path in paths] == [200, 503, 200, 200]
