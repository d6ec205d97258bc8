"""A room in memory: its state, the boards that follow from it, and what has changed lately.

The rules that change a room are functions in the modules beside this one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, final

from mypy_extensions import mypyc_attr

from minerace.protocol.refusals import LeftReason
from minerace.protocol.unknown import Unknown
from minerace.protocol.wire import Reply
from minerace.rooms.log_records import Record
from minerace.rooms.modes import mode_of
from minerace.rooms.state import AWAY_MS, Line, Member, Round, Run, Seat, Settings, State
from minerace.rooms.steps import Steps, at_once, moves_in_batches
from minerace.rules.board import Cell
from minerace.rules.layout import Layout
from minerace.rules.minefield import Changes, Minefield, progress

MAX_CELLS = 20_000
LARGE_CELLS = 1024
"""Twice the largest preset. On a larger board one move can take milliseconds."""


@final
@dataclass(frozen=True, slots=True)
class Work:
    """Something too slow for the event loop. Run `function(*args)` elsewhere, then `finish(result, now)`."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    finish: Callable[[Any, int], Reply]
    quick: bool


def most_boards(rules: Settings) -> int:
    """A computer racer's plan weighs as much as a board."""
    return MAX_CELLS // rules.board.cells


@mypyc_attr(serializable=True, weakrefs=True)
class Room:
    def __init__(self, state: State, now: int, secret: Callable[[], str], move_limit: int | None) -> None:
        """A state that has a round must be laid out next."""
        self.state = state
        self.mode = mode_of(state)
        self.facts = self.mode.facts
        self.secret = secret
        """Gives 128 fresh random bits as text."""
        self.move_limit = move_limit
        self.layouts: list[Layout] = []
        self.fields: dict[int, Minefield] = {}
        """By run."""
        self.played_ahead: dict[int, tuple[Run, Minefield]] = {}
        """By run: how a long recording ends."""

        # Who is here is not stored: after a restart nobody is, and everybody has time to come back.
        players = [seat.number for seat in state.seats.values() if seat.player]
        self.away_since = {number: state.away_when_unloaded.get(number, now) for number in players}
        self.watchers = 0
        self.closed: LeftReason | None = None

        # Not yet stored.
        self.records: list[Record] = []
        self.needs_checkpoint = False
        self.records_since_checkpoint = 0
        self.unknown: Unknown | None = None

        # Not yet shown.
        self.changed_cells: list[tuple[int, Changes]] = []
        """By run."""
        self.working: set[int] = set()
        """The seats that changed a shared board."""
        self.points: dict[int, Cell] = {}
        """By seat."""
        self.new_lines: list[Line] = []
        self.redactions = 0
        """How often chat was changed after it was shown, which no delta can say."""
        self.view_dirty = True
        """Something other than cells and progress may look different."""

    def lay_out(self) -> None:
        at_once(self.laying_out())

    def laying_out(self) -> Steps[None]:
        """Build each run's board by playing its moves."""
        board, current = self.state.settings.board, self.state.round
        self.layouts = []
        self.fields = {}
        self.played_ahead = {}
        self.changed_cells = []
        self.working, self.points = set(), {}
        if current is None:
            return
        for placement in current.placements:
            yield
            self.layouts.append(placement.on(board))
        safe_start = not self.facts.counts_down and current.seed is not None
        for number, run in current.runs.items():
            field = self.fields[number] = Minefield(
                board, self.layouts, safe_start=safe_start, undoable=self.facts.may_undo
            )
            if current.position:
                field.begin_at(current.position.cells)
            for moves in moves_in_batches(run):
                yield from field.replay(moves)

    def changed(self) -> None:
        """Note a change that no record describes."""
        self.needs_checkpoint = self.view_dirty = True

    @property
    def round(self) -> Round:
        assert self.state.round is not None
        return self.state.round

    @property
    def racing(self) -> bool:
        """Whether a race's round runs, countdown included."""
        return self.facts.counts_down and self.state.phase in ("countdown", "playing")

    @property
    def unsettled(self) -> bool:
        """Whether a finished game has yet to reach the archive, the leaderboards and the ratings."""
        return self.state.phase == "finished" and not self.round.settled

    def run_of(self, seat: int | None) -> Run | None:
        current = self.state.round
        return current.runs.get(current.shared.get(seat, seat)) if current and seat is not None else None

    def member(self, seat: int | None) -> Member | None:
        """None unless the seat is on a shared board."""
        current = self.state.round
        return current.members.get(seat) if current and seat is not None else None

    def can_move(self, seat: int | None) -> bool:
        run = self.run_of(seat)
        return run is not None and run.can_move

    def progress(self, seat: int) -> int:
        current = self.state.round
        field = current and self.fields.get(current.shared.get(seat, seat))
        if current and field and field.opened:
            return progress(field.opened, current.opening_cells, field.board)
        return 0

    def capacity(self, rules: Settings | None = None) -> int:
        rules = rules or self.state.settings
        return self.facts.seats if self.mode.teams(rules) else min(self.facts.seats, most_boards(rules))

    def present_seats(self) -> list[Seat]:
        return [seat for seat in self.state.seats.values() if not seat.left]

    def online_players(self) -> list[Seat]:
        return [seat for seat in self.present_seats() if seat.player and seat.number not in self.away_since]

    def racers(self, now: int) -> list[Seat]:
        """Those who would be in a round that began now."""
        return [it for it in self.present_seats() if not it.sitting_out and not self.long_away(it, now)]

    def long_away(self, seat: Seat, now: int) -> bool:
        return now - self.away_since.get(seat.number, now) >= AWAY_MS

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat in self.present_seats() if seat.player == player), None)
