"""A hint, in a mode that allows them."""

from functools import partial

import msgspec

from minerace.protocol.wire import Reply
from minerace.rooms.play import moves, runs
from minerace.rooms.room import Room, Work
from minerace.solver import hints


def hint(room: Room, seat: int) -> Reply | Work:
    if not room.facts.may_hint:
        return moves.NO_ASSISTANCE
    number = room.round.run_number(seat)
    run, field = room.round.runs[number], room.fields[number]
    if refusal := moves.why_not_now(room, run):
        return refusal
    if moves.out_of_moves(room, run):
        return moves.MOVE_LIMIT

    def give(found: hints.Hint, now: int) -> Reply:
        run.assisted = True
        run.note(runs.clock_ms(room, run, now), "hint", None)
        room.changed()
        return msgspec.structs.asdict(found)

    generated = room.round.seed is not None
    find = partial(hints.hint, safe_start=generated, start=None if generated else field.layout.start)
    return Work(find, (field.board, bytes(field.cells)), give, quick=field.board.preset is not None)
