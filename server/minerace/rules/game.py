"""A finished game, as it is stored and served, and how to play it back.

These structures are a stored format and the answer of `/api/games/ID`: add fields with defaults only.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from minerace.rules.board import Board, Cell
from minerace.rules.layout import Layout
from minerace.rules.minefield import Changes, Minefield, Move, MoveKind
from minerace.rules.modes import Facts, facts_of

OnMine = Literal["out", "freeze"]
FREEZE_MS = 10_000


class Ranked(Struct, frozen=True):
    """A win, as the leaderboards take it."""

    bots: bool
    time_ms: int


class GameSeat(Struct, kw_only=True):
    seat: int
    player: str | None
    name: str
    status: Literal["won", "lost"]
    time_ms: int
    rank: int
    progress: int
    clicks: int
    solved_bbbv: int
    bot: bool = False
    level: int | None = None
    ghost: bool = False
    ghost_of: str | None = None
    stopped: str | None = None
    ranked: Ranked | None = None
    unranked: str | None = None
    delay_ms: int = 0
    """How much later than the start its board was to open."""
    team: int | None = None
    opened: int | None = None
    moves: list[Move]


class SharedMove(NamedTuple):
    ms: int
    kind: MoveKind
    cell: Cell | None
    seat: int


class GameRun(Struct):
    """A shared board, with its seats' moves in the order played."""

    team: int
    seats: list[int]
    moves: list[SharedMove]


class EarlierLayout(Struct):
    """Mines that a solo player's first reveal placed before that reveal was undone."""

    start: Cell
    layout: list[Cell]


class PlayedFrom(Struct, frozen=True):
    """The position that a game began at: another game's, after a seat's first `step` moves."""

    game: str
    seat: int
    step: int
    moves: int
    """How many of this game's first moves only set the position up. They are no clicks, and cannot be undone."""
    solved_bbbv: int


class Game(Struct, kw_only=True):
    id: str
    mode: str
    width: int
    height: int
    mines: int
    layout: list[Cell]
    earlier_layouts: list[EarlierLayout] = []
    generator: int | None
    seed: str | None
    commitment: str | None
    start: Cell | None
    no_guess: bool
    on_mine: OnMine = "out"
    known: bool = False
    rated: bool = False
    bbbv: int
    openings: int
    finished_at: int
    ended: str | None = None
    imported_from: str | None = None
    """The format of the file that an imported game came in."""
    day: str | None = None
    """The date whose daily board this is."""
    tournament: str | None = None
    instant: bool = False
    """The player's client was sent the mines."""
    chosen: bool | None = None
    """The seed or layout was chosen, which `known` cannot tell of an instant game. None in an older record."""
    played_from: PlayedFrom | None = msgspec.field(default=None, name="from")
    seats: list[GameSeat]
    runs: list[GameRun] = []
    """Empty where each seat had a board of its own."""

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, self.mines)

    @property
    def facts(self) -> Facts:
        return facts_of(self.mode, rated=self.rated, challenge=any(seat.ghost for seat in self.seats))

    @property
    def safe_start(self) -> bool:
        """Whether the mines were placed around the player's first reveal."""
        if self.facts.imported:
            return self.start is not None
        return not self.facts.counts_down and self.generator is not None

    @property
    def set_up_moves(self) -> int:
        return self.played_from.moves if self.played_from else 0

    def final_layout(self) -> Layout:
        return Layout(self.width, self.height, self.layout, self.start)

    def seat(self, number: int) -> GameSeat | None:
        return next((seat for seat in self.seats if seat.seat == number), None)

    def run_of(self, number: int) -> GameRun | None:
        return next((run for run in self.runs if number in run.seats), None)

    def whole_run(self, number: int) -> GameSeat | None:
        """The seat as if it had made every move on its board. Play this back, not a seat's own moves."""
        seat, run = self.seat(number), self.run_of(number)
        if seat is None or run is None:
            return seat
        moves = [Move(ms, kind, cell) for ms, kind, cell, _ in run.moves]
        return msgspec.structs.replace(seat, moves=moves, clicks=len(moves))

    def whole_runs(self) -> list[GameSeat]:
        """One for each board, under its lowest seat."""
        if not self.runs:
            return self.seats
        return [seat for run in self.runs if (seat := self.whole_run(min(run.seats)))]

    def new_minefield(self) -> Minefield:
        """A covered board on which any seat's moves do what they did in the game."""
        earlier = [Layout(self.width, self.height, it.layout, it.start) for it in self.earlier_layouts]
        layouts = [*earlier, self.final_layout()]
        facts = self.facts
        return Minefield(
            self.board,
            layouts,
            safe_start=self.safe_start,
            undoable=facts.may_undo,
            extra_flags=facts.imported,
            lasting_moves=self.set_up_moves,
        )

    def final_minefield(self) -> Minefield:
        """A covered board for the moves that stood: with the last layout, and without undo."""
        return Minefield(self.board, [self.final_layout()], extra_flags=self.facts.imported)

    def standing_moves(self, seat: GameSeat) -> list[Move]:
        """The seat's clicks, less those that an undo took back. They give the same final board."""
        kept: list[Move] = []
        changed_at: list[int] = []
        for move, changes in play_back(self.new_minefield(), seat.moves):
            if move.kind == "undo" and changes:
                del kept[changed_at.pop() :]
            elif move.cell is not None:
                if changes:
                    changed_at.append(len(kept))
                kept.append(move)
        return kept


def play_back(field: Minefield, moves: list[Move]) -> Iterator[tuple[Move, Changes]]:
    for move in moves:
        yield move, field.play(move.kind, move.cell)
