"""Rows for records to count."""

import itertools

from minerace.rooms.play.unfinished import Attempt
from minerace.store.records.rows import FRESH, Row

_numbers = itertools.count(1)


def row(status="won", time_ms=10_000, *, at=None, attempt=None, **fields):
    """Each ends later than the last, unless `at` says otherwise. `attempt` is when its board was begun."""
    number = next(_numbers)
    at = number if at is None else at
    plain = {
        "seat": 0,
        "mode": "solo",
        "width": 8,
        "height": 8,
        "mines": 10,
        "no_guess": False,
        "kind": FRESH,
    }
    measures = {"rank": 1, "solved_bbbv": 20, "clicks": 25, "timed_ms": time_ms if status == "won" else None}
    return Row(
        at=at,
        ended_at=at,
        game=None if status == "abandoned" else f"G{number}",
        status=status,
        time_ms=time_ms,
        attempt=None if attempt is None else Attempt(b"%d" % attempt, attempt),
        **plain | measures | fields,
    )
