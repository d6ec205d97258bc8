import asyncio
import time

from minerace.runtime.slow_lane import SlowLane


def steps(name, done):
    for _ in range(3):
        time.sleep(0.003)  # Longer than a slice.
        done.append(name)
        yield
    return name


async def test_slow_work_takes_turns_and_the_loop_runs_between_slices():
    lane, done = SlowLane(), []
    work = asyncio.gather(*(lane.run(steps(name, done), slow=True) for name in "ab"))
    while not work.done():
        if done[-1:] != ["."]:
            done.append(".")
        await asyncio.sleep(0)
    order = "".join(done)
    assert work.result() == ["a", "b"]
    assert order[1::2].count("a") == order[1::2].count("b") == 3 and set(order[::2]) == {"."}
    assert order.index("b") < order.rindex("a")
