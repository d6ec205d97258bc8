"""What a move does to its run: the cells, the clock, and winning, freezing or losing."""

from minerace.rooms.play import standings
from minerace.rooms.room import LARGE_CELLS, Room
from minerace.rooms.state import Ended, Run, Stopped
from minerace.rules.board import Cell
from minerace.rules.game import FREEZE_MS
from minerace.rules.minefield import Changes, Minefield, MoveKind

CELLS_PER_MOVE = 4
"""Work that can be repeated without end (undoing a flood, placing mines) counts as a move per this many cells."""


def clock_ms(room: Room, run: Run, at: int) -> int:
    if run.time_ms is not None:
        return run.time_ms
    starts_at = room.state.round.starts_at if room.state.round else None
    return 0 if starts_at is None or at < starts_at else at - starts_at


def restart_clock(room: Room, run: Run, at: int) -> None:
    """Go on from where a solo clock stopped."""
    if room.round.starts_at is not None:
        room.round.starts_at = at - clock_ms(room, run, at)
    run.time_ms = None
    room.state.phase = "playing"
    room.view_dirty = True


def play(room: Room, seat: int, kind: MoveKind, cell: Cell | None, at: int) -> Run:
    """Make a move that is allowed. The caller ends the round if it was the last."""
    current = room.state.round
    assert current is not None
    number = current.shared.get(seat, seat)
    run, field = current.runs[number], room.fields[number]
    opened, hits = field.opened, field.hits
    changes = field.play(kind, cell)
    if current.starts_at is None and kind in ("reveal", "chord") and changes:
        current.starts_at = current.first_reveal_at = at
        room.view_dirty = True
    ms = clock_ms(room, run, at)
    run.note(ms, kind, cell)
    if seat in current.shared:
        run.movers.append(seat)
        if changes:
            member = current.members[seat]
            member.opened += field.opened - opened
            member.last_cell = cell
            room.working.add(seat)
    if not changes:
        return run
    room.changed_cells.append((number, changes))
    if field.opened > opened:
        run.reached_ms = ms
    if kind == "undo":
        _undone(room, run, changes, at)
    elif field.hits > hits:
        _hit_mine(room, run, seat, at)
    elif field.opened == field.safe_cells:
        _cleared(room, run, seat, at)
    return run


def open_board(room: Room, number: int, at: int) -> None:
    """Also that of a run which has stopped, so that every run of a finished game begins with the opening."""
    run = room.round.runs[number]
    stopped_early, why = not run.can_move, run.stopped
    run.status = "playing"
    play(room, number, "reveal", room.layouts[0].start, at)
    room.round.opening_cells = room.fields[number].opened
    run.reached_ms = 0  # A delay breaks no tie among those who opened nothing themselves.
    if member := room.member(number):
        member.opened, member.last_cell = 0, None
    if stopped_early:
        run.status, run.rank, run.stopped = "lost", None, why
    room.view_dirty = True


def stop(room: Room, run: Run, why: Stopped | None, at: int) -> None:
    """Without a reason, the run has won."""
    run.time_ms = clock_ms(room, run, at)
    run.status, run.stopped = "lost" if why else "won", why
    run.frozen_until = None
    run.plan = []
    for seat, member in room.round.members.items():
        if room.run_of(seat) is run:
            member.frozen_until, member.plan = None, []
    room.view_dirty = True


def finish_if_over(room: Room, at: int) -> None:
    """End the round if its mode waits for nobody."""
    if room.state.phase == "playing" and (why := room.mode.why_over(room.state, room.round)):
        finish(room, why, at)


def planned_at(room: Room, number: int, skip: int = 0) -> int:
    """A computer racer sits an outage out, as people must. A recording keeps its times."""
    current = room.round
    assert current.starts_at is not None
    delay_ms = 0 if room.state.seats[number].ghost else current.plans_delay_ms
    return current.starts_at + delay_ms + current.runs[number].plan[-1 - skip].ms


def play_planned(room: Room, number: int) -> None:
    run = room.round.runs[number]
    at = planned_at(room, number)
    move = run.plan.pop()
    play(room, number, move.kind, move.cell, at)


def finish(room: Room, why: Ended, at: int) -> None:
    """The rest of a recording plays at once: ending a round early is no way to beat it."""
    while room.played_ahead:
        _skip_to_end(room, *room.played_ahead.popitem())
    for number, run in room.round.runs.items():
        while run.plan and room.state.seats[number].ghost:
            play_planned(room, number)
        if run.can_move:
            stop(room, run, "round_over", at)
        if not run.packed_moves and number in room.round.delays:
            open_board(room, number, at)
    room.round.ended = why
    standings.close_round(room, at)


def _skip_to_end(room: Room, number: int, end: tuple[Run, Minefield]) -> None:
    before = room.fields[number].cells
    room.round.runs[number], room.fields[number] = end
    if changes := [(cell, value) for cell, value in enumerate(end[1].cells) if value != before[cell]]:
        room.changed_cells.append((number, changes))


def _undone(room: Room, run: Run, changes: Changes, at: int) -> None:
    run.spent += len(changes) // CELLS_PER_MOVE
    run.assisted = room.view_dirty = True
    if len(changes) > LARGE_CELLS:
        room.changed()  # From a checkpoint, a restore can leave the flood out.
    if run.status == "lost":
        run.spent += run.spent // 8 + 50  # Each loss stores the whole game so far.
        restart_clock(room, run, at)
        run.status, run.rank, run.stopped = "playing", None, None
        current = room.round
        current.game = current.finished_at = current.ended = None
        current.settled = False


def _hit_mine(room: Room, run: Run, seat: int, at: int) -> None:
    if room.state.settings.on_mine == "out":
        stop(room, run, "mine", at)
    elif member := room.member(seat):
        member.frozen_until = at + FREEZE_MS
        room.view_dirty = True
    else:
        run.status, run.frozen_until = "frozen", at + FREEZE_MS
        room.view_dirty = True


def _cleared(room: Room, run: Run, seat: int, at: int) -> None:
    current = room.round
    stop(room, run, None, at)
    run.rank = standings.rank(room, current.run_number(seat))
    cutoff_ms = room.mode.cutoff_ms(room.state, room.state.seats[seat])
    if current.ends_at is not None and cutoff_ms is not None:
        current.ends_at = min(current.ends_at, at + cutoff_ms)
