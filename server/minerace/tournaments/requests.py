"""Who may ask a tournament for what."""

from minerace.protocol import requests as asks
from minerace.protocol.refusals import Refusal
from minerace.protocol.text import clean_code
from minerace.protocol.wire import OK, Reply
from minerace.rooms.state import Person
from minerace.tournaments import progress
from minerace.tournaments.formats import format_of
from minerace.tournaments.state import CAPACITY, Entrant, Tournament

_REMOVED_KEPT = 1000

_ORGANISER_ONLY = Refusal("not_allowed", "Only the organiser can do that.", "organiser")
_NO_INVITE = Refusal("not_allowed", "You need the invite to enter this tournament.", "no_invite")
_REMOVED = Refusal("not_allowed", "The organiser has removed you from this tournament.", "removed")
_FULL = Refusal("room_full", f"This tournament is full: it has {CAPACITY} entrants.")
_TOO_FEW = Refusal("wrong_phase", "A tournament needs at least two entrants.", "too_few")
_TOO_LATE = {
    "playing": Refusal("wrong_phase", "This tournament has started.", "started"),
    "finished": Refusal("wrong_phase", "This tournament is over.", "finished"),
}


def follow(tournament: Tournament, player: str, invited: bool) -> Reply:
    insider = invited or player == tournament.organiser or tournament.entrant(player)
    return {"tournament": tournament.id, **({"invite": tournament.invite} if insider else {})}


def enter(tournament: Tournament, person: Person, invited: bool) -> Reply:
    if tournament.entrant(person.player) is None:
        if refusal := _why_no_place(tournament, person.player, invited):
            return refusal
        tournament.entrants.append(Entrant(person.player, person.name, person.rating or 0, person.bot))
    return follow(tournament, person.player, invited)


def handle(tournament: Tournament, player: str, request: asks.TournamentOrder, now: int) -> Reply:
    if isinstance(request, asks.Withdraw):
        return _withdraw(tournament, player, player if request.player is None else request.player, now)
    if player != tournament.organiser:
        return _ORGANISER_ONLY
    if isinstance(request, asks.StartTournament):
        return _start(tournament, now)
    if tournament.ended is None:
        progress.finish(tournament, "cancelled", now)
    return OK if tournament.ended == "cancelled" else _TOO_LATE["finished"]


def is_in(tournament: Tournament, entrant: Entrant) -> bool:
    """Whether they could still win."""
    if tournament.phase != "playing":
        return tournament.phase == "waiting"
    placed = format_of(tournament).ranks(tournament)
    return not entrant.withdrawn and tournament.entrants.index(entrant) not in placed


def take_out(tournament: Tournament, entrant: Entrant, now: int) -> None:
    """A match that has begun is ended by its room, which learns of this from the store."""
    if tournament.phase == "waiting":
        tournament.entrants.remove(entrant)
    elif is_in(tournament, entrant):
        entrant.withdrawn = True
        progress.advance(tournament, now)


def _why_no_place(tournament: Tournament, player: str, invited: bool) -> Refusal | None:
    if player in tournament.removed:
        return _REMOVED
    if not invited:
        return _NO_INVITE
    return _TOO_LATE.get(tournament.phase) or (_FULL if len(tournament.entrants) >= CAPACITY else None)


def _start(tournament: Tournament, now: int) -> Reply:
    if refusal := _TOO_LATE.get(tournament.phase):
        return refusal
    if len(tournament.entrants) < 2:
        return _TOO_FEW
    progress.start(tournament, now)
    return OK


def _withdraw(tournament: Tournament, asker: str, named: str, now: int) -> Reply:
    player = named if tournament.entrant(named) else clean_code(named)
    if asker not in (player, tournament.organiser):
        return _ORGANISER_ONLY
    entrant = tournament.entrant(player)
    if entrant is None:
        repeated = player == asker or player in tournament.removed
        return OK if repeated else Refusal("bad_request", "`player` has not entered this tournament.")
    if player != asker and tournament.phase == "waiting":
        tournament.removed = [*tournament.removed, player][-_REMOVED_KEPT:]
    take_out(tournament, entrant, now)
    return OK
