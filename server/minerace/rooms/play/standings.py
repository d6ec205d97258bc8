"""The end of a round: ranks, and the series that they feed."""

import hashlib

from minerace.protocol.text import code_from
from minerace.rooms.play import breaks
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
    breaks.begin(state, at, anyone_moved=_anyone_moved(room))
    room.view_dirty = True


def reset_series(room: Room) -> None:
    room.state.series_played = 0
    room.state.series_over = False
    room.state.team_scores = {}
    for seat in room.state.seats.values():
        seat.score = 0
    room.state.next_round_at = None
    name_series(room.state, room.state.round_number + 1)


def name_series(state: State, first_round: int) -> None:
    """Its id does not lead back to the room. One that is replaced before any round passes its id on."""
    digest = hashlib.sha256(f"series/{state.id}/{first_round}".encode()).digest()
    state.series_id = code_from(digest) if state.settings.series else None


def series_points(room: Room) -> dict[int, int] | None:
    """By run, what the finished round is worth. None if it does not count, as when it was called off at once."""
    current, series = room.round, room.state.settings.series
    if series is None or current.retry or not _anyone_moved(room):
        return None
    ranks = [run.rank or 0 for run in current.runs.values()]
    worth = {}
    for (number, run), own in zip(current.runs.items(), ranks, strict=True):
        if series.kind == "wins":
            points = int(own == 1 and ranks.count(1) == 1)
        else:
            points = sum(own < other for other in ranks) + (run.status == "won")
        worth[number] = points if _may_score(run) else 0
    return worth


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
    state = room.state
    series = state.settings.series
    if series is None or (worth := series_points(room)) is None:
        return
    for number, points in worth.items():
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


def _anyone_moved(room: Room) -> bool:
    return any(_took_part(room, number) for number in room.round.runs)


def _took_part(room: Room, number: int) -> bool:
    field = room.fields[number]
    moved = field.opened > room.round.opening_cells or field.hits > 0 or field.cleared
    return moved and room.round.runs[number].stopped != "removed"
