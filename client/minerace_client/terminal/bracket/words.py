"""What is said of a tournament's rounds and matches. web/parts/tournament/words.js says the same."""

from collections.abc import Sequence

from minerace_client import Match
from minerace_client.terminal.bracket.tree import Tree

_LAST_ROUNDS = {0: "Final", 1: "Semi-final", 2: "Quarter-final"}
_UNPLAYED = {
    "both_absent": "Neither player came",
    "ties": "Too many tied games",
    "closed": "The match’s room was closed",
}


def match_name(number: int, rounds: int) -> str:
    """What one match of that round is called."""
    return _LAST_ROUNDS.get(rounds - number, f"Round {number}")


def round_name(number: int, rounds: int) -> str:
    return match_name(number, rounds) + "s" * (number < rounds and rounds - number in _LAST_ROUNDS)


def the_match(number: int, rounds: int) -> str:
    return "the " * (rounds - number in _LAST_ROUNDS) + match_name(number, rounds).lower()


def pair_text(tree: Tree, match: Match) -> str:
    return " v ".join(map(tree.name, match.players))


def score_text(scores: Sequence[int], side: int) -> str:
    """With that side's first."""
    return f"{scores[side]:d}–{scores[1 - side]:d}"


def decision_text(tree: Tree, match: Match, reader: str | None = None) -> str:
    """How a match was decided. Empty if it was simply won, or is undecided."""
    if match.decided in (None, "played"):
        return ""
    loser = next(player for player in match.players if player != match.winner)
    who = "you" if loser == reader else tree.name(loser)
    if match.decided == "no_show":
        return f"Walkover: {who} did not come" + " back" * bool(match.games)
    if match.decided == "withdrawal":
        return f"Walkover: {who} {'are' if loser == reader else 'is'} withdrawn"
    by = "the better seed" if match.scores[0] == match.scores[1] else "the leader"
    return f"{_UNPLAYED.get(match.decided or '', 'Not played out')}, so {by} won"
