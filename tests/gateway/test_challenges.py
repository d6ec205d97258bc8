"""A challenge as an exchange: sent by one player, taken once by others, and answered."""

import json
import shutil

import pytest

from minerace.store.contract import FORMAT
from minerace.store.lifetimes import DAY_MS, Lifetimes
from minerace.store.operator.moderator import Moderator
from minerace_client import Address, connect
from tests.support.paths import FIXTURES
from tests.support.processes import Server
from tests.support.races import LAYOUT, MINES, SAFE, race

MINE = max(MINES)


async def finish(peer, *cells):
    for cell in cells:
        assert await peer.move("reveal", cell) == "ok"
    return await peer.until(lambda: peer.room["game"])


async def send(peer, *cells, **fields):
    """Play these cells in a new race, and send that run. Returns the game and the code."""
    await race(peer)
    game = await finish(peer, *cells)
    return game, (await peer.ok("send_challenge", game=game, seat=0, **fields))["code"]


async def enter(peer, code):
    return await peer.ok("create", mode="race", challenge={"code": code}, countdown_ms=0)


async def take(peer, code):
    created = await enter(peer, code)
    await peer.ok("start")
    await peer.phase("playing")
    return created


def attempts(server, code):
    return [
        (it["name"], it["status"], it["outcome"]) for it in server.json(f"/api/challenges/{code}")["attempts"]
    ]


async def codes(peer):
    return [it["code"] for it in (await peer.ok("list_challenges"))["challenges"]]


async def test_the_first_attempt_counts_on_any_node_and_the_sender_can_be_answered(
    tmp_path, store_url, peers
):
    with Server(tmp_path, redis=store_url) as first:
        second = Server(tmp_path, redis=store_url).start() if store_url else first
        try:
            ada, ben = await peers(first, name="Ada"), await peers(second, name="Ben")
            game, code = await send(ada, *SAFE[:2], MINE)
            assert (await ada.ok("send_challenge", game=game.lower()))["code"] == code
            spare = await peers(first, token=ben.me["token"])
            await enter(spare, code)
            assert attempts(first, code) == []

            room = (await take(ben, code.lower()))["room"]
            assert attempts(first, code) == [("Ben", "playing", None)]
            assert (await spare.ask("start"))["reason"] == "under_way"
            assert (await enter(spare, code))["room"] == room
            attempt = await finish(spare, SAFE[0], MINE)
            assert spare.room["challenge"] == {"code": code, "game": game, "seat": 0}
            assert (spare.seat(1)["stopped"], spare.seat(1)["rank"]) == ("mine", 1)
            assert spare.seat(1)["progress"] == first.json(f"/api/challenges/{code}")["progress"]

            await spare.ok("start")
            await spare.until(lambda: spare.room["round"] == 2 and spare.room["phase"] == "playing")
            await finish(spare, *SAFE)
            await take(spare, code)
            await finish(spare, *SAFE)
            assert spare.seat()["unranked"] == "known"
            assert attempts(second, code) == [("Ben", "lost", "lost")]
            (listed,) = (await ada.ok("list_challenges"))["challenges"]
            assert (listed["yours"], listed["attempts"][0]["game"]) == (True, attempt)

            assert await spare.code("send_challenge", game=attempt, answers=code) == "bad_request"
            own, answer = await send(spare, *SAFE, answers=code)
            assert await codes(ada) == [answer, code]
            assert await spare.code("send_challenge", game=own, answers=code) == "not_allowed"
            found = await ada.ok("find_rooms", rooms=[ada.room["id"], room, "nonsense"])
            assert [(it["id"], it["phase"]) for it in found["rooms"]] == [(ada.room["id"], "finished")]
        finally:
            if second is not first:
                second.stop()


async def test_nothing_names_a_game_or_shows_a_board_to_someone_who_has_yet_to_play(server, peers):
    ada, ben, cy = [await peers(server, name=name) for name in ("Ada", "Ben", "Cy")]
    game, code = await send(ada, *SAFE[:3], MINE)
    room = await take(ben, code)
    assert (await cy.ask("watch", room=room["invite"]))["reason"] == "no_watching"
    assert (await cy.ask("join", room=room["invite"]))["reason"] == "locked"
    other_game = await finish(ben, *SAFE)
    assert await ben.code("configure", spectators="live") == "not_allowed"
    assert await ben.code("add_bot", level=1) == "room_full"
    assert await cy.code("create", mode="race", challenge={"code": code}, listed=True) == "bad_request"
    assert attempts(server, code) == [("Ben", "won", "won")]

    await cy.ok("open_challenge", code=code)
    own = await take(cy, code)
    await cy.ok("find_rooms", rooms=[own["room"], room["room"]])
    assert await codes(cy) == [code]
    await cy.until(lambda: cy.seat(1)["status"] == "lost")
    assert (cy.seat(1)["cells"], cy.room["listed"]) == (None, False)
    pages = [f"/api/challenges/{code}", f"/c/{code}", f"/r/{own['room']}", "/api/rooms"]
    seen = repr([cy.messages, *(server.get(path)[2] for path in pages)])
    assert game not in seen and other_game not in seen
    assert b"og:title" not in server.get(f"/r/{room['room']}")[2]

    await cy.ok("leave")
    after = (await cy.ok("open_challenge", code=code))["challenge"]
    assert (after["game"], after["attempt"]["outcome"], after["attempts"][1]["game"]) == (
        game,
        "lost",
        other_game,
    )


async def test_only_a_run_of_your_own_that_opened_something_can_be_sent(server, peers):
    ada, ben = await peers(server), await peers(server)
    game, code = await send(ada, *SAFE)
    assert await ben.code("send_challenge", game=game) == "not_allowed"
    assert await ada.code("send_challenge", game=game, seat=1) == "bad_request"
    assert await ada.code("send_challenge", game="nonsense") == "unknown_room"
    assert await ben.code("send_challenge", game=game, answers=code) == "not_allowed"
    assert await ben.code("create", mode="race", challenge={"code": code, "game": game}) == "bad_request"
    await ben.ok("create", mode="solo", layout=LAYOUT)
    assert await ben.code("send_challenge", game=await finish(ben, MINE)) == "bad_request"
    await take(ada, code)
    assert attempts(server, code) == []


async def test_a_solo_loss_that_began_with_a_flag_ends_on_its_mine(server, peers):
    ada, ben = await peers(server), await peers(server)
    await ada.ok("create", mode="solo", layout=LAYOUT)
    await ada.move("flag", min(MINES), on=True)
    code = (await ada.ok("send_challenge", game=await finish(ada, 0, SAFE[0], MINE)))["code"]
    await take(ben, code)
    await finish(ben, *SAFE[:2], MINE)
    assert [(it["stopped"], it["rank"]) for it in ben.view["seats"]] == [("mine", 1), ("mine", 2)]


async def test_a_rename_a_ban_a_closed_room_and_a_deletion_reach_a_challenge(server, peers):
    ada, ben = await peers(server, name="Ada"), await peers(server, name="Ben")
    _, code = await send(ada, *SAFE)
    room = (await take(ben, code))["room"]
    await ada.ok("rename", name="Grace")
    await ben.ok("rename", name="Bo")
    path = f"/api/challenges/{code}"
    assert (server.json(path)["name"], attempts(server, code)) == ("Grace", [("Bo", "playing", None)])
    async with server.store() as store:
        moderator = Moderator(store, Lifetimes())
        await moderator.close(room)
        await ben.message("left")
        assert (await ben.ok("open_challenge", code=code))["challenge"]["attempt"]["outcome"] == "lost"
        sender, taker = [await moderator.archive.players.identify(it.me["token"]) for it in (ada, ben)]
        await moderator.ban(sender, True)
        assert (server.get(path)[0], await codes(ben)) == (404, [])
        await moderator.ban(sender, False)
        await moderator.ban(taker, True)
        assert attempts(server, code) == []
        await moderator.delete(taker)
        assert (await moderator.archive.challenges.find(code)).attempts == []
        await moderator.delete(sender)
        assert await store.documents.exist([f"challenge:{code}", f"mailbox:{sender.id}"]) == [False, False]


async def test_wrong_codes_are_counted_by_every_way_of_trying_one(tmp_path, peers):
    with Server(tmp_path, "--max-wrong-codes-per-minute", "4", limits=True) as server:
        ada = await peers(server)
        _, code = await send(ada, *SAFE)
        statuses = [server.get(path)[0] for path in ("/api/challenges/2", "/c/2222222222", "/r/222222")]
        assert statuses == [404, 200, 200]
        assert await ada.code("create", mode="race", challenge={"code": "2"}) == "unknown_room"
        assert await ada.code("open_challenge", code=code) == "rate_limited"
        assert server.get(f"/api/challenges/{code}")[0] == 429
        for page in (f"/c/{code}", f"/r/{ada.view['you']['invite']}"):
            status, _, body = server.get(page)
            assert (status, b"og:title" in body) == (200, False)


async def test_the_python_client_takes_a_challenge_by_its_link(server, peers):
    game, code = await send(await peers(server, name="Ada"), SAFE[0], MINE)
    async with connect(server.url, name="Ben") as ben:
        address = Address.parse(f"<{ben.address.challenge_link(code)}>")
        assert (address.url, address.challenge, address.game) == (server.url, code, None)
        assert Address.parse(f"{server.url}/c/{game}").game == game
        await ben.take_challenge(address.challenge, countdown_ms=0)
        await ben.start()
        await ben.until(lambda view: view.room.phase == "playing")
        await ben.reveal(SAFE[0])
        await ben.reveal(MINE)
        own = (await ben.until(lambda view: view.room.game)).room.game
        assert (await ben.open_challenge(code))["attempt"]["game"] == own
        assert own not in json.dumps(await ben.api.challenge(code))
        sent = await ben.send_challenge(own)
        assert {it["code"] for it in await ben.challenges()} == {code, sent}


async def test_sending_moves_an_older_store_on_and_keeps_the_replay_but_looking_does_not(tmp_path, peers):
    (tmp_path / "data").mkdir()
    shutil.copy(FIXTURES / "format-1" / "minerace.db", tmp_path / "data")
    with Server(tmp_path) as server:
        ada = await peers(server)
        room = await race(ada)
        game = await finish(ada, SAFE[0], MINE)
        assert await codes(ada) == []
        assert len((await ada.ok("find_rooms", rooms=[room["room"]]))["rooms"]) == 1
        assert await ada.code("open_challenge", code="2222222222") == "unknown_room"
        for path in ("/", "/daily", "/api/daily", "/api/leaderboards", f"/r/{room['invite']}", f"/g/{game}"):
            assert server.get(path)[0] == 200
        async with server.store() as store:
            assert await store.backend.format() == 1
            await store.documents.keep(f"game:{game}", DAY_MS)
            code = (await ada.ok("send_challenge", game=game))["code"]
            assert await store.backend.format() == FORMAT
            (replay,) = [it async for it in store.documents.scan("game:") if it.key.endswith(game)]
        challenge = server.json(f"/api/challenges/{code}")
        assert replay.ttl_ms == pytest.approx(challenge["expires_at"] - challenge["sent_at"], abs=60_000)
