"""What a client knows of a tournament: a `tournament` message with the deltas folded in.

The fields are those of protocol.md. Ones that a newer server adds are dropped.
"""

from dataclasses import dataclass, field
from typing import Any

from minerace_client._view import Message, filled


@dataclass(slots=True, kw_only=True)
class Standing:
    player: str = ""
    name: str = ""
    bot: bool = False
    rating: int | None = None
    seed: int | None = None
    status: str = "in"
    rank: int | None = None
    score: int = 0


@dataclass(slots=True, kw_only=True)
class Match:
    round: int = 0
    position: int = 0
    players: list[str] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    room: str | None = None
    starts_at: int | None = None
    games: list[str] = field(default_factory=list)
    winner: str | None = None
    decided: str | None = None


@dataclass(slots=True, kw_only=True)
class Tournament:
    """Deltas change it in place; a `tournament` message makes a new one."""

    id: str = ""
    invite: str | None = None
    """Known to the organiser, the entrants, and whoever followed by it."""
    title: str = ""
    format: str = "knockout"
    best_of: int = 1
    starts_at: int | None = None
    countdown_ms: int = 0
    break_ms: int = 0
    no_show_ms: int = 0
    time_limit_ms: int = 0
    on_mine: str = "out"
    listed: bool = True
    width: int = 0
    height: int = 0
    mines: int = 0
    preset: str | None = None
    capacity: int = 0
    organiser: dict[str, Any] = field(default_factory=dict)
    phase: str = "waiting"
    ended: str | None = None
    winner: str | None = None
    created_at: int | None = None
    started_at: int | None = None
    finished_at: int | None = None
    expires_at: int | None = None
    rounds: int = 0
    standings: list[Standing] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    byes: list[dict[str, Any]] = field(default_factory=list)

    def standing_of(self, player: str) -> Standing | None:
        return next((standing for standing in self.standings if standing.player == player), None)

    def is_in(self, player: str) -> bool:
        """Whether that player has entered, and could still win."""
        standing = self.standing_of(player)
        return self.phase != "finished" and standing is not None and standing.status == "in"


def tournament_of(fields: Message) -> Tournament:
    tournament = Tournament()
    fold(tournament, {**fields, "fields": fields, "gone": ()})
    return tournament


def fold(tournament: Tournament, delta: Message) -> None:
    standings = {standing.player: standing for standing in tournament.standings}
    matches = {(match.round, match.position): match for match in tournament.matches}
    filled(tournament, delta["fields"])
    standings |= {row["player"]: filled(Standing(), row) for row in delta["standings"]}
    matches |= {(row["round"], row["position"]): filled(Match(), row) for row in delta["matches"]}
    for player in delta["gone"]:
        standings.pop(player, None)
    tournament.standings = sorted(standings.values(), key=lambda it: (it.rank or 0, it.seed or 0))
    tournament.matches = [matches[place] for place in sorted(matches)]
