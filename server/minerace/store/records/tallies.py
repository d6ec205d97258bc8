"""What rows add up to. Each sum has a bounded size, however many games are in it.

These structures are a stored format: add fields with defaults only.
"""

from collections.abc import Iterable

from msgspec import Struct, field

from minerace.rules.board import Board
from minerace.store.records.rows import Row

RECENT_WINS = 10
MOST_POINTS = 48
MOST_CUSTOM_BOARDS = 40


class Wins(Struct, array_like=True, frozen=True, gc=False):
    """The sums of some wins in a row. A game from format 1 may have left only its time."""

    at: int = 0
    count: int = 0
    time_ms: int = 0
    measured: int = 0
    bbbv_per_s: float = 0.0
    efficiency: float = 0.0

    def __add__(self, later: "Wins") -> "Wins":
        return Wins(
            later.at,
            self.count + later.count,
            self.time_ms + later.time_ms,
            self.measured + later.measured,
            self.bbbv_per_s + later.bbbv_per_s,
            self.efficiency + later.efficiency,
        )


class Best(Struct):
    time_ms: int | None = None
    bbbv_per_s: float | None = None
    efficiency: float | None = None


class Tally(Struct):
    """A player's games of one kind on one board."""

    kind: str
    width: int
    height: int
    mines: int
    no_guess: bool
    last_at: int = 0
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best: Best = field(default_factory=Best)
    recent: list[Wins] = []
    points: list[Wins] = []
    """All wins, oldest first, in groups that double in size whenever there are too many."""

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, self.mines)

    def add(self, row: Row) -> None:
        won = row.status == "won"
        self.last_at = max(self.last_at, row.ended_at)
        self.played += 1
        self.won += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if row.timed_ms is not None:
            self._add_win(row, row.timed_ms)

    def _add_win(self, row: Row, time_ms: int) -> None:
        best, pace, efficiency = self.best, row.bbbv_per_s, row.efficiency
        best.time_ms = time_ms if best.time_ms is None else min(best.time_ms, time_ms)
        if pace is None or efficiency is None:
            win = Wins(row.at, 1, time_ms)
        else:
            win = Wins(row.at, 1, time_ms, 1, pace, efficiency)
            best.bbbv_per_s = max(best.bbbv_per_s or 0, pace)
            best.efficiency = max(best.efficiency or 0, efficiency)
        self.recent = [*self.recent[1 - RECENT_WINS :], win]
        points = self.points
        if points and points[-1].count < points[0].count:
            points[-1] += win
        elif len(points) < MOST_POINTS:
            points.append(win)
        else:
            self.points = [*map(Wins.__add__, points[::2], points[1::2]), win]


def add_rows(tallies: list[Tally], rows: Iterable[Row]) -> list[Tally]:
    """The last played first. Custom boards that have long not been played are dropped."""
    found = {(it.kind, it.width, it.height, it.mines, it.no_guess): it for it in tallies}
    for row in rows:
        if row.counted:
            key = row.kind, row.width, row.height, row.mines, row.no_guess
            if key not in found:
                found[key] = Tally(*key)
            found[key].add(row)
    ordered = sorted(found.values(), key=lambda it: -it.last_at)
    for stale in [it for it in ordered if it.board.preset is None][MOST_CUSTOM_BOARDS:]:
        ordered.remove(stale)
    return ordered


class Versus(Struct):
    """One player's rounds against another."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    pages: int = 0
    """The pages of the player's history before this one are counted in it."""

    @property
    def rounds(self) -> int:
        return self.wins + self.losses + self.draws

    def add(self, rival: str, rows: Iterable[Row]) -> None:
        for row in rows:
            if row.rank is not None and (theirs := row.rivals.get(rival)) is not None:
                self.wins += row.rank < theirs
                self.losses += row.rank > theirs
                self.draws += row.rank == theirs
