"""Each day's board and end. They are stored at first use, so that no later change of options can move them."""

import datetime
import secrets
from datetime import date

from msgspec import Struct

from minerace.rules.board import Board
from minerace.rules.daily.schedule import ONE_DAY, Schedule
from minerace.store.collection import Collection
from minerace.store.contract import Documents

FIRST_DAY = date(2000, 1, 1)
"""Looking at a past day stores it, so there must be a first."""
_ZONES_APART_DAYS = 2


class Day(Struct):
    """A stored format: add fields with defaults only."""

    date: datetime.date  # From Python 3.14 on, a plain `date` would name the field itself.
    board: Board
    zone: str
    ends_at: int
    """In Unix time."""
    seed: str
    """Drawn for this day alone, so that no backup holds the boards to come."""
    closed: bool = False
    """No attempt may begin."""
    opened: bool = False
    """No attempt runs either, and the board is public."""

    def is_over(self, now: int) -> bool:
        return self.closed or now >= self.ends_at


class Days:
    """`now` is Unix time."""

    def __init__(self, documents: Documents, schedule: Schedule) -> None:
        self._days = Collection(documents, "daily:day", Day)
        self._schedule = schedule

    async def get(self, day: date) -> Day | None:
        return await self._days.get(str(day))

    async def date_at(self, now: int) -> date:
        """Today's date, without storing anything."""
        found = await self._find_today(now)
        return found.date if isinstance(found, Day) else found

    async def today(self, now: int) -> Day:
        found = await self._find_today(now)
        day = found if isinstance(found, Day) else await self._use(found)
        while day.is_over(now):  # The clock was once set far ahead.
            day = await self._use(day.date + ONE_DAY)
        return day

    async def past(self, day: date) -> Day:
        """A day before today. If nobody used it then, it is public from the start and can never be ranked."""
        return await self._use(day, closed=True, opened=True)

    async def close(self, day: date) -> None:
        await self._mark(day, "closed")

    async def open(self, day: date) -> None:
        await self._mark(day, "opened")

    async def _find_today(self, now: int) -> Day | date:
        """A stored day runs to its end in the zone that it began in, and no date comes twice."""
        local = self._schedule.date_at(now)
        near = [local + step * ONE_DAY for step in range(-_ZONES_APART_DAYS, _ZONES_APART_DAYS + 1)]
        stored = [day for day in await self._days.get_many(list(map(str, near))) if day]
        running = next((day for day in stored if not day.is_over(now)), None)
        return running or max([local, *(day.date + ONE_DAY for day in stored)])

    async def _use(self, day: date, **flags: bool) -> Day:
        schedule = self._schedule
        new = Day(
            day, schedule.board, str(schedule.zone), schedule.end_of(day), secrets.token_hex(16), **flags
        )
        return await self._days.update(str(day), lambda stored: stored or new) or new

    async def _mark(self, day: date, flag: str) -> None:
        def mark(stored: Day | None) -> Day | None:
            if stored:
                setattr(stored, flag, True)
            return stored

        await self._days.update(str(day), mark)
