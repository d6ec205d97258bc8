"""Deciding whether a player's move may be made."""

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Chord, Move
from minerace.protocol.wire import OK, Reply
from minerace.rooms.log_records import Moved, Overtaken
from minerace.rooms.play import boards, crossing, runs
from minerace.rooms.room import Room, Work
from minerace.rooms.state import Placement, Run, Seat
from minerace.rooms.steps import Steps
from minerace.rules.board import Cell
from minerace.rules.layout import Layout
from minerace.rules.minefield import Minefield, MoveKind

NO_ASSISTANCE = Refusal("not_allowed", "There is no undo, pause or hint in this kind of game.")
WRONG_ROUND = Refusal("wrong_phase", "That was meant for another round.")
MOVE_LIMIT = Refusal("not_allowed", "This game has reached the server's limit on moves.", "move_limit")
_FLAG_LIMIT = Refusal("flag_limit", "There are already as many flags as mines.")
_WHY_NOT = {
    "waiting": "The round has not begun.",
    "countdown": "Wait for the countdown to end.",
    "delayed": "Your board has not opened yet: the others have a head start.",
    "paused": "The game is paused.",
    "finished": "The round is over.",
    "frozen": "You hit a mine and are frozen.",
    "won": "You have cleared this board.",
    "lost": "You are out of this round.",
    "late": "You are in the next round, not this one.",
}


def why_not_now(room: Room, run: Run | None) -> Refusal | None:
    """None if this seat is playing."""
    phase = room.state.phase
    obstacle = phase if phase != "playing" else run.status if run else "late"
    return None if obstacle == "playing" else Refusal("wrong_phase", _WHY_NOT[obstacle])


def off_the_board(room: Room, cell: Cell) -> Refusal:
    return Refusal("bad_request", f"`cell` must be below {room.state.settings.board.cells}, not {cell}.")


def out_of_moves(room: Room, run: Run) -> bool:
    return room.move_limit is not None and run.spent * len(room.fields) >= room.move_limit


def make(room: Room, seat: Seat, request: Move, now: int) -> Reply | Work:
    state, kind, cell = room.state, request.kind, request.cell
    if request.n <= seat.n:
        return OK
    if cell is None and not room.facts.may_undo:
        return NO_ASSISTANCE
    if request.round is not None and request.round != state.round_number:
        return WRONG_ROUND
    if cell is not None and cell >= state.settings.board.cells:
        return off_the_board(room, cell)
    current = state.round
    number = current.shared.get(seat.number, seat.number) if current else seat.number
    run = current.runs.get(number) if current else None
    if run is None or not run.status == state.phase == "playing":
        if crossing.teammate_just_ended(room, seat.number, now):
            seat.n = request.n
            room.records.append(Overtaken(seat.number, request.n))
            return OK
        undoes_loss = cell is None and run is not None and run.status == "lost"
        if not undoes_loss and (refusal := why_not_now(room, run)):
            return refusal
    assert current is not None and run is not None
    if current.members and current.members[seat.number].frozen_until:
        return Refusal("wrong_phase", _WHY_NOT["frozen"])
    if out_of_moves(room, run):
        return MOVE_LIMIT
    move = Moved(now, seat.number, request.n, kind, cell)
    if cell is not None:
        field = room.fields[number]
        if kind == "flag" and not field.can_flag(cell):
            return _FLAG_LIMIT
        if kind == "reveal" and field.needs_layout(cell):
            return _place_mines(room, run, move, cell)
        if (
            type(request) is Chord
            and request.flags is not None
            and crossing.flags_differ(field, cell, request.flags)
        ):
            move.kind = "reveal"  # Of an open cell: a click that does nothing, also in a replay.
    room.records.append(move)
    apply(room, move)
    return OK


def prepare(room: Room, seat: int | None, kind: MoveKind, cell: Cell | None) -> Steps[None]:
    """Do the slow part of a move ahead of it. It need not be allowed, and nothing changes."""
    if field := _field_for(room, seat, cell):
        yield from field.prepare(kind, cell)


def may_flood(room: Room, seat: int | None, move: Move) -> bool:
    field = _field_for(room, seat, move.cell)
    return field is not None and field.floods(move.kind, move.cell)


def _field_for(room: Room, seat: int | None, cell: Cell | None) -> Minefield | None:
    if seat is None or not room.can_move(seat) or (cell or 0) >= room.state.settings.board.cells:
        return None
    return room.fields[room.round.run_number(seat)]


def apply(room: Room, move: Moved) -> None:
    state = room.state
    state.at = move.at
    state.seats[move.seat].n = move.n
    if runs.play(room, move.seat, move.kind, move.cell, move.at).time_ms is not None:
        runs.finish_if_over(room, move.at)


def _place_mines(room: Room, run: Run, move: Moved, start: Cell) -> Work:
    settings = room.state.settings

    def reveal(layout: Layout | None, now: int) -> Reply:
        if layout is None:
            return boards.no_board(settings)
        if room.layouts:
            run.spent += settings.board.cells // runs.CELLS_PER_MOVE
        room.round.placements.append(Placement.of(layout))
        room.layouts.append(layout)
        room.changed()
        move.at = now  # The clock does not run while the board is made.
        apply(room, move)
        return OK

    args = room.round.seed, settings.board, start, settings.no_guess
    return Work(boards.generate, args, reveal, quick=settings.board.preset is not None)
