"""Playing a long recording ahead of time, since a round that ends early must play the rest of it at once."""

from minerace.rooms import log
from minerace.rooms.play import moves, runs
from minerace.rooms.room import Room
from minerace.rooms.steps import Steps

_LONG_MOVES = 2000


def to_play_ahead(room: Room) -> list[int]:
    """The ghosts' runs that need it."""
    if not room.racing or room.played_ahead:
        return []
    seats = room.state.seats
    return [it for it, run in room.round.runs.items() if len(run.plan) > _LONG_MOVES and seats[it].ghost]


def playing_ahead(room: Room) -> Steps[None]:
    """On a copy of the room. Nothing changes that is stored or shown."""
    copy = yield from log.restoring([log.checkpoint(room)], room.state.at, room.secret, None)
    start, starts_at = copy.layouts[0].start, copy.round.starts_at or 0
    for number in to_play_ahead(room):
        run = copy.round.runs[number]
        if copy.state.phase == "countdown":
            yield from moves.prepare(copy, number, "reveal", start)
            runs.play(copy, number, "reveal", start, starts_at)
        while run.plan:
            yield from moves.prepare(copy, number, run.plan[-1].kind, run.plan[-1].cell)
            runs.play_planned(copy, number)
            copy.changed_cells.clear()
            yield
        room.played_ahead[number] = run, copy.fields[number]
