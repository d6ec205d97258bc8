"""Best times. A table only orders players; each row's details are in that player's `bests`."""

import re
from typing import NamedTuple

from minerace.rules.board import PRESETS
from minerace.store.contract import Rankings
from minerace.store.lifetimes import DAY_MS
from minerace.store.players import Best, Player, Players

WEEK_MS = 7 * DAY_MS
_FIRST_MONDAY_MS = 4 * DAY_MS  # 1 January 1970 was a Thursday.
_TABLE_NAME = re.compile(r"times:(\w+):([01]):([01]):(all|\d+)")


def week_of(at: int) -> int:
    return (at - _FIRST_MONDAY_MS) // WEEK_MS


class Table(NamedTuple):
    preset: str
    no_guess: bool
    bots: bool
    week: int | None = None

    def __str__(self) -> str:
        return (
            f"times:{self.preset}:{self.no_guess:d}:{self.bots:d}:{'all' if self.week is None else self.week}"
        )


def rows_of(player: Player) -> dict[Table, Best]:
    """The player's rows in the tables that this release knows."""
    rows = {}
    for name, best in player.bests.items():
        if (found := _TABLE_NAME.fullmatch(name)) and found[1] in PRESETS:
            week = None if found[4] == "all" else int(found[4])
            rows[Table(found[1], found[2] == "1", found[3] == "1", week)] = best
    return rows


class Leaderboards:
    def __init__(self, rankings: Rankings, players: Players) -> None:
        self._rankings = rankings
        self._players = players

    async def top(self, table: Table, count: int) -> list[tuple[Player, Best]]:
        name = str(table)
        members = [member for member, _ in await self._rankings.top(name, count)]
        players = await self._players.collection.get_many(members)
        rows = [(player, player.bests[name]) for player in players if player and name in player.bests]
        return sorted(rows, key=lambda row: (row[1].time_ms, row[1].at))

    async def place(self, table: Table, player_id: str) -> int | None:
        return await self._rankings.place(str(table), player_id)

    async def submit(self, player_id: str, table: Table, best: Best) -> tuple[list[Table], Best | None]:
        """Enter a time for all time and for its week. Repeating this changes nothing.

        Returns the tables where it is the player's row, and the all-time row that it pushed out.
        """
        week = week_of(best.at)
        tables = [table, table._replace(week=week)]
        beaten = None

        def improve(player: Player) -> None:
            nonlocal beaten
            beaten = player.bests.get(str(table))
            for past in rows_of(player):
                if (past.week or week) < week:
                    del player.bests[str(past)]
            for name in map(str, tables):
                if name not in player.bests or best.time_ms < player.bests[name].time_ms:
                    player.bests[name] = best

        player = await self._players.change(player_id, improve)
        if player is None:
            return [], None
        held = [each for each in tables if player.bests[str(each)] == best]
        if not player.banned:
            for each in held:
                await self._list(player, each)
        return held, beaten if table in held and beaten != best else None

    async def remove(self, player_id: str, table: Table) -> bool:
        """Strike a player's row for good. False if there was none."""
        found = False

        def strike(player: Player) -> None:
            nonlocal found
            found = player.bests.pop(str(table), None) is not None

        await self._players.change(player_id, strike)
        await self._rankings.remove(str(table), player_id)
        return found

    async def show(self, player: Player, shown: bool) -> None:
        """List or unlist all of a player's rows, keeping the times."""
        if shown:
            for table in rows_of(player):
                await self._list(player, table)
        else:
            for name in player.bests:
                await self._rankings.remove(name, player.id)

    async def _list(self, player: Player, table: Table) -> None:
        time_ms = player.bests[str(table)].time_ms
        ttl_ms = None if table.week is None else WEEK_MS
        await self._rankings.set(str(table), player.id, time_ms, only_lower=True, ttl_ms=ttl_ms)
