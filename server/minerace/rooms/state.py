"""All that a room must remember.

These structures are a stored format: a checkpoint is a `State`. Add fields with defaults only.
"""

import struct
from typing import Literal, get_args

from msgspec import Struct, field

from minerace.protocol.requests import Handicaps, Series, Spectators
from minerace.rules.board import Board, Cell
from minerace.rules.game import OnMine, PlayedFrom, Ranked
from minerace.rules.layout import Layout
from minerace.rules.minefield import Move, MoveKind
from minerace.rules.modes import Facts, facts_of

Phase = Literal["waiting", "countdown", "playing", "paused", "finished"]
Status = Literal["delayed", "playing", "frozen", "won", "lost"]
Stopped = Literal["mine", "left", "removed", "away", "withdrawn", "round_over"]
Ended = Literal["done", "cutoff", "time_limit", "host", "forfeit", "idle"]
Decided = Literal["played", "no_show", "withdrawal", "both_absent", "ties", "closed"]

AWAY_MS = 30_000
"""Longer than a reload or a tunnel. Past it a seat sits rounds out, stops being host, and forfeits a duel."""

PACKED_MOVE = struct.Struct(">IBH")
_NO_CELL = 0xFFFF
_KINDS: tuple[MoveKind, ...] = get_args(MoveKind)
_KIND_CODES = {kind: code for code, kind in enumerate(_KINDS)}


class Settings(Struct, frozen=True):
    board: Board
    no_guess: bool
    listed: bool = True
    spectators: Spectators = "live"
    on_mine: OnMine = "out"
    countdown_ms: int = 3000
    time_limit_ms: int = 900_000
    series: Series | None = None
    locked: bool = False
    teams: int = 0
    instant: bool = False
    title: str | None = None
    cutoff_ms: int = 60_000
    auto_start_ms: int = 0
    handicaps: Handicaps = "off"


class Person(Struct, frozen=True):
    """A player, as a room knows them."""

    player: str
    name: str
    bot: bool = False
    rating: int | None = None


class Seat(Struct, omit_defaults=True):
    number: int
    player: str | None
    name: str
    bot: bool = False
    level: int | None = None
    ghost: bool = False
    ghost_of: str | None = None
    """Whose run and name the ghost bears."""
    n: int = 0
    ready: bool = False
    score: int = 0
    left: bool = False
    team: int | None = None
    rating: int | None = None
    rating_change: int | None = None
    next_name: str | None = None
    """Chosen during a round by someone who sees other boards; a name could pass a hint."""
    sitting_out: bool = False
    delay_ms: int | None = None
    """The delay that the host has set."""


class Placement(Struct):
    start: Cell | None
    mines: list[Cell]

    @classmethod
    def of(cls, layout: Layout) -> "Placement":
        return cls(layout.start, layout.mines)

    def on(self, board: Board) -> Layout:
        return Layout(board.width, board.height, self.mines, self.start)


class Run(Struct, omit_defaults=True):
    """One board in a round, with its clock, status and moves. Its cells follow from its moves."""

    status: Status = "playing"
    packed_moves: bytearray = bytearray()
    spent: int = 0
    """Counts towards the limit on moves, and bounds the time that restoring takes."""
    reached_ms: int = 0
    """When the last safe cell so far was opened."""
    frozen_until: int | None = None
    time_ms: int | None = None
    rank: int | None = None
    assisted: bool = False
    walked_at: int | None = None
    """When it was forfeited, which puts it behind all runs that were not."""
    plan: list[Move] = []
    """What a computer racer or ghost has yet to do, last move first."""
    movers: list[int] = []
    """On a shared board, the seat that made each move."""
    stopped: str | None = None
    ranked: Ranked | None = None
    unranked: str | None = None

    def note(self, ms: int, kind: MoveKind, cell: Cell | None) -> None:
        self.spent += 1
        packed_cell = _NO_CELL if cell is None else cell
        self.packed_moves += PACKED_MOVE.pack(ms if ms < 2**32 else 2**32 - 1, _KIND_CODES[kind], packed_cell)

    @property
    def moves(self) -> list[Move]:
        return [
            Move(ms, _KINDS[kind], None if cell == _NO_CELL else cell)
            for ms, kind, cell in PACKED_MOVE.iter_unpack(self.packed_moves)
        ]

    @property
    def last_move_ms(self) -> int:
        last = self.packed_moves[-PACKED_MOVE.size :]
        return int(PACKED_MOVE.unpack(last)[0]) if last else 0

    @property
    def can_move(self) -> bool:
        return self.status in ("playing", "frozen", "delayed")


class Member(Struct, omit_defaults=True):
    """What a seat on a shared board has to itself."""

    team: int
    opened: int = 0
    last_cell: Cell | None = None
    frozen_until: int | None = None
    plan: list[Move] = []
    """A computer racer's, last move first. Each `ms` is the wait before that move."""
    due_ms: int = 0
    """When the plan's next move is due, on the race's clock."""


class Position(Struct):
    """Where a round that plays on from another game begins."""

    source: PlayedFrom
    board: Board
    placement: Placement
    cells: bytes
    set_up: Run
    """Moves that lead to `cells`. The finished game begins with them, so that it plays back like any other."""


class Round(Struct, omit_defaults=True):
    nonce: str
    """Makes the game's id impossible to guess from a chosen seed."""
    seed: str | None
    known: bool
    placements: list[Placement]
    """One, except in solo: none before the first reveal, and one more whenever that is undone."""
    runs: dict[int, Run]
    """A run has the number of the lowest seat on it."""
    starts_at: int | None = None
    ends_at: int | None = None
    first_reveal_at: int | None = None
    opening_cells: int = field(default=0, name="head_start")
    """How many cells the shared opening uncovered."""
    plans_delay_ms: int = 0
    paused_by_player: bool = False
    finished_at: int | None = None
    game: str | None = None
    settled: bool = False
    shared: dict[int, int] = {}
    """The run of each seat that shares one."""
    members: dict[int, Member] = {}
    """By seat, for the same seats."""
    retry: bool = False
    instant: bool = False
    """The player is sent the mines. `known` says only whether someone chose the board."""
    position: Position | None = None
    ended: str | None = None
    delays: dict[int, int] = {}
    """By run, for those whose board opens after the start."""

    def run_number(self, seat: int) -> int:
        return self.shared.get(seat, seat)

    def opens_at(self, run: int) -> int:
        """An outage, in which nobody could play, uses up no head start."""
        assert self.starts_at is not None
        return self.starts_at + self.plans_delay_ms + self.delays[run]

    def closed_runs(self) -> list[int]:
        return [number for number in self.delays if self.runs[number].status == "delayed"]

    def seats_on(self, run: int) -> list[int]:
        if run not in self.shared:
            return [run]
        return [seat for seat, number in self.shared.items() if number == run]


class Line(Struct, omit_defaults=True):
    id: int
    seat: int | None
    player: str
    name: str
    text: str
    at: int
    aside_in_round: int | None
    """Set when the writer was not racing in a running round: racers must not read it before they stop."""
    team: int | None = None
    """Only those who play for this team in the current round may read it."""


class Recording(Struct, omit_defaults=True):
    """The run that a challenge is against."""

    game: str
    seat: int
    placement: Placement
    moves: list[Move]
    code: str | None = None
    """That of the challenge, if a player sent it."""


class Report(Struct, frozen=True, omit_defaults=True):
    """How a match stands. Its room stores a copy for its tournament."""

    next_at: int
    """When the game after these is due."""
    games: tuple[str, ...] = ()
    scores: tuple[int, int] = (0, 0)
    winner: int | None = None
    """A seat."""
    decided: Decided | None = None

    def follows(self, earlier: "Report | None") -> bool:
        """Whether it is news. The first decision stands."""
        if earlier is None:
            return True
        return earlier.decided is None and (self.decided is not None or len(self.games) > len(earlier.games))


class Fixture(Struct, omit_defaults=True):
    """The match of a tournament that a room plays."""

    tournament: str
    title: str
    round: int
    rounds: int
    position: int
    best_of: int
    break_ms: int
    no_show_ms: int
    favourite: int
    """The seat of the better seed."""
    report: Report
    withdrawn: list[int] = []
    patient_until: int = 0
    """No absence counts before this."""


class Form(Struct, array_like=True):
    """How a racer has done lately in this room."""

    paces: list[int] = []
    wins: float = 0
    """Under automatic delays. Each fades with every round."""
    delay_ms: int | None = None
    """The host's delay for a player who has left."""


LOG_KIND = "state"


class State(Struct, tag=LOG_KIND, omit_defaults=True):
    id: str
    invite: str
    mode: str
    settings: Settings
    at: int
    """The latest instant that the room has acted on."""
    phase: Phase = "waiting"
    seats: dict[int, Seat] = {}
    next_seat: int = 0
    host: int | None = None
    round_number: int = 0
    round: Round | None = None
    next_seed: str | None = None
    next_placement: Placement | None = None
    next_position: Position | None = None
    series_played: int = 0
    series_over: bool = False
    series_id: str | None = None
    """A node of format 1 drops it, and the series then goes on under another."""
    next_round_at: int | None = None
    held: bool = False
    form: dict[str, Form] = {}
    organiser: str | None = None
    """The player who is host of a titled room whenever they are there."""
    titled_by: str | None = None
    """Who typed the title: the room's own, or its tournament's."""
    team_scores: dict[int, int] = {}
    rated: bool = False
    challenge: Recording | None = None
    fixture: Fixture | None = None
    day: str | None = None
    """The date whose daily board this is."""
    removed: list[str] = []
    away_when_unloaded: dict[int, int] = field(default_factory=dict, name="away_when_shelved")
    """Since when each seat had been away when the idle room left memory."""
    chat: list[Line] = []

    @property
    def facts(self) -> Facts:
        sent = self.challenge is not None and self.challenge.code is not None
        challenge, match = self.challenge is not None, self.fixture is not None
        return facts_of(self.mode, rated=self.rated, challenge=challenge, sent=sent, match=match)

    def add_seat(self, name: str, player: str | None = None) -> Seat:
        seat = self.seats[self.next_seat] = Seat(self.next_seat, player, name)
        self.next_seat += 1
        return seat
