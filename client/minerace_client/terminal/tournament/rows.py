"""The lines of the list: before the start the entrants, and then the bracket, round by round."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from minerace_client import Match, Standing
from minerace_client.terminal.bracket.tree import Place, Tree
from minerace_client.terminal.bracket.words import decision_text, round_name, score_text
from minerace_client.terminal.palette import ACCENT, GOOD, QUIET
from minerace_client.terminal.text import plain

_NAME_WIDTH = 17
# The line has the names already, and no room for one again.
_WALKOVERS = {"no_show": "walkover: absent", "withdrawal": "walkover: withdrawn"}


class Row(NamedTuple):
    text: Text
    key: str | None = None
    """None for a heading."""
    match: Match | None = None


def key_of(place: Place) -> str:
    return f"{place.round}/{place.position}"


def rows(tree: Tree, reader: str) -> Iterator[Row]:
    rounds, standings = tree.tournament.rounds, tree.tournament.standings
    if not rounds:
        yield Row(Text(f"Players: {len(standings)}", "bold"))
        yield from (
            Row(Text(f"  {entrant_text(it)}", _style(it.player, reader)), it.player) for it in standings
        )
    for number in range(1, rounds + 1):
        yield Row(Text(round_name(number, rounds), "bold"))
        yield from (
            Row(_line(tree, place, reader), key_of(place), place.match) for place in tree.places(number)
        )


def entrant_text(entrant: Standing) -> str:
    return "⚙ " * entrant.bot + plain(entrant.name)


def _line(tree: Tree, place: Place, reader: str) -> Text:
    first = _side(tree, place, 0, reader)
    if place.bye:
        return Text.assemble(first, ("  bye", QUIET))
    match, running = place.match, tree.tournament.phase == "playing"
    live = bool(running and match and match.room and not match.decided)
    score = score_text(match.scores, 0) if match and (live or match.games) else "v"
    note = ("", "")
    if live:
        note = ("● live", f"bold {ACCENT}")
    elif match:
        idle = "up next" if running else "not finished" if match.room else "not played"
        note = (_WALKOVERS.get(match.decided, decision_text(tree, match)) if match.decided else idle, QUIET)
    return Text.assemble(first, f" {score:^5} ", _side(tree, place, 1, reader), " ", note)


def _side(tree: Tree, place: Place, side: int, reader: str) -> Text:
    player = place.players[side]
    entrant = tree.entrants.get(player)
    won = player and player == place.winner and not place.bye
    name = Text(entrant_text(entrant), _style(player, reader)) if entrant else Text("…", QUIET)
    if place.winner not in (None, player) and player != reader:
        name.stylize(QUIET)
    name.truncate(_NAME_WIDTH, overflow="ellipsis", pad=True)
    return Text.assemble(("✓ " if won else "  ", GOOD), name)


def _style(player: str | None, reader: str) -> str:
    return f"bold {ACCENT}" if player == reader else ""
