"""Who meets whom in quick match."""

from msgspec import Struct

from minerace.rooms.state import Person

_GAP_AT_FIRST = 200
_GAP_PER_SECOND = 50


class Match(Struct):
    room: str
    people: list[Person]


class Ticket(Struct):
    id: str
    person: Person
    since: int
    seen_at: int
    """Its node keeps this fresh. A ticket whose node has died must not be matched."""
    match: Match | None = None


def pairs(tickets: list[Ticket], now: int) -> list[tuple[Ticket, Ticket]]:
    """Longest wait first, each with the nearest rating that the wait has made acceptable."""
    # A player who waits in several tabs is one candidate.
    unmatched = {ticket.person.player: ticket for ticket in tickets if ticket.match is None}
    waiting = sorted(unmatched.values(), key=lambda ticket: ticket.since)
    found = []
    while waiting:
        first = waiting.pop(0)
        widest = _GAP_AT_FIRST + _GAP_PER_SECOND * (now - first.since) // 1000
        gaps = [
            (abs((other.person.rating or 0) - (first.person.rating or 0)), index)
            for index, other in enumerate(waiting)
        ]
        if gaps and min(gaps)[0] <= widest:
            second = waiting.pop(min(gaps)[1])
            found.append((first, second))
    return found
