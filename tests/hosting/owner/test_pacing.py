"""Work that is taken in parts gives what it would have given at once."""

import pytest

from minerace.hosting.owner.pacing import Pacing
from minerace.rooms import log, requests, timers
from minerace.runtime.slow_lane import SlowLane
from tests.support.tables import Table, person, request

SIDE = 50
MINES = {y * SIDE + x for y in range(1, SIDE, 3) for x in range(1, SIDE, 3)}
MARKS = "".join("*" if cell in MINES else "." for cell in range(SIDE * SIDE))


@pytest.fixture(scope="module")
def long_game():
    """It has no blank, so each safe cell takes a move."""
    table = Table.solo(layout="\n".join(MARKS[first : first + SIDE] for first in range(0, len(MARKS), SIDE)))
    for cell in range(len(MARKS)):
        table.wait(10)
        table.move(0, "flag", cell, on=True) if cell in MINES else table.reveal(0, cell)
    return table.results[0].game


def challenge(game):
    table = Table.create(mode="race", challenge={"game": game.id}, challenged=game, countdown_ms=1000)
    table.ask(0, "start")
    return table


def pacing_of(table):
    pacing = Pacing(table.room, SlowLane())
    pacing.weigh(0)
    return pacing


@pytest.mark.parametrize(("prepared_ms", "ended_ms"), [(0, 0), (0, 5000), (2000, 5000), (0, 60_000)])
async def test_a_recording_that_was_played_ahead_ends_as_one_that_was_not(long_game, prepared_ms, ended_ms):
    plain, paced = challenge(long_game), challenge(long_game)
    paced.wait(prepared_ms)
    pacing, before = pacing_of(paced), log.checkpoint(paced.room)
    await pacing.slow_preparation()()
    assert (log.checkpoint(paced.room), pacing.slow_preparation()) == (before, None)
    paced.wait(ended_ms - prepared_ms)
    plain.wait(ended_ms)
    ghost = bytearray(paced.room.fields[1].cells)
    for table in (plain, paced):
        requests.handle(table.room, person(0), 0, request("end"), table.now)
    assert len(paced.room.changed_cells) <= 3
    for cell, value in (it for run, changes in paced.room.changed_cells if run == 1 for it in changes):
        ghost[cell] = value
    assert ghost == plain.room.fields[1].cells
    assert log.checkpoint(paced.room) == log.checkpoint(plain.room)
    paced.commit()
    assert paced.results[0].game.seats[1].time_ms == long_game.seats[0].time_ms


async def test_planned_moves_that_have_piled_up_are_played_in_batches(long_game):
    plain, paced = challenge(long_game), challenge(long_game)
    pacing, late = pacing_of(paced), paced.now + 60_000
    plan, batches = paced.room.round.runs[1].plan, []
    while step := pacing.slow_tick(late):
        before = len(plan)
        (await step())(late)
        batches.append(before - len(plan))
    assert len(plan) <= 250 and max(batches) <= 250
    for table in (plain, paced):
        timers.advance(table.room, late)
    assert log.checkpoint(paced.room) == log.checkpoint(plain.room)
