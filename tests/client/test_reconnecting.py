import asyncio

import pytest

from minerace_client import COVERED, FLAG, Disconnected, Refused, connect
from tests.client.relay import CUT, relay_to
from tests.client.walled import BEYOND_THE_WALL, LAYOUT, MINE, START, clear, clicks_in, playing
from tests.support.processes import Server
from tests.support.proxy import Proxy

RUN = [("reveal", START), ("flag", MINE), *(("reveal", cell) for cell in BEYOND_THE_WALL)]


def make(client, moves):
    return asyncio.gather(*(getattr(client, kind)(cell) for kind, cell in moves))


async def recorded(client):
    return clicks_in(await client.api.game(client.view.room.game))


async def reaches(client, state):
    await client.until(lambda _: client.state == state)


@pytest.mark.parametrize("lost", ["flag", "delta", "ok"])
async def test_a_cut_before_the_move_or_before_its_answer_applies_it_once(server, relay, lost):
    async with connect(f"{relay.url}/games/mines/") as client:
        await client.create("solo", layout=LAYOUT)
        await client.reveal(START)
        relay.spoil(lost, CUT)
        await make(client, RUN[1:])
    assert clicks_in(server.json(f"/api/games/{client.view.room.game}")) == RUN
    assert relay.paths == ["/games/mines/ws"] * 2


async def test_a_stream_of_moves_over_a_slow_link_that_keeps_breaking_is_whole(server):
    moves = [("chord", step % 20) for step in range(200)] + RUN
    async with Proxy(server.port, round_trip_ms=60) as link, connect(link.url) as client:
        await client.create("solo", layout=LAYOUT)
        await client.reveal(START)
        made = [getattr(client, kind)(cell) for kind, cell in moves]
        for move in made[:150:70]:
            await move
            await link.cut()
        await asyncio.gather(*made)
        assert await recorded(client) == [RUN[0], *moves]


async def test_a_silent_link_is_given_up_and_its_moves_go_by_a_new_one(server):
    async with Proxy(server.port) as link, connect(link.url) as client:
        await client.create("solo", layout=LAYOUT)
        link.upstream.clear()
        link.downstream.clear()
        moves = make(client, RUN)
        await reaches(client, "reconnecting")
        link.mend()
        await moves
        assert await recorded(client) == RUN


async def test_a_link_that_is_slower_than_the_usual_patience_is_kept(server):
    async with Proxy(server.port, round_trip_ms=3800) as link, connect(link.url) as client:
        pass
    # Its hello alone left it in silence for a whole round trip.
    assert [update.kind async for update in client.updates()] == ["state"]


async def test_a_racer_and_a_watcher_carry_on_after_the_server_is_killed(tmp_path):
    with Server(tmp_path) as server:
        async with connect(server.url) as racer, connect(server.url) as watcher:
            await watcher.watch((await racer.create("race", layout=LAYOUT, countdown_ms=0)).room.id)
            await racer.start()
            await racer.until(playing)
            await make(racer, RUN[1:3])
            server.kill()
            rest = make(racer, RUN[3:])
            await reaches(racer, "reconnecting")
            await asyncio.to_thread(server.start)
            await rest
            assert await recorded(racer) == RUN
            seen = await watcher.until(lambda view: view.seats[0].status == "won")
            assert seen.seats[0].cells == racer.view.me.cells


async def test_moves_wait_out_a_store_outage_in_order(tmp_path, redis):
    with Server(tmp_path, redis=redis.url) as server:
        async with connect(server.url) as client:
            await client.create("solo", layout=LAYOUT)
            await make(client, RUN[:1])
            redis.kill()
            rest = make(client, RUN[1:])
            await reaches(client, "waiting")
            await asyncio.to_thread(redis.start)
            await rest
            assert await recorded(client) == RUN
            assert client.state == "connected"


async def test_a_burst_over_the_rate_limit_is_resent_in_order(tmp_path):
    with Server(tmp_path, "--max-message-burst=20", "--max-messages-per-second=20", limits=True) as server:
        async with relay_to(server) as relay, connect(relay.url) as client:
            await client.create("solo", layout=LAYOUT)
            # Over twice the allowance, which a stall in the middle would fill again.
            burst = [("chord", step % 20) for step in range(44)] + RUN
            await make(client, burst)
        assert {error["code"] for error in relay.sent("error")} == {"rate_limited"}
        assert clicks_in(server.json(f"/api/games/{client.view.room.game}")) == burst


async def test_a_move_answered_unavailable_is_sent_again_unchanged(relay):
    async with connect(relay.url) as client:
        await client.create("solo", layout=LAYOUT)
        relay.spoil("ok", lambda ok: [{**ok, "t": "error", "code": "unavailable"}])
        await client.flag(MINE)
    first, again = relay.sent("flag")
    assert first == again


async def test_a_game_that_the_player_paused_stays_paused(relay):
    async with connect(relay.url) as client:
        await client.create("solo", layout=LAYOUT)
        await client.reveal(START)
        await client.pause()
        relay.spoil("ping", CUT)
        await client.ping()
        assert client.view.room.phase == "paused"


async def test_a_missing_delta_is_made_good_by_a_snapshot(relay):
    async with connect(relay.url) as client:
        await client.create("solo", layout=LAYOUT)
        relay.spoil("delta", lambda _: [])
        await client.reveal(START)
        await client.flag(MINE)
        view = await client.until(
            lambda view: view.me.cells and view.me.cells[MINE] == FLAG and playing(view)
        )
    assert view.me.cells[START] == 0
    assert len(relay.paths) == 1


async def test_a_start_whose_answer_was_lost_starts_one_round(relay):
    async with connect(relay.url) as client:
        await client.create("solo", board="beginner")
        relay.spoil("ok", CUT)
        await client.start()
        assert client.view.room.round == 2


async def test_a_chat_line_whose_answer_was_lost_is_not_said_twice(relay):
    async with connect(relay.url) as client:
        await client.create("race", board="beginner")
        relay.spoil("ok", CUT)
        with pytest.raises(Refused) as refusal:
            await client.chat("hello")
        await client.ping()
        assert refusal.value.code == "unavailable"
        assert [line.text for line in client.view.chat] == ["hello"]


async def test_a_seat_lost_while_away_is_reported(server, relay):
    async with connect(server.url) as host, connect(relay.url) as guest:
        await guest.join((await host.create("race", board="beginner")).invite)
        relay.spoil("left", CUT)
        await host.kick(1)
        with pytest.raises(Refused, match="not in a room"):
            await guest.until(playing)
        assert await anext(it.reason async for it in guest.updates() if it.kind == "left") == "removed"


@pytest.mark.parametrize("cut", ["before", "after"])
async def test_whoever_is_stood_up_stays_in_the_queue_and_is_put_there_once(server, relay, cut):
    async with connect(relay.url) as client, connect(server.url) as absent:
        await asyncio.gather(client.queue("medium"), absent.queue("medium"))
        # Until then a snapshot is still to come, which would put the client back in the room.
        room = (await client.until(lambda view: view.room.phase == "countdown")).room.id
        if cut == "before":
            await relay.socket.close(1012)
            await client.ping()
        # The server would wait ten seconds to say this.
        relay.spoil("ok", lambda ok: [{"t": "left", "room": room, "reason": "no_show"}, ok])
        await client.ping()
        next_duel = asyncio.create_task(client.until(lambda view: view.room.id != room and view.room.round))
        await client.ping()
        if cut == "after":
            assert len(relay.sent("queue")) == 1
            await relay.socket.close(1012)
            await client.ping()
        assert [request["board"] for request in relay.sent("queue")] == ["medium"] * 2
        async with connect(server.url) as other:
            await other.queue("medium")
            assert other.player in [seat.player for seat in (await next_duel).seats.values()]


async def test_two_clients_never_fight_over_a_seat(server):
    async with connect(server.url) as first, connect(server.url, token=first.token) as second:
        view = await first.create("solo", layout=LAYOUT)
        await first.flag(MINE)
        await second.join(view.room.id)
        with pytest.raises(Disconnected) as ending:
            await first.until(lambda _: False)
        assert (ending.value.close_code, first.state) == (4000, "closed")
        assert (await clear(second))["seats"][0]["clicks"] == 6


@pytest.mark.parametrize("code", [1001, 1011, 4001, 4999])
async def test_most_close_codes_mean_reconnect(relay, code):
    async with connect(relay.url) as client:
        await client.create("solo", layout=LAYOUT)
        await relay.socket.close(code)
        await client.reveal(START)
    assert len(relay.paths) == 2


@pytest.mark.parametrize("code", [1008, 1009, 4003])
async def test_some_close_codes_are_final(relay, code):
    async with connect(relay.url) as client:
        await relay.socket.close(code)
        with pytest.raises(Disconnected) as ending:
            await client.ping()
    assert (ending.value.close_code, len(relay.paths)) == (code, 1)


async def test_what_a_newer_server_adds_is_ignored(relay):
    def newer(delta):
        events = [
            {"e": "confetti", "seat": [1]},
            {"e": "room", "neighbours": 1},
            {"e": "seat", "seat": 0, "status": "x"},
        ]
        return [{"t": "weather"}, {**delta, "more": 1, "events": events + delta["events"]}]

    async with connect(relay.url) as client:
        await client.create("solo", layout=LAYOUT)
        relay.spoil("delta", newer)
        await client.flag(MINE)
        assert client.view.me.cells[2:5] == bytes([COVERED, FLAG, COVERED])
        assert client.view.room.neighbours(0) == [1, 5, 6]


async def test_nonsense_from_a_server_ends_the_client_with_an_error(relay):
    async with connect(relay.url) as client:
        relay.spoil("snapshot", lambda _: [{"t": "snapshot"}])
        with pytest.raises(Disconnected, match="cannot read"):
            await client.create("solo", layout=LAYOUT)
