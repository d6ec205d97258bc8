"""An operator's orders about a player, and a player's own change of name, as they affect one tournament."""

from msgspec.structs import replace

from minerace.rooms.people.moderation import DELETED_NAME, UNTITLED, Order
from minerace.tournaments import progress, requests
from minerace.tournaments.state import Tournament


def concerns(tournament: Tournament, order: Order) -> bool:
    """Whether the tournament is not yet as the order wants it."""
    entrant, organises = tournament.entrant(order.target), tournament.organiser == order.target
    if order.action == "rename":
        names = [entrant and entrant.name, organises and tournament.organiser_name]
        return any(name and name != order.name for name in names)
    if order.action == "ban":
        plays = entrant is not None and requests.is_in(tournament, entrant)
        titled = organises and tournament.terms.title != UNTITLED
        return plays or titled or _is_left_unstarted(tournament, order)
    return order.action == "delete" and bool(entrant or organises or order.target in tournament.removed)


def carry_out(tournament: Tournament, order: Order, now: int) -> None:
    if not concerns(tournament, order):
        return
    if order.action == "rename":
        _relabel(tournament, order.target, order.target, order.name)
        return
    if entrant := tournament.entrant(order.target):
        requests.take_out(tournament, entrant, now)
    if _is_left_unstarted(tournament, order):
        progress.finish(tournament, "cancelled", now)
    if tournament.organiser == order.target:
        tournament.terms = replace(tournament.terms, title=UNTITLED)
    if order.action == "delete":
        # Matches name their players by id, so each deleted player still needs one of their own.
        earlier = sum(player.startswith("deleted-") for player in tournament.players)
        _relabel(tournament, order.target, f"deleted-{earlier + 1}", DELETED_NAME)
        tournament.removed = [player for player in tournament.removed if player != order.target]


def _is_left_unstarted(tournament: Tournament, order: Order) -> bool:
    unscheduled = tournament.phase == "waiting" and tournament.terms.starts_at is None
    return unscheduled and tournament.organiser == order.target


def _relabel(tournament: Tournament, player: str, new_id: str, name: str) -> None:
    if entrant := tournament.entrant(player):
        entrant.player, entrant.name = new_id, name
    if tournament.organiser == player:
        tournament.organiser, tournament.organiser_name = new_id, name
