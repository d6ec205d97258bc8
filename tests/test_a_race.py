"""The shortest way through every layer, for the quick tests."""

from minerace_client import connect
from tests.client.walled import LAYOUT, MINE, clear, finished, playing


async def test_two_race_and_a_watcher_sees_the_result_that_is_archived(server):
    async with connect(server.url) as ada, connect(server.url) as ben, connect(server.url) as watcher:
        view = await ada.create("race", layout=LAYOUT, countdown_ms=0)
        await ben.join(view.invite)
        await watcher.watch(view.room.id)
        await ada.start()
        await ada.until(playing)
        await ada.reveal(MINE)
        await ben.until(playing)
        await clear(ben)
        seen = await watcher.until(finished)
        game = await watcher.api.game(seen.room.game)
    results = [("lost", 2), ("won", 1)]
    assert [(seat.status, seat.rank) for seat in seen.seats.values()] == results
    assert [(seat["status"], seat["rank"]) for seat in game["seats"]] == results
    assert b"<html" in server.get("/")[2]
