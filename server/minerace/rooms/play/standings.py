"""The end of a round: ranks, and the series that they feed."""

import hashlib

from minerace.protocol.text import code_from
from minerace.rooms.room import Room


def merit(room: Room, number: int) -> tuple[int, ...]:
    """Sorts the better result first. Equal values are a true tie."""
    run = room.round.runs[number]
    assert run.time_ms is not None
    if run.status == "won":
        return 0, run.time_ms
    if run.walked_at is not None and room.facts.rated:
        return 2, -run.walked_at
    return 1, -room.fields[number].opened, run.reached_ms


def close_round(room: Room, at: int) -> None:
    """Rank the runs, all of which have stopped, and name the game."""
    state, current = room.state, room.round
    # Winners were ranked as they finished, which also orders those within one millisecond.
    order = sorted(current.runs, key=lambda number: (merit(room, number), current.runs[number].rank or 0))
    for rank, number in enumerate(order, 1):
        current.runs[number].rank = rank
    spent = sum(run.spent for run in current.runs.values())
    current.game = code_from(hashlib.sha256(f"{current.nonce}/{at}/{spent}".encode()).digest())
    current.finished_at = at
    state.phase = "finished"
    for seat in state.seats.values():
        seat.name, seat.next_name = seat.next_name or seat.name, None
    _score_series(room, order)
    room.view_dirty = True


def reset_series(room: Room) -> None:
    room.state.series_played = 0
    room.state.series_over = False
    for seat in room.state.seats.values():
        seat.score = 0


def _score_series(room: Room, order: list[int]) -> None:
    state, current = room.state, room.round
    series = state.settings.series
    if series is None or not any(_took_part(room, number) for number in order):
        return  # A round that was called off before anyone moved does not count.
    merits = [merit(room, number) for number in order]
    if series.kind == "wins":
        _award(room, order[0], merits.count(merits[0]) == 1 or current.runs[order[0]].status == "won")
    else:
        for number, own in zip(order, merits, strict=True):
            beaten = sum(own < other for other in merits)
            _award(room, number, beaten + (current.runs[number].status == "won"))
    state.series_played += 1
    leading = max(seat.score for seat in state.seats.values())
    state.series_over = (leading if series.kind == "wins" else state.series_played) >= series.target


def _award(room: Room, run: int, points: int) -> None:
    for seat in room.round.seats_on(run):
        room.state.seats[seat].score += points


def _took_part(room: Room, number: int) -> bool:
    field = room.fields[number]
    return field.opened > room.round.head_start or field.hits > 0 or field.cleared
