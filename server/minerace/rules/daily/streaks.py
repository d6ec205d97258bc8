"""The days that one player has played, and the streaks in them."""

import re
from datetime import date
from typing import Literal, NamedTuple

from msgspec import Struct

from minerace.rules.daily.schedule import ONE_DAY

Status = Literal["playing", "won", "lost"]

_MARKS: dict[Status, str] = {"playing": "P", "won": "W", "lost": "L"}
_MISSED = "-"


class Record(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0
    """Days in a row that were cleared. A day that can still be cleared does not break it."""
    best_streak: int = 0


class PlayedDays(Struct):
    """A stored format: add fields with defaults only."""

    first: date
    marks: str = ""
    """A letter a day from `first` on, so that years take a few kilobytes and no loop."""

    def note(self, day: date, status: Status) -> None:
        """In any order, since yesterday's attempt can end after today's. A result is never taken back."""
        if day < self.first:
            self.first, self.marks = day, _MISSED * (self.first - day).days + self.marks
        index = (day - self.first).days
        marks = self.marks.ljust(index + 1, _MISSED)
        if marks[index] in {"playing": "-", "lost": "-P", "won": "-PL"}[status]:
            self.marks = marks[:index] + _MARKS[status] + marks[index + 1 :]

    def days(self, status: Status | None = None) -> list[date]:
        wanted = _MARKS[status] if status else f"[^{_MISSED}]"
        return [self.first + found.start() * ONE_DAY for found in re.finditer(wanted, self.marks)]

    def record(self, today: date) -> Record:
        # Yesterday is missed only once it is over, and today not at all.
        decided = self.marks.ljust((today - self.first).days, _MISSED).rstrip("P")
        return Record(
            played=len(self.marks) - self.marks.count(_MISSED),
            won=self.marks.count("W"),
            streak=len(decided) - len(decided.rstrip("W")),
            best_streak=max(map(len, re.findall("W+", self.marks)), default=0),
        )
