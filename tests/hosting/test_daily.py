"""The daily board on real servers."""

import asyncio
import json
from datetime import date

import pytest

from minerace.gateway.api.exports import FORMS
from minerace.rooms.modes.daily import new_state
from minerace.rules.seeds import commitment
from minerace.store.archive import Archive
from minerace.store.contract import FORMAT, Lease
from minerace.store.lifetimes import Lifetimes
from minerace_client import Api, Refused, connect
from tests.client.terminal.seated import terminal, win_by_deduction
from tests.support.daily import midday_options, strike_midnight
from tests.support.processes import Server, minerace, wait_for


def error_of(server, path):
    status, _, body = server.get(path)
    return status, json.loads(body).get("error")


async def test_a_day_from_its_first_attempt_to_its_opening(tmp_path, store_url, peers):
    with Server(tmp_path, *midday_options(), redis=store_url) as server:
        today = await Api(server.url).daily()
        assert (today["seed"], today["entries"], today["mines"]) == (None, [], 10)
        late, stranger = await peers(server, name="Ben"), await peers(server)
        room = (await late.ok("create", mode="daily"))["room"]
        assert (late.room["phase"], late.room["commitment"]) == ("countdown", today["commitment"])
        assert [await stranger.code(way, room=room) for way in ("join", "watch")] == ["not_allowed"] * 2
        assert await stranger.code("create", mode="daily", board="small") == "bad_request"
        assert server.json("/api/rooms") == {"rooms": []}

        async with connect(server.url, name="Ada", bot=True) as ada:
            await ada.daily()
            await ada.until(lambda view: view.room.phase == "playing")
            await win_by_deduction(ada)
            game = (await ada.until(lambda view: view.room.game)).room.game
            assert (await ada.daily()).room.game == game
            standing = await ada.api.daily_player(ada.player)
            assert (standing["streak"], standing["place"]) == (1, 1)
            assert [(it["name"], it["won"]) for it in (await ada.api.daily_week(bots=True))["entries"]] == [
                ("Ada", 1)
            ]
            await strike_midnight(server)
            with pytest.raises(Refused) as refused:
                await ada.challenge(game)
            assert refused.value.reason == "sealed"
            assert (await ada.daily()).room.commitment != today["commitment"]

        over = await Api(server.url).daily(today["day"], bots=True)
        assert (over["seed"], [(it["rank"], it["game"]) for it in over["entries"]]) == (None, [(1, game)])
        for form in (*FORMS, "/players"):
            assert error_of(server, f"/api/games/{game.lower()}{form}") == (404, "sealed")
        history = f"/api/players/{ada.player}/games"
        (row,) = [it for it in server.json(history)["games"] if it["game"] == game]
        assert (row["status"], row["bbbv"], row["clicks"], row["replay"]) == ("won", None, None, False)
        assert server.json(f"/api/players/{ada.player}/stats")["boards"] == []
        assert server.json("/api/leaderboard?board=small&bots=1") == {"entries": []}

        await late.ok("leave")
        wait_for(lambda: server.get(f"/api/games/{game}")[0] == 200, "the day to open")
        opened = await Api(server.url).daily(today["day"])
        assert commitment(opened["seed"]) == today["commitment"] and opened["seed"] not in server.log()
        assert [(it["rank"], it["name"], it["status"]) for it in opened["entries"]] == [(None, "Ben", "lost")]
        assert all(it["bbbv"] for it in server.json(history)["games"] if it["game"] == game)
        await stranger.ok("create", mode="race", challenge={"game": game})
        checked = minerace("verify", f"{server.url}/g/{game}")
        assert checked.returncode == 0 and f"daily board of {today['day']}" in checked.stdout
    assert "Traceback" not in server.log()


async def test_two_nodes_a_crash_and_a_closed_room_give_one_attempt(tmp_path, redis, peers):
    with (
        Server(tmp_path, *midday_options(), redis=redis.url) as first,
        Server(tmp_path, *midday_options(), "--daily-board", "large", redis=redis.url) as second,
    ):
        assert first.json("/api/daily")["commitment"] == second.json("/api/daily")["commitment"]
        ada, ben = await peers(first), await peers(first)
        await ada.ok("create", mode="daily")
        tabs = [ben, await peers(second, token=ben.me["token"])]
        # The later tab takes the seat, and the other's connection closes.
        await asyncio.gather(*(tab.ask("create", mode="daily") for tab in tabs), return_exceptions=True)
        assert len({tab.room["id"] for tab in tabs if tab.view}) == 1

        first.kill()
        back = await peers(second, token=ada.me["token"])
        await back.ok("create", mode="daily")
        assert all(back.room[name] == ada.room[name] for name in ("id", "starts_at", "ends_at", "width"))

        assert minerace("admin", "close", ada.room["id"], *second.store_options).returncode == 0
        assert (await back.ask("create", mode="daily"))["reason"] == "played"
        assert [it["status"] for it in second.json("/api/daily")["entries"]] == ["lost"]


async def test_looking_leaves_an_older_store_as_it_is_and_the_terminal_plays(tmp_path):
    server = Server(tmp_path, *midday_options())
    async with server.store(serving=True) as store:
        await store.backend.set_format(1)
    with server:
        server.json("/api/daily")
        async with server.store() as store:
            assert await store.backend.format() == 1
            async with terminal(server.url, tmp_path, "daily") as screen:
                await screen.shows("Daily board", "mines freeze")
            assert await store.backend.format() == FORMAT


def test_a_past_day_is_open_and_a_wrong_one_is_refused(server):
    past = server.json("/api/daily?day=2024-02-29")
    assert past["commitment"] == commitment(past["seed"]) and past["ends_at"] == 1_709_251_200_000
    assert server.json("/api/daily?day=2024-02-29")["seed"] == past["seed"]
    for route in ("/api/daily", "/api/daily/week", "/api/daily/players/NOBODY"):
        for day in ("", "tomorrow", "2023-02-29"):
            assert error_of(server, f"{route}?day={day}") == (400, "bad_request")
        for day in ("9999-12-31", "0001-01-01"):
            assert error_of(server, f"{route}?day={day}") == (404, "not_found")


async def test_an_attempt_begins_though_a_node_died_while_it_made_the_room(tmp_path, redis, peers):
    with Server(tmp_path, *midday_options(), redis=redis.url) as server:
        ada = await peers(server)
        async with server.store() as store:
            today = date.fromisoformat(server.json("/api/daily")["day"])
            await (await peers(server)).ok("create", mode="daily")
            day = await Archive(store, Lifetimes()).daily.days.get(today)
            room = new_state(day.date, day.board, day.seed, ada.me["player"], 0).id
            await store.logs.claim(Lease(room, "dead", "token"), 1000, create=True)
        assert (await ada.ok("create", mode="daily"))["room"] == room
