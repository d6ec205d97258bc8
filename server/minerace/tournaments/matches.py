"""Between a tournament and its rooms: how a match's room begins, what it is told, and who belongs in it."""

from collections.abc import Callable, Iterable

from minerace.rooms import creation
from minerace.rooms.modes import match as match_mode
from minerace.rooms.people.moderation import Order
from minerace.rooms.room import Room
from minerace.rooms.state import Fixture, Person, Report
from minerace.tournaments.formats import format_of
from minerace.tournaments.state import Match, Tournament


def new_room(
    tournament: Tournament, match: Match, so_far: Report | None, now: int, secret: Callable[[], str]
) -> Room:
    """`so_far` is what an earlier room reported, if the store has lost that one."""
    terms = tournament.terms
    fixture = Fixture(
        tournament=tournament.id,
        title=terms.title,
        round=match.round,
        rounds=format_of(tournament).rounds(tournament),
        position=match.position,
        best_of=terms.best_of,
        break_ms=terms.break_ms,
        no_show_ms=terms.no_show_ms,
        favourite=match.entrants.index(min(match.entrants)),
        report=so_far or Report(now),
    )
    entrants = [tournament.entrants[index] for index in match.entrants]
    state = match_mode.new_state(tournament.room_of(match), terms.games, fixture, now)
    state.titled_by = tournament.organiser
    people = [Person(entrant.player, entrant.name, entrant.bot) for entrant in entrants]
    room = creation.arrange(creation.Origin(state.id, now, secret), state, people)
    match_mode.show_scores(state)
    return room


def orders_for(tournament: Tournament | None, rooms: Iterable[str]) -> dict[str, list[Order]]:
    """What each of these rooms, whose matches are undecided, must hear. None is a deleted tournament."""
    if tournament is None or tournament.ended:
        return {room: [Order("close", room)] for room in rooms}
    orders: dict[str, list[Order]] = {room: [] for room in rooms}
    for match in tournament.matches:
        if (room := tournament.room_of(match)) in orders:
            entrants = map(tournament.entrants.__getitem__, match.entrants)
            withdrawals = [Order("withdraw", it.player) for it in entrants if it.withdrawn]
            orders[room] = [Order("close", room)] if match.decided else withdrawals
    return orders


def called(tournament: Tournament, now: int) -> dict[str, Match]:
    """The players who should be in their match's room now."""
    return {
        entrant.player: match
        for match in tournament.running()
        if match.report and match.report.next_at <= now
        for entrant in map(tournament.entrants.__getitem__, match.entrants)
        if not entrant.withdrawn
    }


def next_call_at(tournament: Tournament, now: int) -> int | None:
    """When the next break within a match ends."""
    times = [match.report.next_at for match in tournament.running() if match.report]
    return min((at for at in times if at > now), default=None)
