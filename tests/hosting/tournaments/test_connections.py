"""Who is carried, what is refused, and a full bracket behind one address."""

import asyncio
import itertools

from tests.support.processes import Server
from tests.support.races import race
from tests.support.tournaments import QUICK, bracket, finished, gather_entrants, in_game


async def test_the_latest_tab_is_carried_from_wherever_it_is_and_fetched_back(server, peers):
    ada, bob = await peers(server), await peers(server)
    cup = (await gather_entrants(bob, [ada, bob], start=False, no_show_ms=8000))["tournament"]
    second_tab, screen = [await peers(server, token=ada.me["token"]) for _ in range(2)]
    await second_tab.ok("enter_tournament", tournament=cup.lower())
    assert "invite" in await screen.ok("follow_tournament", tournament=f"{server.url}/t/{cup}")
    elsewhere = await race(second_tab)
    await bob.ok("queue", board="classic")

    await (await peers(server, token=bob.me["token"])).ok("start_tournament", tournament=cup)
    await in_game(second_tab, 1)
    assert (ada.view, screen.view) == (None, None)
    await second_tab.ok("watch", room=elsewhere["room"])
    await in_game(second_tab, 1)
    await second_tab.drop()
    await in_game(ada, 1)
    third_tab = await peers(server, token=ada.me["token"])
    await third_tab.ok("enter_tournament", tournament=cup)
    assert await ada.closed() == 4000

    await third_tab.ok("withdraw", tournament=cup)
    (match,) = (await finished(screen))["matches"]
    assert (match["winner"], match["decided"]) == (bob.me["player"], "withdrawal")
    await bob.until(lambda: bob.room["match"]["decided"] == "withdrawal")


async def test_a_request_in_hand_is_answered_when_its_connection_is_carried(server, peers):
    ada, bob = await peers(server), await peers(server)
    cup = (await gather_entrants(bob, [ada, bob], start=False, countdown_ms=60_000))["tournament"]
    await race(ada)
    await bob.send("start_tournament", tournament=cup)
    codes, numbers = set(), itertools.count(1)
    while not ada.room["tournament"]:
        ids = [await ada.send("flag", cell=35, on=True, n=next(numbers), round=1) for _ in range(50)]
        codes |= {(await ada.reply_to(it)).get("code", "ok") for it in ids}
    assert codes <= {"ok", "wrong_phase"}
    await bob.ok("cancel_tournament", tournament=cup)
    await ada.message("left", room=ada.room["id"], reason="closed")


async def test_nothing_meant_for_the_room_before_is_done_in_the_match(server, peers):
    ada, bob = await peers(server), await peers(server)
    cup = (await gather_entrants(bob, [ada, bob], start=False))["tournament"]
    before = (await race(ada))["room"]
    ada.socket.transport.pause_reading()  # As on a slow link.
    await bob.ok("start_tournament", tournament=cup)
    await in_game(bob, 1)
    late = [await ada.send("flag", cell=35, on=True, n=7, round=1), await ada.send("leave")]
    ada.socket.transport.resume_reading()
    assert [(await ada.reply_to(it)).get("code") for it in late] == ["wrong_phase"] * 2

    await in_game(ada, 1)
    flag = {"cell": ada.seat()["cells"].index(9), "on": True, "n": 1, "round": 1}
    assert await ada.code("flag", **flag, room=before) == "wrong_phase"
    await ada.ok("flag", **flag, room=ada.room["id"].lower())
    assert ada.seat()["cells"].count(10) == 1


async def test_a_match_that_nobody_attends_is_decided_by_itself(server, peers):
    organiser, ada, bob = [await peers(server) for _ in range(3)]
    cup = (await gather_entrants(organiser, [ada, bob], start=False, no_show_ms=1000))["tournament"]
    await ada.ok("unfollow_tournament")
    await bob.drop()
    started = await organiser.ok("start_tournament", tournament=cup)
    assert bracket(organiser, at=started)["phase"] == "playing"
    assert [it["decided"] for it in (await finished(organiser))["matches"]] == ["both_absent"]
    assert (ada.view, bracket(ada)["phase"]) == (None, "waiting")


async def test_codes_of_rooms_and_tournaments_are_not_taken_for_each_other(server, peers):
    ada, bob = await peers(server), await peers(server)
    room = await race(ada)
    cup = await gather_entrants(ada, [], start=False)
    for code in (room["room"], room["invite"], "", "ZZZZZZ", "Z" * 12):
        for t in ("enter_tournament", "follow_tournament", "withdraw"):
            assert await ada.code(t, tournament=code) == "unknown_room"
        assert server.get(f"/api/tournaments/{code}")[0] == 404
    for t, code in (("join", cup["invite"]), ("watch", cup["tournament"])):
        assert (await ada.ask(t, room=code))["reason"] == "tournament"
    assert (await bob.ask("enter_tournament", tournament=cup["tournament"]))["reason"] == "no_invite"
    assert (await bob.ask("cancel_tournament", tournament=cup["invite"]))["reason"] == "organiser"
    assert await ada.code("create_tournament", **QUICK | {"board": "5x5/16"}) == "no_board"
    await bob.ok("enter_tournament", tournament=cup["invite"])
    await bob.ok("rename", name="Roberta")
    await ada.until(lambda: [row["name"] for row in bracket(ada)["standings"]] == ["Roberta"])
    assert (ada.room["id"], bob.view) == (room["room"], None)
    assert b"You are invited" in server.get(f"/t/{cup['invite']}")[2]


async def test_256_behind_one_address_finish_within_the_default_limits(tmp_path, peers):
    async def give_up_to_a_better_seed(peer, round):
        if 9 - (seeds[peer.me["player"]] - 1).bit_length() == round:
            await in_game(peer, round)
            await peer.ok("leave")

    with Server(tmp_path, limits=True) as server:
        players = [await peers(server) for _ in range(256)]
        created = await gather_entrants(players[0], [], start=False)
        await asyncio.gather(*(it.ok("enter_tournament", tournament=created["invite"]) for it in players))
        assert (
            await (await peers(server)).code("enter_tournament", tournament=created["invite"]) == "room_full"
        )
        await players[0].ok("start_tournament", tournament=created["tournament"])
        seeds = {row["player"]: row["seed"] for row in bracket(players[0])["standings"]}
        for round in range(1, 9):
            await asyncio.gather(*(give_up_to_a_better_seed(it, round) for it in players))
        view = await finished(players[0])
    assert [it["decided"] for it in view["matches"]] == ["played"] * 255
    assert [row["seed"] for row in view["standings"]] == list(range(1, 257))
    deltas = [it for it in players[0].messages if it["t"] == "tournament_delta"]
    assert sum(len(it["matches"]) + len(it["standings"]) for it in deltas) < 8 * 256


async def test_tournaments_and_their_unattended_rooms_count_towards_an_address(tmp_path, peers):
    with Server(tmp_path, "--max-memory-mb-per-address", "1", limits=True) as server:
        organiser, *absent = [await peers(server) for _ in range(97)]
        cup = await gather_entrants(organiser, [], start=False)
        await asyncio.gather(*(it.ok("enter_tournament", tournament=cup["invite"]) for it in absent))
        await asyncio.gather(*(it.drop() for it in absent))
        await organiser.ok("start_tournament", tournament=cup["tournament"])
        await organiser.until(lambda: sum(bool(it["room"]) for it in bracket(organiser)["matches"]) >= 32)
        assert await organiser.code("create_tournament", **QUICK) == "rate_limited"
        assert server.metrics()["minerace_rooms"] == 1 + 32, (
            "of 48, opened in sixteens until it was overdrawn"
        )
