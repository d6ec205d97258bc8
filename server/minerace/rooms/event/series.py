"""A series' results, as they outlive its room.

These structures are a stored format: add fields with defaults only. They hold no player's name.
"""

from collections.abc import Mapping
from string import ascii_uppercase

from msgspec import Struct

from minerace.protocol.text import told_apart
from minerace.rooms.people import names
from minerace.rooms.people.moderation import DELETED_NAME
from minerace.rooms.play import standings
from minerace.rooms.room import Room
from minerace.rooms.state import Seat
from minerace.rules.board import Board
from minerace.rules.game import Game
from minerace.solver.wording import counted

ROUNDS_KEPT = 200
ENTRANTS_KEPT = 100


class Entrant(Struct, omit_defaults=True):
    player: str | None
    """None for a computer racer, or a player who has been deleted."""
    computer: str | None = None
    """The name of a computer racer, or of a ghost of one."""
    level: int | None = None
    ghost: bool = False
    score: int = 0
    team: int | None = None


class Outcome(Struct, array_like=True, gc=False):
    seat: int
    rank: int
    status: str
    time_ms: int
    progress: int
    points: int
    delay_ms: int
    team: int | None


class PlayedRound(Struct):
    round: int
    game: str
    at: int
    width: int
    height: int
    mines: int
    outcomes: dict[int, Outcome]
    """By entrant."""

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, self.mines)


class Standing(Struct):
    rank: int
    player: str | None
    name: str
    score: int
    level: int | None
    team: int | None
    ghost: bool


class SeriesResults(Struct, omit_defaults=True):
    id: str
    room: str
    """Never served: it would let anyone watch."""
    kept_until: int
    kind: str = "none"
    target: int = 0
    title: str | None = None
    titled_by: str | None = None
    played: int = 0
    over: bool = False
    entrants: dict[int, Entrant] = {}
    """Each under the number of their first seat."""
    team_scores: dict[int, int] = {}
    """Of each team that has played, even if nobody is in it now."""
    left_out: bool = False
    """There were more entrants than are kept."""
    rounds: list[PlayedRound] = []
    closed: bool = False
    """The operator took it down. It stays, empty, so that its room cannot bring it back."""

    def ranked(self) -> list[tuple[int, int]]:
        """Each entrant's rank and number, best first. Equal scores share a rank, and a team takes one place."""
        scores = list(self.team_scores.values()) or [it.score for it in self.entrants.values()]
        order = sorted(self.entrants.items(), key=lambda it: (-it[1].score, it[1].team or 0, it[0]))
        return [(1 + sum(score > it.score for score in scores), number) for number, it in order]

    def standings(self, names_now: Mapping[str, str]) -> dict[int, Standing]:
        """By entrant, best first. `names_now` has the players who still exist."""
        entrants = dict(sorted(self.entrants.items()))
        plain = [it.computer or names_now.get(it.player or "", DELETED_NAME) for it in entrants.values()]
        shown = dict(zip(entrants, told_apart(plain), strict=True))
        standings = {}
        for rank, number in self.ranked():
            it = entrants[number]
            player = it.player if it.player in names_now and not it.ghost else None
            standings[number] = Standing(rank, player, shown[number], it.score, it.level, it.team, it.ghost)
        return standings

    def summary(self, names_now: Mapping[str, str], cut_short: bool = False) -> str:
        """Who is first, in a sentence."""
        if self.team_scores:
            best = max(self.team_scores.values())
            first = [f"Team {ascii_uppercase[team]}" for team, it in self.team_scores.items() if it == best]
        else:
            first = [it.name for it in self.standings(names_now).values() if it.rank == 1]
        if not first:
            return "No round was played." if cut_short else "No round has been played yet."
        rounds = counted(self.played, "round")
        when = f"when it was stopped, after {rounds}" if cut_short else f"after {rounds}"
        if len(first) == 1:
            return f"{first[0]} {'won' if self.over else 'led' if cut_short else 'leads'} {when}."
        share = "shared" if cut_short else "share"
        return f"{len(first)} {'teams' if self.team_scores else 'players'} {share} first place {when}."


def brought_up_to_date(
    kept: SeriesResults | None, room: Room, game: Game | None, until: int
) -> SeriesResults:
    """With the room's heading and its finished `game`, if that counts. Doing it again changes nothing."""
    state, series = room.state, room.state.settings.series
    assert state.series_id is not None and series is not None
    results = kept or SeriesResults(state.series_id, state.id, until)
    if results.closed or results.over or results.played > state.series_played:
        return results
    results.kind, results.target, results.title = series.kind, series.target, state.settings.title
    results.titled_by = state.titled_by
    points = standings.series_points(room) if game else None
    if kept is None or points:
        results.played, results.over = state.series_played, state.series_over
        numbers = _take_scores(results, room, has_round=bool(points))
        if game and points:
            _add_round(results, room, game, points, numbers)
            results.kept_until = until
    return results


def _take_scores(results: SeriesResults, room: Room, has_round: bool) -> dict[int, int]:
    """Returns the entrant that each seat is."""
    by_player = {it.player: number for number, it in results.entrants.items() if it.player and not it.ghost}
    numbers = {}
    for seat in room.state.seats.values():
        number = by_player.get(seat.player or "", seat.number)
        raced = (has_round and room.run_of(seat.number)) or (seat.score and seat.team is None)
        if raced or number in results.entrants:
            numbers[seat.number] = number
            results.entrants[number] = _entrant(seat)
    results.team_scores = dict(room.state.team_scores)
    for entrant in results.entrants.values():
        if entrant.team is not None:  # Also of one whose seat is gone.
            entrant.score = results.team_scores.get(entrant.team, 0)
    return numbers


def _entrant(seat: Seat) -> Entrant:
    computer = None if names.owner(seat) or not (seat.level or seat.ghost) else seat.name
    return Entrant(names.owner(seat), computer, seat.level, seat.ghost, seat.score, seat.team)


def _add_round(
    results: SeriesResults, room: Room, game: Game, points: dict[int, int], numbers: dict[int, int]
) -> None:
    outcomes = {
        numbers[it.seat]: Outcome(
            it.seat,
            it.rank,
            it.status,
            it.time_ms,
            it.progress,
            points[room.round.run_number(it.seat)],
            it.delay_ms,
            it.team,
        )
        for it in game.seats
    }
    new = PlayedRound(
        results.played, game.id, game.finished_at, game.width, game.height, game.mines, outcomes
    )
    results.rounds = [*(it for it in results.rounds if it.round < new.round), new][-ROUNDS_KEPT:]
    gone = [number for _, number in results.ranked() if number not in numbers.values()]
    while gone and len(results.entrants) > ENTRANTS_KEPT:
        del results.entrants[last := gone.pop()]
        results.left_out = True
        for played in results.rounds:
            played.outcomes.pop(last, None)
