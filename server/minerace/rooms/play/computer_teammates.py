"""A computer racer on a shared board: it follows its plan, and skips what its team has done already."""

from minerace.rooms.play import runs
from minerace.rooms.room import Room
from minerace.rules.game import FREEZE_MS
from minerace.rules.layout import MINE
from minerace.rules.minefield import COVERED, FLAG, Minefield, Move


def due_at(room: Room, seat: int) -> int:
    current = room.round
    assert current.starts_at is not None
    return current.starts_at + current.plans_delay_ms + current.members[seat].due_ms


def play_next(room: Room, seat: int) -> None:
    member, field = room.round.members[seat], room.fields[room.round.run_number(seat)]
    at, move = due_at(room, seat), member.plan.pop()
    if _is_needed(field, move):
        assert move.cell is not None
        if field.cells[move.cell] == FLAG:
            runs.play(room, seat, "unflag", move.cell, at)
        runs.play(room, seat, move.kind, move.cell, at)
    while member.plan and not _is_needed(field, member.plan[-1]):
        member.plan.pop()
    if member.plan:
        member.due_ms += member.plan[-1].ms + (FREEZE_MS if member.frozen_until else 0)


def _is_needed(field: Minefield, move: Move) -> bool:
    """It takes a teammate's wrong flag away, and heeds a right one."""
    assert move.cell is not None
    value = field.cells[move.cell]
    if move.kind == "flag":
        return value == COVERED and field.can_flag(move.cell)
    return value == COVERED or (value == FLAG and field.layout.numbers[move.cell] != MINE)
