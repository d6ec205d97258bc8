"""The end of a round: ranks, and the series that they feed."""

import hashlib

from minerace.protocol.text import code_from
from minerace.rooms.room import Room
from minerace.rooms.state import Run, Seat, State


def rank(room: Room, number: int) -> int:
    """One more than the stopped runs that did better, so an exact tie shares a rank."""
    own = _merit(room, number)
    return 1 + sum(_merit(room, other) < own for other, run in room.round.runs.items() if not run.can_move)


def close_round(room: Room, at: int) -> None:
    """Rank the runs, all of which have stopped, and name the game."""
    state, current = room.state, room.round
    merits = sorted(_merit(room, number) for number in current.runs)
    for number, run in current.runs.items():
        run.rank = 1 + merits.index(_merit(room, number))
    spent = sum(run.spent for run in current.runs.values())
    current.game = code_from(hashlib.sha256(f"{current.nonce}/{at}/{spent}".encode()).digest())
    current.finished_at = at
    state.phase = "finished"
    for seat in state.seats.values():
        seat.name, seat.next_name = seat.next_name or seat.name, None
    _score_series(room)
    room.view_dirty = True


def reset_series(room: Room) -> None:
    room.state.series_played = 0
    room.state.series_over = False
    room.state.team_scores = {}
    for seat in room.state.seats.values():
        seat.score = 0


def take_team_score(state: State, seat: Seat) -> None:
    """Joining the winners of a series that is over wins nothing."""
    if seat.team is not None and not state.series_over:
        seat.score = state.team_scores.get(seat.team, 0)


def _merit(room: Room, number: int) -> tuple[int, ...]:
    """Sorts the better result first."""
    run = room.round.runs[number]
    assert run.time_ms is not None
    if run.status == "won":
        return 0, run.time_ms
    tier = 3 if run.stopped == "removed" else 1 if run.walked_at is None else 2
    return tier, -room.fields[number].opened, run.reached_ms


def _score_series(room: Room) -> None:
    state, current = room.state, room.round
    series = state.settings.series
    if series is None or current.retry or not any(_took_part(room, number) for number in current.runs):
        return  # A round that was called off before anyone moved does not count.
    ranks = [run.rank or 0 for run in current.runs.values()]
    for (number, run), own in zip(current.runs.items(), ranks, strict=True):
        if series.kind == "wins":
            points = int(own == 1 and ranks.count(1) == 1)
        else:
            points = sum(own < other for other in ranks) + (run.status == "won")
        points = points if _may_score(run) else 0
        if member := room.member(number):
            state.team_scores[member.team] = state.team_scores.get(member.team, 0) + points
        else:
            state.seats[number].score += points
    for seat in state.seats.values():
        if not seat.left or room.run_of(seat.number):
            take_team_score(state, seat)
    state.series_played += 1
    leading = max(seat.score for seat in state.seats.values())
    state.series_over = (leading if series.kind == "wins" else state.series_played) >= series.target


def _may_score(run: Run) -> bool:
    return run.walked_at is None and run.stopped != "removed"


def _took_part(room: Room, number: int) -> bool:
    field = room.fields[number]
    moved = field.opened > room.round.head_start or field.hits > 0 or field.cleared
    return moved and room.round.runs[number].stopped != "removed"
