"""Connections, seats and secrecy, over real sockets."""

import asyncio
import json

import msgpack
import pytest

from minerace.rules.seeds import commitment
from tests.support.processes import wait_for
from tests.support.races import LAYOUT, MINES, SAFE, race, secret_mines

MINE = min(MINES)


@pytest.mark.parametrize("server_had_it", [False, True])
async def test_a_flag_resent_after_a_cut_link_is_set_once(server, peers, server_had_it):
    ada, watcher = await peers(server), await peers(server)
    room = (await race(ada))["room"]
    await watcher.ok("watch", room=room)
    if server_had_it:
        await ada.send("flag", cell=MINE, on=True, n=1)
        await watcher.until(lambda: watcher.seat(0)["cells"][MINE] == 10)
    await ada.drop()
    again = await peers(server, token=ada.me["token"])
    await again.ok("join", room=room)
    assert again.view["you"]["n"] == server_had_it
    await again.ok("flag", cell=MINE, on=True, n=1)
    await again.ok("end")
    await watcher.phase("finished")
    assert watcher.seat(0)["cells"] == again.seat()["cells"]
    moves = server.json(f"/api/games/{again.room['game']}")["seats"][0]["moves"]
    assert [move[1:] for move in moves] == [["reveal", 0], ["flag", MINE]]


async def test_a_second_connection_takes_the_seat_and_the_first_is_told_not_to_return(server, peers):
    first = await peers(server)
    room = (await race(first))["room"]
    second = await peers(server, token=first.me["token"])
    await second.ok("join", room=room)
    assert await first.closed() == 4000
    assert await second.move("reveal", SAFE[0]) == "ok"
    assert second.seat()["online"]


async def test_joining_again_on_the_same_connection_only_gives_a_snapshot(server, peers):
    ada = await peers(server)
    room = (await ada.ok("create", mode="solo", layout=LAYOUT))["room"]
    await ada.move("reveal", 0)
    await ada.ok("join", room=room)
    assert (ada.room["phase"], ada.view["you"]["n"]) == ("playing", 1)
    assert await ada.move("reveal", SAFE[0]) == "ok"


async def test_a_player_with_another_tab_open_is_away_once_the_race_tab_closes(server, peers):
    ada, ben = await peers(server), await peers(server)
    await race(ada, ben)
    await peers(server, token=ben.me["token"])
    await ben.drop()
    await ada.until(lambda: not ada.seat(1)["online"])
    assert ada.seat(1)["status"] == "playing"


async def test_entering_another_room_is_like_dropping_out_of_the_first(server, peers):
    ada, watcher = await peers(server), await peers(server)
    room = (await ada.ok("create", mode="solo", layout=LAYOUT))["room"]
    await watcher.ok("watch", room=room)
    await ada.move("reveal", 0)
    await race(ada)
    await watcher.phase("paused")
    assert (watcher.seat(0)["online"], watcher.seat(0)["cells"]) == (False, None)


async def test_a_seat_limits_its_player_on_a_watching_connection_too(server, peers):
    ada, ben = await peers(server), await peers(server)
    created = await race(ada, start=False)
    early_tab = await peers(server, token=ben.me["token"])
    await early_tab.ok("watch", room=created["room"])
    await ben.ok("join", room=created["invite"])
    await ada.ok("start")
    late_tab = await peers(server, token=ben.me["token"])
    await late_tab.ok("watch", room=created["room"])
    await ada.move("reveal", SAFE[0])
    await ben.move("reveal", SAFE[1])
    for tab in (early_tab, late_tab):
        await tab.until(lambda tab=tab: tab.room["phase"] == "playing" and tab.seat(1)["progress"])
        assert (tab.view["you"], tab.seat(0)["cells"], tab.seat(1)["cells"]) == (
            None,
            None,
            ben.seat()["cells"],
        )
        assert await tab.move("reveal", SAFE[2]) == "not_allowed"


async def test_in_a_fair_duel_a_frozen_racers_anonymous_tab_shows_nothing_new(server, peers):
    ada, ben, tab = await peers(server), await peers(server), await peers(server)
    room = (await race(ada, ben, spectators="fair", on_mine="freeze"))["room"]
    opening = ada.seat()["cells"]
    await ben.move("reveal", SAFE[0])
    await ada.move("reveal", MINE)
    await ben.move("reveal", SAFE[1])
    await tab.ok("watch", room=room)
    assert [seat["status"] for seat in tab.view["seats"]] == ["frozen", "playing"]
    assert [seat["cells"] for seat in tab.view["seats"]] == [opening, opening]


async def test_nothing_sent_during_a_race_holds_the_seed_the_layout_or_a_secret_of_anothers(server, peers):
    ada, ben, out, watcher = [await peers(server) for _ in range(4)]
    created = await race(ada, ben, out, board="classic", spectators="fair")
    room, opening = created["room"], ben.seat()["cells"]
    await watcher.ok("watch", room=room)
    mines = await secret_mines(server, room)
    await out.move("reveal", min(mines))
    await ada.clear_board(mines)
    ben_again = await peers(server, token=ben.me["token"])
    await ben_again.ok("join", room=room)
    await watcher.until(lambda: watcher.seat(0)["status"] == "won")
    wait_for(lambda: room in str(server.json("/api/rooms")), "the listing")
    paths = [
        "rooms",
        "leaderboard?board=classic&bots=1",
        *(f"players/{peer.me['player']}" for peer in (ada, out)),
    ]
    answers = json.dumps([server.json(f"/api/{path}") for path in paths])
    heard = {peer: list(peer.messages) for peer in (ben, ben_again, out, watcher)}

    await ada.ok("end")
    seed, game = ada.room["seed"], ada.room["game"]
    assert commitment(seed) == watcher.room["commitment"]
    assert not any(secret in answers for secret in (seed, game, created["invite"], ada.me["token"]))
    for peer, messages in heard.items():
        everything = msgpack.packb(messages)
        secrets = [seed, game, ada.me["token"], *([created["invite"]] if peer is watcher else [])]
        assert not any(secret.encode() in everything for secret in secrets)
        shown = [
            pair
            for message in messages
            for event in message.get("events", ())
            for pair in event.get("set", ())
        ]
        shown += [
            pair
            for it in messages
            for seat in it.get("seats", ())
            for pair in enumerate(seat["cells"] or b"")
        ]
        beyond = {(cell, value) for cell, value in shown if value not in (9, opening[cell])}
        assert beyond == ({(min(mines), 12)} if peer is out else set())
    assert ada.me["token"] not in server.log()


async def test_only_an_invite_gives_a_watcher_the_invite_and_off_refuses_all(server, peers):
    host, screen, stranger = await peers(server), await peers(server), await peers(server)
    created = await race(host, start=False)
    assert (await screen.ok("watch", room=created["invite"]))["invite"] == created["invite"]
    assert "invite" not in await stranger.ok("watch", room=created["room"])
    assert (await stranger.ask("join", room=created["room"]))["reason"] == "no_invite"
    await host.until(lambda: host.room["watchers"] == 2)
    await stranger.ok("watch", room=created["room"])
    assert stranger.room["watchers"] == 2
    await stranger.ok("leave")
    await host.ok("configure", spectators="off")
    await screen.message("left", reason="no_watching", room=created["room"])
    assert (host.room["watchers"], await stranger.code("watch", room=created["invite"])) == (0, "not_allowed")


async def test_a_removed_player_is_told_and_stays_connected(server, peers):
    host, guest = await peers(server), await peers(server)
    invite = (await race(host, guest))["invite"]
    await host.ok("kick", seat=1)
    await guest.message("left", reason="removed")
    assert await guest.move("reveal", SAFE[0]) == await guest.code("join", room=invite) == "not_allowed"
    assert (host.seat(1)["status"], host.seat(1)["left"]) == ("lost", True)


async def test_leaving_a_solo_room_deletes_it(server, peers):
    ada, watcher = await peers(server), await peers(server)
    created = await ada.ok("create", mode="solo", board="small")
    await watcher.ok("watch", room=created["room"])
    await ada.ok("leave")
    await watcher.message("left", reason="closed")
    assert (
        await ada.code("join", room=created["room"])
        == await ada.code("join", room=created["invite"])
        == "unknown_room"
    )


async def test_a_watchers_chat_shows_before_its_answer_and_reaches_racers_afterwards(server, peers):
    ada, watcher = await peers(server), await peers(server, name="Fan")
    await watcher.ok("watch", room=(await race(ada))["room"])
    await watcher.ok("chat", text=" C1 is a mine ")
    assert [(line["name"], line["text"]) for line in watcher.view["chat"]] == [("Fan", "C1 is a mine")]
    await ada.move("reveal", SAFE[0])
    assert ada.view["chat"] == []
    await ada.ok("end")
    assert ada.view["chat"] == watcher.view["chat"]


async def test_timers_run_with_nobody_asking(server, peers):
    ada = await peers(server)
    await race(ada, start=False, countdown_ms=100, time_limit_ms=200)
    await ada.ok("start")
    await ada.phase("finished")
    assert (ada.seat()["time_ms"], ada.room["ends_at"] - ada.room["starts_at"]) == (200, 200)


async def test_a_crowd_that_comes_and_goes_during_play_all_sees_the_same(server, peers):
    ada = await peers(server)
    room = (await race(ada))["room"]
    crowd = await asyncio.gather(*(peers(server) for _ in range(160)))

    async def come(watcher, again):
        await watcher.ok("watch", room=room)
        if again:
            await watcher.ok("leave")
            await watcher.ok("watch", room=room)

    await asyncio.gather(
        ada.clear_board(MINES), *(come(each, index % 3 == 0) for index, each in enumerate(crowd))
    )
    for watcher in crowd:
        await watcher.until(lambda watcher=watcher: watcher.room["watchers"] == 160)
        await watcher.phase("finished")
        assert watcher.view["seats"] == ada.view["seats"]


async def test_once_a_bot_always_a_bot_and_a_transfer_code_works_once(server, peers):
    bot = await peers(server, name="Tin", bot=True)
    code = (await bot.ok("transfer"))["code"]
    phone = await peers(server, transfer=f"{code[:5].lower()}-{code[5:]}", bot=False)
    assert (phone.me["player"], phone.me["name"], phone.me["bot"]) == (bot.me["player"], "Tin", True)
    for token in {phone.me["token"], bot.me["token"]}:
        assert (await peers(server, token=token)).me["player"] == bot.me["player"]
    late = await peers(server, hello=False)
    assert (await late.ask("hello", transfer=code))["reason"] == "transfer"


async def test_quick_match_pairs_people_apart_from_bots_and_rates_the_duel(server, peers):
    gone, bot = await peers(server), await peers(server, bot=True)
    ada, ben = await peers(server), await peers(server)
    await gone.ok("queue", board="medium")
    await gone.ok("leave")
    for peer in (bot, ada, ben):
        assert (await peer.ok("queue", board="Medium"))["rating"] == 1000
    await ada.phase("countdown")
    assert {seat["player"] for seat in ada.view["seats"]} == {ada.me["player"], ben.me["player"]}
    await ben.phase("playing")
    await ben.ok("leave")
    await ada.phase("finished")
    assert (gone.view, bot.view, ada.seat()["rank"]) == (None, None, 1)
    ratings = {row["player"]: row["rating"] for row in server.json("/api/ratings")["entries"]}
    assert ratings[ada.me["player"]] == 1000 + ada.seat()["rating_change"] > 1000 > ratings[ben.me["player"]]


async def test_a_movers_other_tab_misses_nothing_when_the_mover_closes_at_once(server, peers):
    ada, ben = await peers(server), await peers(server)
    room = (await race(ben, ada))["room"]
    tab = await peers(server, token=ada.me["token"])
    await tab.ok("watch", room=room)
    await ada.send("reveal", cell=SAFE[0], n=1)
    await ada.socket.close()
    await ben.ok("end")
    await tab.phase("finished")
    deltas = [message["seq"] for message in tab.messages if "seq" in message]
    assert deltas == list(range(deltas[0], deltas[-1] + 1))


async def test_a_refused_join_keeps_the_place_in_the_queue_for_any_board(server, peers):
    ada, ben = await peers(server), await peers(server)
    await ada.ok("queue", board={"width": 13, "height": 7, "mines": 11})
    assert await ada.code("join", room="Z" * 12) == "unknown_room"
    await ben.ok("queue", board="13x7/11")
    await ada.phase("countdown")
    assert (ada.room["rated"], ada.room["width"]) == (True, 13)


async def test_a_duel_for_which_there_is_no_board_is_called_off(server, peers):
    pair = await peers(server), await peers(server)
    for peer in pair:
        await peer.ok("queue", board="6x6/27")
    for peer in pair:
        await peer.message("left", reason="no_board")


@pytest.mark.parametrize("kind", ["start", "configure"])
async def test_a_long_layout_is_read_or_refused_by_row_for_the_host_alone(server, peers, kind):
    ada, ben = await peers(server), await peers(server)
    await race(ada, ben, start=False)
    notes = "a note\n" * 200
    assert await ben.code(kind, layout=notes) == "not_allowed"
    assert "row 2 (line 202)" in (await ada.ask(kind, layout=notes + "*...\n..?.\n....\n...."))["message"]
    await ada.ok(kind, layout=notes + "*....\n..*..\n.....\n*..*S")
    if kind == "configure":
        await ada.ok("start")
    assert [ada.room[name] for name in ("width", "height", "mines", "start")] == [5, 4, 4, 19]


async def test_a_racer_who_leaves_and_stays_on_as_a_watcher_can_still_be_removed(server, peers):
    ada, ben = await peers(server), await peers(server)
    invite = (await race(ada, ben))["invite"]
    await ben.ok("leave")
    await ben.ok("watch", room=invite)
    await ada.ok("kick", seat=1)
    await ben.message("left", reason="removed")
    assert [(await ben.ask(t, room=invite))["reason"] for t in ("watch", "join")] == ["removed"] * 2
