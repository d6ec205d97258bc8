"""The table of each day and of each week. Reading one costs the same however many have played."""

from datetime import date
from typing import NamedTuple

from minerace.rules.daily.schedule import week_of
from minerace.store.contract import Rankings
from minerace.store.daily.attempts import Attempt, Attempts
from minerace.store.players import Player, Players

_PER_MISS = 10**8
"""A score is the time taken, plus this for each board not cleared. It is more than a week's attempts can last."""


class DayRow(NamedTuple):
    rank: int | None
    """None for a board that was not cleared."""
    player: Player
    attempt: Attempt


class WeekRow(NamedTuple):
    rank: int
    player: Player
    won: int
    time_ms: int


class Tables:
    def __init__(self, rankings: Rankings, attempts: Attempts, players: Players) -> None:
        self._rankings = rankings
        self._attempts = attempts
        self._players = players

    async def enter(self, day: date, player: str, attempt: Attempt) -> None:
        """Repeating this changes nothing."""
        won, bots = attempt.status == "won", attempt.bots
        await self._rankings.set(_day_table(day, bots), player, (attempt.time_ms or 0) if won else _PER_MISS)
        await self._rankings.remove(_day_table(day, not bots), player)
        if won:
            week = await self._attempts.get_many([(each, player) for each in week_of(day)])
            score = sum(
                (it.time_ms or 0) if it and it.status == "won" and it.bots == bots else _PER_MISS
                for it in week
            )
            await self._rankings.set(_week_table(day, bots), player, score, only_lower=True)

    async def of_day(self, day: date, bots: bool, count: int) -> list[DayRow]:
        """The fastest first, and last those who did not clear it."""
        rows = await self._top(_day_table(day, bots), count)
        attempts = await self._attempts.get_many([(day, player.id) for _, player, _ in rows])
        return [
            DayRow(rank if score < _PER_MISS else None, player, attempt)
            for (rank, player, score), attempt in zip(rows, attempts, strict=True)
            if attempt
        ]

    async def place(self, day: date, attempt: Attempt) -> int | None:
        """Its rank in the day's table, however far down."""
        if attempt.status != "won":
            return None
        return 1 + await self._rankings.count_below(_day_table(day, attempt.bots), attempt.time_ms or 0)

    async def of_week(self, day: date, bots: bool, count: int) -> list[WeekRow]:
        """By boards cleared, and then by their total time."""
        rows = await self._top(_week_table(day, bots), count)
        return [
            WeekRow(rank, player, 7 - score // _PER_MISS, score % _PER_MISS) for rank, player, score in rows
        ]

    async def erase(self, player: str, days: list[date]) -> None:
        for bots in (False, True):
            for table in {name(day, bots) for day in days for name in (_day_table, _week_table)}:
                await self._rankings.remove(table, player)

    async def _top(self, table: str, count: int) -> list[tuple[int, Player, int]]:
        """Rank, player and score. A row that a ban has not yet removed is passed over."""
        asked = count
        while True:
            rows = await self._rankings.top(table, asked)
            players = await self._players.find(member for member, _ in rows)
            shown = [(it, score) for member, score in rows if (it := players.get(member)) and not it.banned]
            if len(shown) >= count or len(rows) < asked:
                break
            asked *= 2
        ranks: dict[int, int] = {}
        return [
            (ranks.setdefault(score, place), player, score)
            for place, (player, score) in enumerate(shown[:count], 1)
        ]


def _day_table(day: date, bots: bool) -> str:
    return f"daily:day:{day}:{bots:d}"


def _week_table(day: date, bots: bool) -> str:
    return f"daily:week:{week_of(day)[0]}:{bots:d}"
