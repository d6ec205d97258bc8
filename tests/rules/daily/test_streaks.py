import random
from datetime import date

import pytest

from minerace.rules.daily.schedule import ONE_DAY
from minerace.rules.daily.streaks import PlayedDays

TODAY = date(2026, 3, 1)
STATUS = {"W": "won", "L": "lost", "P": "playing"}


@pytest.mark.parametrize(
    ("until_today", "record"),
    [
        ("W", (1, 1, 1, 1)),
        ("P", (1, 0, 0, 0)),
        ("WWW.", (3, 3, 3, 3)),
        ("WWWP", (4, 3, 3, 3)),
        ("WWP.", (3, 2, 2, 2)),
        ("WWW..", (3, 3, 0, 3)),
        ("WW.P", (3, 2, 0, 2)),
        ("WWWL", (4, 3, 0, 3)),
        ("WWWLW.WW", (7, 6, 2, 3)),
    ],
)
def test_a_streak_is_days_cleared_in_a_row_in_whatever_order_they_are_noted(until_today, record):
    days = [(TODAY - ago * ONE_DAY, mark) for ago, mark in enumerate(reversed(until_today)) if mark != "."]
    notes = [(day, status) for day, mark in days for status in ("playing", STATUS[mark]) * 2]
    random.Random(until_today).shuffle(notes)
    played = PlayedDays(notes[0][0])
    for note in notes:
        played.note(*note)
    assert played.record(TODAY) == record
    assert played.days() == sorted(day for day, _ in days)
