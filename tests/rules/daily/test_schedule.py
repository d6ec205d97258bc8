from datetime import date
from zoneinfo import ZoneInfo

import pytest

from minerace.rules.daily.schedule import ONE_DAY, Schedule, parse_date, week_of

HOUR_MS = 3_600_000


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Berlin", "2025-03-30", 23),
        ("Europe/Berlin", "2025-10-26", 25),
        ("America/Santiago", "2024-09-08", 23),  # It has no midnight.
        ("America/Santiago", "2024-04-06", 25),
        ("America/Havana", "2024-11-03", 25),  # It has two.
        ("Australia/Lord_Howe", "2024-10-06", 23.5),
        ("Asia/Kathmandu", "2024-02-29", 24),
    ],
)
def test_a_day_lasts_from_its_first_local_instant_to_its_last(zone, day, hours):
    schedule, day = Schedule(ZoneInfo(zone)), date.fromisoformat(day)
    begins, ends = schedule.end_of(day - ONE_DAY), schedule.end_of(day)
    assert (ends - begins) / HOUR_MS == hours
    edges = [schedule.date_at(at) for at in (begins - 1, begins, ends - 1, ends)]
    assert edges == [day - ONE_DAY, day, day, day + ONE_DAY]


def test_a_week_runs_from_monday_to_sunday_across_a_new_year():
    week = week_of(date(2027, 1, 3))
    assert (week[0], week[-1], len(week)) == (date(2026, 12, 28), date(2027, 1, 3), 7)
    assert week_of(week[0]) == week


def test_a_date_is_read_as_typed_or_not_at_all():
    assert parse_date(" 2026-3-09\n") == parse_date("2026-03-09") == date(2026, 3, 9)
    for wrong in ("", "2026-02-30", "0000-01-01", "20260309", "2026-W10-1", "9.3.2026", "2026-03-09T00"):
        assert parse_date(wrong) is None
