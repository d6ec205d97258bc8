"""What happens in a race by itself: the start, boards that open late, thaws, planned moves and the deadline.

All of it follows from the state and the time, so one `Ticked` record stands for any amount of it.
"""

from minerace.rooms.log_records import Ticked
from minerace.rooms.play import computer_teammates, runs
from minerace.rooms.room import Room

_START, _DEADLINE, _OPEN, _THAW, _PLANNED, _TEAMMATE_THAW, _TEAMMATE_PLANNED = range(7)
_PLANNED_PER_BATCH = 200
_TEAMMATES_BATCH_MS = 1000


def next_at(room: Room) -> int | None:
    return _next_event(room)[0] if room.racing else None


def tick(room: Room, now: int) -> None:
    if (due := next_at(room)) is not None and due <= now:
        room.records.append(Ticked(now))
        run_until(room, now)


def batch_end(room: Room, now: int) -> int:
    """How far one tick should go. A room that was out of memory can have thousands of planned moves due."""
    if not room.racing:
        return now
    if due := [computer_teammates.due_at(room, seat) for seat, it in room.round.members.items() if it.plan]:
        return min(now, min(due) + _TEAMMATES_BATCH_MS)
    plans = {number: len(run.plan) for number, run in room.round.runs.items() if run.plan}
    each = _PLANNED_PER_BATCH // (len(plans) or 1)
    return min([now, *(runs.planned_at(room, number, each) for number in plans if plans[number] > each)])


def run_until(room: Room, now: int) -> None:
    room.state.at = now
    while room.racing and (event := _next_event(room))[0] <= now:
        at, kind, number = event
        if kind == _START:
            open_boards(room, at)
        elif kind == _DEADLINE:
            full_ms = room.state.settings.time_limit_ms + room.round.plans_delay_ms
            runs.finish(room, "cutoff" if at - (room.round.starts_at or 0) < full_ms else "time_limit", at)
        elif kind == _OPEN:
            runs.open_board(room, number, at)
            runs.finish_if_over(room, at)
        elif kind == _THAW:
            run = room.round.runs[number]
            run.status, run.frozen_until = "playing", None
            room.view_dirty = True
        elif kind == _TEAMMATE_THAW:
            room.round.members[number].frozen_until = None
            room.view_dirty = True
        elif kind == _TEAMMATE_PLANNED:
            computer_teammates.play_next(room, number)
            runs.finish_if_over(room, at)
        else:
            runs.play_planned(room, number)
            runs.finish_if_over(room, at)


def open_boards(room: Room, at: int) -> None:
    """End the countdown: the start cell opens for everyone who has no delay."""
    current = room.round
    current.starts_at = current.first_reveal_at = at
    room.state.phase = "playing"
    room.view_dirty = True
    for number, run in current.runs.items():
        if run.status != "delayed":
            runs.open_board(room, number, at)
    runs.finish_if_over(room, at)


def finish_if_over(room: Room, at: int) -> None:
    """Also in the countdown, which is then cut short."""
    if room.state.phase == "countdown" and room.mode.why_over(room.state, room.round):
        open_boards(room, at)
    else:
        runs.finish_if_over(room, at)


def make_up_for_outage(room: Room, lost_ms: int) -> None:
    """Move the deadline back. The racers' clocks ran on, so that an outage cannot shorten a record."""
    if room.state.next_round_at is not None and lost_ms > 0:
        room.state.next_round_at += lost_ms
        room.changed()
    if not room.racing or lost_ms <= 0 or room.facts.fixed_deadline:
        return
    current = room.round
    assert current.starts_at is not None and current.ends_at is not None
    current.ends_at += lost_ms
    if room.state.phase == "countdown":
        current.starts_at += lost_ms
    else:
        current.plans_delay_ms += lost_ms
    room.changed()


def _next_event(room: Room) -> tuple[int, int, int]:
    """When, what, and for which seat. At the deadline's own instant it is too late for anything else."""
    current = room.round
    assert current.starts_at is not None and current.ends_at is not None
    if room.state.phase == "countdown":
        return current.starts_at, _START, 0
    event = current.ends_at, _DEADLINE, 0
    if current.delays:
        event = min([event, *((current.opens_at(number), _OPEN, number) for number in current.closed_runs())])
    for number, run in current.runs.items():
        if run.frozen_until is not None:
            event = min(event, (run.frozen_until, _THAW, number))
        if run.plan:
            event = min(event, (runs.planned_at(room, number), _PLANNED, number))
    for seat, member in current.members.items():
        if member.frozen_until is not None:
            event = min(event, (member.frozen_until, _TEAMMATE_THAW, seat))
        if member.plan:
            event = min(event, (computer_teammates.due_at(room, seat), _TEAMMATE_PLANNED, seat))
    return event
