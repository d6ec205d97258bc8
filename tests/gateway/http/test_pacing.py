import asyncio
from functools import partial

from minerace.gateway.http.pacing import Pacer


async def test_other_work_gets_a_turn_between_any_two_arrivals():
    pacer, done = Pacer(), []
    for arrival in range(3):
        pacer.in_turn(partial(done.append, arrival))
    for _ in range(3):
        await asyncio.sleep(0)
        done.append("move")
    assert done == [0, "move", 1, "move", 2, "move"]
