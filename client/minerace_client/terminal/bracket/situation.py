"""How a tournament stands for one reader. web/parts/tournament/situation.js says the same."""

from datetime import datetime
from typing import NamedTuple

from minerace_client import Match, Standing
from minerace_client.terminal.bracket.tree import Place, Tree
from minerace_client.terminal.bracket.words import (
    decision_text,
    pair_text,
    round_name,
    score_text,
    the_match,
)
from minerace_client.terminal.text import ordinal, plain, sentences

_CALLED_OFF = {
    "too_few": "Fewer than two players had entered by its start.",
    "expired": "It was never started.",
}


class Situation(NamedTuple):
    headline: str
    detail: str
    clock: tuple[str, int] | None = None
    """A label, and the instant that it counts down to."""


def situation(tree: Tree, reader: str | None, now: int = 0, next_at: int | None = None) -> Situation:
    """`next_at` is from the room of the reader's match."""
    own, path = tree.entrants.get(reader), tree.path(reader)
    if tree.tournament.phase == "finished":
        return _finished(tree, own)
    if tree.tournament.phase == "waiting":
        return _waiting(tree, own)
    if not own or not path:
        return _under_way(tree)
    if own.status == "withdrawn":
        return Situation("You are withdrawn", _rank(tree, own))
    if own.status == "out":
        return Situation("You are out", sentences(_last_result(tree, path[-1], own), _rank(tree, own)))
    if (match := path[-1].match) and match.room:
        return _in_match(tree, match, own, now, next_at)
    return _between(tree, path, own)


def _waiting(tree: Tree, own: Standing | None) -> Situation:
    headline, organiser = "You are in" if own else "Open for entries", tree.tournament.organiser
    if at := tree.tournament.starts_at:
        moment = datetime.fromtimestamp(at / 1000).astimezone()
        return Situation(headline, f"It starts on {moment:%Y-%m-%d at %H:%M}.", ("Starts in", at))
    who = "You start" if own and own.player == organiser["player"] else f"{plain(organiser['name'])} starts"
    return Situation(headline, f"{who} it once everyone is in.")


def _under_way(tree: Tree) -> Situation:
    rounds, standings = tree.tournament.rounds, tree.tournament.standings
    undecided = [match for match in tree.tournament.matches if not match.decided]
    live = sum(match.room is not None for match in undecided)
    left = f"{sum(it.status == 'in' for it in standings)} of {len(standings)} players still in."
    on = {0: "", 1: "One match is on."}.get(live, f"{live} matches are on.")
    return Situation(round_name(undecided[0].round if undecided else rounds, rounds), sentences(left, on))


def _in_match(tree: Tree, match: Match, own: Standing, now: int, next_at: int | None) -> Situation:
    tournament, side = tree.tournament, match.players.index(own.player)
    rival, lead = tree.name(match.players[1 - side]), match.scores[side] - match.scores[1 - side]
    standing = "You lead" if lead > 0 else "You trail" if lead else "You are level at"
    detail = sentences(
        f"You play {rival} in {the_match(match.round, tournament.rounds)}.",
        f"{standing} {score_text(match.scores, side)}." if match.games else "",
        f"It takes {tournament.best_of // 2 + 1} wins." if tournament.best_of > 1 else "",
    )
    if not next_at:
        return Situation("Your match is on", detail)
    if now < next_at:
        return Situation(f"Game {len(match.games) + 1} is next", detail, ("Starts in", next_at))
    return Situation(f"Waiting for {rival}", detail, ("Walkover in", next_at + tournament.no_show_ms))


def _between(tree: Tree, path: list[Place], own: Standing) -> Situation:
    place, last = path[-1], path[-2] if len(path) > 1 else None
    coming, other = the_match(place.round, tree.tournament.rounds), 1 - place.players.index(own.player)
    so_far = _last_result(tree, last, own) if last else ""
    if place.match:
        detail = sentences(so_far, f"You play {tree.name(place.players[other])} in {coming}.")
        return Situation("You are next", detail, ("Starts in", place.match.starts_at or 0))
    match = tree.before(place, other).match
    if last and last.bye:
        rival = f"the winner of {pair_text(tree, match)}" if match else "your first match"
        return Situation("You have a bye", f"You play {rival} in {coming}.")
    if not match:
        return Situation(f"You are through to {coming}", sentences(so_far, "Your opponent is not known yet."))
    return Situation(
        f"Waiting for {pair_text(tree, match)}", sentences(so_far, f"You play the winner in {coming}.")
    )


def _finished(tree: Tree, own: Standing | None) -> Situation:
    tournament, reader = tree.tournament, own.player if own else None
    if why := _CALLED_OFF.get(tournament.ended or ""):
        return Situation("Called off", why)
    if not tournament.winner:
        return Situation(
            "Cancelled", "There is no winner." if tournament.started_at else "It had not started."
        )
    final = tournament.matches[-1]
    if own and reader == tournament.winner:
        return Situation(
            "You won the tournament", _last_result(tree, tree.at(final.round, final.position), own)
        )
    side, winner = final.players.index(tournament.winner), tree.name(tournament.winner)
    loser = "you" if final.players[1 - side] == reader else tree.name(final.players[1 - side])
    result = f"{winner} beat {loser} {score_text(final.scores, side)} in the final."
    if how := decision_text(tree, final, reader):
        result = f"The final against {loser} was not played out. {how}."
    return Situation(f"{winner} won the tournament", sentences(result, _rank(tree, own) if own else ""))


def _last_result(tree: Tree, place: Place, own: Standing) -> str:
    if not (match := place.match):
        return "You had a bye."
    side, won = match.players.index(own.player), match.winner == own.player
    rival, where = tree.name(match.players[1 - side]), the_match(place.round, tree.tournament.rounds)
    if how := decision_text(tree, match, own.player):
        return f"You {'won against' if won else 'lost to'} {rival} in {where}. {how}."
    return f"You {'beat' if won else 'lost to'} {rival} {score_text(match.scores, side)} in {where}."


def _rank(tree: Tree, own: Standing) -> str:
    standings = tree.tournament.standings
    shared = sum(it.rank == own.rank for it in standings) > 1
    return (
        f"You {'share' if shared else 'take'} {ordinal(own.rank)} place of {len(standings)}."
        if own.rank
        else ""
    )
