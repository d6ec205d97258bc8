"""Where the daily board's days and weeks turn."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from minerace.rules.board import PRESETS, Board

ONE_DAY = timedelta(days=1)
_DATE = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)", re.ASCII)


@dataclass(frozen=True)
class Schedule:
    zone: tzinfo = UTC
    board: Board = PRESETS["large"]

    def date_at(self, at: int) -> date:
        return datetime.fromtimestamp(at // 1000, self.zone).date()

    def end_of(self, day: date) -> int:
        """Where the clocks skip midnight this is the moment of the skip, and where they repeat it, the first."""
        return int(datetime.combine(day + ONE_DAY, time(), self.zone).timestamp()) * 1000


def week_of(day: date) -> list[date]:
    """Monday to Sunday."""
    return [day + (number - day.weekday()) * ONE_DAY for number in range(7)]


def parse_date(text: str) -> date | None:
    found = _DATE.fullmatch(unicodedata.normalize("NFKC", text).strip())
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None
