"""What a later release has stored is kept, and what cannot be read stops nothing else."""

import msgpack
import pytest

from minerace.rooms.people.moderation import Order
from minerace.store.archive import Archive
from minerace.store.contract import Unreadable
from minerace.store.leaderboards import rows_of
from minerace.store.lifetimes import Lifetimes
from minerace.store.operator.orders import Orders
from tests.support.tables import Table


def unpack(data):
    return msgpack.unpackb(data, strict_map_key=False)


async def put(store, key, value):
    await store.documents.put(key, msgpack.packb(value), None)


async def get(store, key):
    return unpack((await store.documents.get([key]))[0])


async def test_settling_keeps_unknown_fields_modes_and_tables(store):
    best = [900, "GAME", 0, "relay", 5, "a later column"]
    player = {"id": "P0", "name": "Ada", "token_hashes": [], "seen_on_day": 1}
    await put(store, "player:P0", player | {"flag": "nz", "bests": {"relay:9": best}})
    played = ["GAME", 0, 5, "relay", 9, 9, 10, False, "won", 900, 1, 1, True, "a later column"]
    await put(store, "career:P0", {"games": [played], "medals": 3})
    table, archive = Table.solo(board="large"), Archive(store, Lifetimes())
    table.reveal(0, 0)
    table.wait(60_000)
    table.clear_board(0)
    await archive.settle(table.results[0])
    stored, career = await get(store, "player:P0"), await get(store, "career:P0")
    assert (stored["flag"], stored["bests"]["relay:9"], stored["has_played"]) == ("nz", best, True)
    assert (career["medals"], career["games"][1:]) == (3, [played])
    assert [row.preset for row in rows_of(await archive.players.collection.get("P0"))] == ["large"] * 2


async def test_a_rewritten_game_keeps_the_unknown_fields_of_its_seats(store):
    table, games = Table.race(), Archive(store, Lifetimes()).games
    table.ask(0, "end")
    game = table.results[0].game
    await games.put("G", game, None)
    stored = await get(store, "game:G")
    await put(store, "game:G", stored | {"seats": [seat | {"hat": seat["seat"]} for seat in stored["seats"]]})
    game.seats[1].name = "Renamed"
    await games.rewrite("G", game)
    seats = (await get(store, "game:G"))["seats"]
    assert [(seat["name"], seat["hat"]) for seat in seats] == [("Player 0", 0), ("Renamed", 1)]


async def test_an_unreadable_document_is_refused_alone_skipped_among_others_and_never_written_over(store):
    players = Archive(store, Lifetimes()).players
    sound, _ = await players.create("Ada", False, 0)
    await put(store, "player:ODD", {"id": 7})
    with pytest.raises(Unreadable, match="player:ODD"):
        await players.collection.get("ODD")
    with pytest.raises(Unreadable):
        await players.collection.update("ODD", lambda _: sound)
    assert await players.collection.get_many(["ODD", sound.id]) == [None, sound]
    assert [player async for player in players.collection.scan()] == [sound]
    assert await get(store, "player:ODD") == {"id": 7}


async def test_an_unknown_order_hides_no_other(store):
    orders = Orders(store.documents)
    await orders.news()
    await put(store, "live:orders", [{"id": "1", "order": {"action": "mute", "target": "P"}}])
    await orders.post(Order("ban", "P"))
    assert await orders.news() == [Order("ban", "P")]
    assert (await get(store, "live:orders"))[0]["order"]["action"] == "mute"


def test_a_rooms_unknown_fields_last_as_long_as_what_they_belong_to():
    table = Table.race()
    state = unpack(table.entries[0])
    state["theme"], state["seats"][1]["hat"], state["round"]["weather"] = "dark", "red", "fog"
    table.entries[0] = msgpack.packb(state)
    table.restart(down_ms=10)
    table.ask(0, "end")
    state = unpack(table.entries[0])
    assert (state["phase"], state["round"]["weather"]) == ("finished", "fog")
    table.ask(0, "start")
    state = unpack(table.entries[0])
    assert (state["theme"], state["seats"][1]["hat"], "weather" in state["round"]) == ("dark", "red", False)
