"""How a tournament moves on: its start, its timers, its results and its end."""

from collections.abc import Iterable

from minerace.rooms.state import Decided, Report
from minerace.tournaments.formats import format_of
from minerace.tournaments.formats.format import Pairing
from minerace.tournaments.state import Ended, Match, Tournament

UNSTARTED_MS = 7 * 86_400_000
"""How long it waits for an organiser who set no time."""


def start(tournament: Tournament, now: int) -> None:
    """Equal ratings are seeded in order of entry."""
    tournament.entrants.sort(key=lambda entrant: -entrant.rating)
    tournament.started_at = now
    _pair(tournament, format_of(tournament).first_pairings(tournament), now)
    advance(tournament, now)


def finish(tournament: Tournament, why: Ended, now: int) -> None:
    tournament.ended, tournament.finished_at = why, now


def next_at(tournament: Tournament) -> int | None:
    if tournament.phase == "waiting":
        return tournament.terms.starts_at or expires_at(tournament)
    return min((match.starts_at for match in tournament.undecided() if not match.begun), default=None)


def expires_at(tournament: Tournament) -> int | None:
    if tournament.finished_at is not None:
        return tournament.finished_at + tournament.kept_ms
    unscheduled = tournament.phase == "waiting" and tournament.terms.starts_at is None
    return tournament.created_at + UNSTARTED_MS if unscheduled else None


def advance(tournament: Tournament, now: int) -> None:
    """Do all that is due, and call this after any other change."""
    if tournament.phase == "waiting":
        if now >= (next_at(tournament) or 0):
            _stop_waiting(tournament, now)
        return
    while match := next(filter(lambda it: _is_walkover(tournament, it), tournament.undecided()), None):
        winner = min(match.entrants, key=lambda index: (tournament.entrants[index].withdrawn, index))
        _decide(tournament, match, winner, "withdrawal", now)
    for match in tournament.undecided():
        match.begun |= now >= match.starts_at


def record(tournament: Tournament, reports: Iterable[tuple[int, int, Report]], now: int) -> None:
    """Take what rooms say of the matches at these rounds and positions. Saying it again changes nothing."""
    running = {(match.round, match.position): match for match in tournament.running()}
    for number, position, report in reports:
        match = running.get((number, position))
        if match and report.follows(match.report):
            match.report = report
            if report.winner is not None and report.decided:
                _decide(tournament, match, match.entrants[report.winner], report.decided, now)
    advance(tournament, now)


def _stop_waiting(tournament: Tournament, now: int) -> None:
    if tournament.terms.starts_at is None:
        finish(tournament, "expired", now)
    elif len(tournament.entrants) < 2:
        finish(tournament, "too_few", now)
    else:
        start(tournament, now)


def _is_walkover(tournament: Tournament, match: Match) -> bool:
    return not match.begun and any(tournament.entrants[index].withdrawn for index in match.entrants)


def _decide(tournament: Tournament, match: Match, winner: int, how: Decided, now: int) -> None:
    match.winner, match.decided = winner, how
    chosen = format_of(tournament)
    _pair(tournament, chosen.pairings_after(tournament, match), now + tournament.terms.break_ms)
    if not tournament.undecided():
        ranks = chosen.ranks(tournament)
        tournament.champion = min(ranks, key=ranks.__getitem__)
        finish(tournament, "won", now)


def _pair(tournament: Tournament, pairings: list[Pairing], starts_at: int) -> None:
    tournament.matches += [Match(*pairing, starts_at) for pairing in pairings]
