"""A match of a tournament: two seats, no host, and a round for each game until one player is through."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec.structs import replace

from minerace.rooms.modes.mode import Mode, Step
from minerace.rooms.state import Decided, Ended, Fixture, Report, Round, Settings, State
from minerace.rules.modes import FACTS

MOST_TIES = 3
IDLE_MS = 60_000
"""The least time to think, however short the wait for someone who is absent."""
RETURN_MS = 10_000
"""After an outage, the time to reconnect before an absence begins to count."""


def new_state(room_id: str, rules: Settings, fixture: Fixture, now: int) -> State:
    return State(room_id, room_id, "race", rules, now, fixture=fixture)


def show_scores(state: State) -> None:
    for seat, score in zip(state.seats.values(), _fixture(state).report.scores, strict=True):
        seat.score = score


class Match(Mode):
    facts = FACTS["match"]
    board_attempts = 5

    def on_leave(self, state: State) -> Literal["give_up"]:
        return "give_up"

    def why_over(self, state: State, current: Round) -> Ended | None:
        """At the first clear or forfeit."""
        if any(run.walked_at is not None for run in current.runs.values()):
            return "forfeit"
        cleared = any(run.status == "won" for run in current.runs.values())
        return super().why_over(state, current) or ("cutoff" if cleared else None)

    def next_step(self, state: State, away_since: Mapping[int, int]) -> Step | None:
        fixture = _fixture(state)
        if fixture.report.decided or (state.phase == "finished" and state.round and not state.round.settled):
            return None
        if state.round and state.phase in ("countdown", "playing"):
            return _step_in_game(state, state.round, away_since)
        if gone := _gone(state):
            return Step(state.at, "decide", tuple(gone))
        return _absence(fixture, "decide", away_since) or Step(fixture.report.next_at, "start")

    def decide(self, state: State, losers: tuple[int, ...]) -> None:
        how: Decided = "withdrawal" if _gone(state) else "no_show" if len(losers) == 1 else "both_absent"
        fixture = _fixture(state)
        fixture.report = _decided(fixture, how, losers)

    def after_round(self, state: State) -> None:
        fixture, game = _fixture(state), state.round
        assert game and game.game and game.finished_at is not None
        first, second = (int(game.runs[seat].rank == 1 != game.runs[1 - seat].rank) for seat in (0, 1))
        before = fixture.report
        scores = before.scores[0] + first, before.scores[1] + second
        fixture.report = Report(game.finished_at + fixture.break_ms, (*before.games, game.game), scores)
        show_scores(state)
        if gone := _gone(state):
            fixture.report = _decided(fixture, "withdrawal", gone)
        elif 2 * max(scores) > fixture.best_of:
            loser = game.runs[scores.index(min(scores))]
            fixture.report = _decided(fixture, "no_show" if loser.stopped == "away" else "played")
        elif game.ended in ("time_limit", "idle") and _nobody_moved(game):
            fixture.report = _decided(fixture, "both_absent")
        elif len(fixture.report.games) - sum(scores) >= MOST_TIES:
            fixture.report = _decided(fixture, "ties")

    def withdraw(self, state: State, player: str) -> bool:
        fixture = _fixture(state)
        seats = {seat.number for seat in state.seats.values() if seat.player == player} - {*fixture.withdrawn}
        fixture.withdrawn += seats
        return bool(seats)

    def recover(self, state: State, now: int) -> None:
        _fixture(state).patient_until = now + RETURN_MS

    def stays_loaded(self, state: State) -> bool:
        """Out of memory, an outage could not be told from an absence."""
        return _fixture(state).report.decided is None

    def report(self, state: State, closed: bool) -> Report:
        fixture = _fixture(state)
        return _decided(fixture, "closed") if closed and not fixture.report.decided else fixture.report

    def room_fields(self, state: State) -> dict[str, object]:
        fixture = _fixture(state)
        report = fixture.report
        between = report.decided is None and state.phase in ("waiting", "finished")
        plain = ("title", "round", "rounds", "position", "best_of", "no_show_ms")
        match = {name: getattr(fixture, name) for name in plain}
        match |= {"winner": report.winner, "decided": report.decided}
        return {
            "tournament": fixture.tournament,
            "match": match | {"next_at": report.next_at if between else None},
        }


def _fixture(state: State) -> Fixture:
    assert state.fixture is not None
    return state.fixture


def _step_in_game(state: State, game: Round, away_since: Mapping[int, int]) -> Step | None:
    fixture = _fixture(state)
    if gone := _gone(state):
        return Step(state.at, "forfeit", tuple(gone), "withdrawn")
    racing = [seat for seat, run in game.runs.items() if run.can_move]
    alone = len(racing) == 1
    away = {seat: since for seat, since in away_since.items() if seat in racing}
    # Whoever has outlasted the other keeps what they have opened, also if they then go.
    absence = _absence(fixture, "end" if alone else "forfeit", away)
    idleness = _idleness(fixture, game) if alone or _nobody_moved(game) else None
    return min(filter(None, (absence, idleness)), key=lambda step: step.at, default=None)


def _absence(
    fixture: Fixture, action: Literal["forfeit", "end", "decide"], away_since: Mapping[int, int]
) -> Step | None:
    if not away_since:
        return None
    first = max(min(away_since.values()), fixture.report.next_at, fixture.patient_until)
    return Step(first + fixture.no_show_ms, action, tuple(s for s, at in away_since.items() if at <= first))


def _idleness(fixture: Fixture, game: Round) -> Step:
    """A tab that was left open must not hold up the bracket until the time limit."""
    assert game.starts_at is not None
    moved_at = game.starts_at + game.plans_delay_ms + max(run.last_move_ms for run in game.runs.values())
    return Step(max(moved_at, fixture.patient_until) + max(IDLE_MS, fixture.no_show_ms), "end")


def _nobody_moved(game: Round) -> bool:
    """The opening counts as each run's first move."""
    return all(run.spent <= 1 for run in game.runs.values())


def _gone(state: State) -> set[int]:
    """The seats whose players have withdrawn, or were deleted."""
    return {*_fixture(state).withdrawn, *(seat.number for seat in state.seats.values() if not seat.player)}


def _decided(fixture: Fixture, how: Decided, losers: Collection[int] = ()) -> Report:
    """Where both or neither are to blame, games won decide, and then the seeding."""
    scores = fixture.report.scores
    winner = max((0, 1), key=lambda seat: (seat not in losers, scores[seat], seat == fixture.favourite))
    return replace(fixture.report, winner=winner, decided=how)
