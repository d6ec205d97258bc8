"""What one kind of game may do differently from another, and what it does by default."""

from collections.abc import Mapping
from typing import ClassVar, Literal, NamedTuple

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Create, SetsRoom, Start
from minerace.rooms import settings
from minerace.rooms.state import Ended, Placement, Report, Round, Run, Seat, Settings, State, Stopped
from minerace.rules.board import PRESETS
from minerace.rules.game import Game
from minerace.rules.layout import Layout
from minerace.rules.minefield import Move
from minerace.rules.modes import Facts


class Step(NamedTuple):
    """Something that a room does unasked."""

    at: int
    action: Literal["start", "call_off", "forfeit", "end", "decide"]
    seats: tuple[int, ...] = ()
    why: Stopped = "away"
    """Of a forfeit."""


class Claim(NamedTuple):
    """A player's one attempt at a challenge, which the store gives to the first room that asks."""

    code: str
    player: str
    room: str


class Mode:
    """It has no state of its own: one instance serves every room of its kind."""

    facts: ClassVar[Facts]
    board_attempts: ClassVar[int] = 1
    """How many seeds a room that starts by itself tries before it closes for want of a board."""

    def default_settings(self, request: Create) -> Settings:
        return Settings(PRESETS["large"], no_guess=request.layout is None)

    def set_up(self, state: State, request: Create, game: Game | None) -> Refusal | None:
        """Fill in a new room, whose creator has seat 0. `game` is the one that the request names, if any."""
        if request.board is None and request.layout is None:
            return Refusal("bad_request", "Give a `board` or a `layout`.")
        if name := settings.first_not_taken(request, self.facts):
            return Refusal("bad_request", f"`{name}` is for {settings.who_takes(name)} only.")
        if refusal := self.refuse_values(request):
            return refusal
        result = settings.read(request, self.default_settings(request))
        if isinstance(result, Refusal):
            return result
        state.settings, layout = result
        state.next_seed = request.seed or None
        state.next_placement = Placement.of(layout) if layout else None
        return None

    def refuse_values(self, request: SetsRoom) -> Refusal | None:
        """Of settings that the mode takes."""
        return None

    def next_board(self, state: State, request: Start) -> str | Layout | Refusal | None:
        """The seed or layout that someone chose for the round that is to begin. None for a secret one."""
        given = settings.read_layout(request) or request.seed or None
        if request.retry:
            if given is not None:
                return Refusal("bad_request", "`retry` cannot go with `seed` or `layout`.")
            if state.phase != "finished" or state.round is None:
                return Refusal("wrong_phase", "Only a finished board can be played again.")
            return state.round.placements[-1].on(state.settings.board)
        if given is None and state.next_placement:
            return state.next_placement.on(state.settings.board)
        return given or state.next_seed

    def secret_seed(self, state: State) -> str | None:
        """The seed of a board that nobody chose. None for a fresh one."""
        return None

    def prepare_round(self, state: State, new: Round) -> None:
        """Add to a round that is about to replace the state's."""

    def apply_settings(self, state: State) -> None:
        """Carry a change of the settings into the round under way."""

    def next_is_known(self, state: State) -> bool:
        return bool(state.next_seed or state.next_placement)

    def claim(self, state: State) -> Claim | None:
        """What to claim before a round begins, and to record its result under."""
        return None

    def teams(self, rules: Settings) -> int:
        """How many boards the seats share. With 0, each has its own."""
        return rules.teams

    def recorded_moves(self, state: State, seat: Seat) -> list[Move]:
        """What the server is to play for this seat after the opening."""
        return []

    def on_leave(self, state: State) -> Literal["forfeit", "give_up", "close"]:
        """Both "forfeit" and "give_up" end the seat's run. With "give_up" the player keeps the seat."""
        return "forfeit"

    def cutoff_ms(self, state: State, cleared_by: Seat) -> int | None:
        """How long the round runs on after this seat has cleared its board. None leaves the deadline."""
        return state.settings.cutoff_ms or None

    def why_over(self, state: State, current: Round) -> Ended | None:
        """None while the round has someone to wait for."""
        return None if any(run.can_move for run in current.runs.values()) else "done"

    def ranked_ms(self, current: Round, run: Run) -> int:
        """The time of a clean win, as a leaderboard takes it."""
        assert run.time_ms is not None
        return run.time_ms

    def shows_secrets(self, state: State) -> bool:
        """Whether the round's seed and mines may be seen."""
        return state.phase == "finished"

    def shows_own_layout(self, state: State) -> bool:
        """Whether a player is sent the mines under their own board."""
        return False

    def shows_players(self, state: State) -> bool:
        """Whether anyone may know who else has a seat."""
        return True

    def next_step(self, state: State, away_since: Mapping[int, int]) -> Step | None:
        return None

    def decide(self, state: State, losers: tuple[int, ...]) -> None:
        """Take a step of that name."""

    def after_round(self, state: State) -> None:
        """Once for each round, when it has been archived."""

    def withdraw(self, state: State, player: str) -> bool:
        """The player has left whatever this room is part of. True if that changes the state."""
        return False

    def recover(self, state: State, now: int) -> None:
        """The room has been restored from its log."""

    def stays_loaded(self, state: State) -> bool:
        """Whether the room stays in memory with nobody there."""
        return False

    def report(self, state: State, closed: bool) -> Report | None:
        """What the store must hold for the room's tournament."""
        return None

    def room_fields(self, state: State) -> dict[str, object]:
        """Public fields that this mode fills in."""
        return {}
