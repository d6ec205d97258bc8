"""All that a tournament must remember.

These structures are a stored format: a checkpoint is a `Tournament`. Add fields with defaults only.
"""

import hashlib
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from minerace.protocol.text import code_from
from minerace.rooms.state import Decided, Report, Settings

LOG_KIND = "tournament"
CAPACITY = 256

Phase = Literal["waiting", "playing", "finished"]
Ended = Literal["won", "cancelled", "too_few", "expired"]


class Terms(Struct, frozen=True):
    """What the organiser chose."""

    format: str
    title: str
    games: Settings
    best_of: int
    break_ms: int
    no_show_ms: int
    starts_at: int | None


class Entrant(Struct, omit_defaults=True):
    player: str
    name: str
    rating: int
    bot: bool = False
    withdrawn: bool = False


class Match(Struct, omit_defaults=True):
    """It names entrants by their place in the list, which from the start on is in order of seeding."""

    round: int
    position: int
    entrants: tuple[int, int]
    starts_at: int
    begun: bool = False
    """From then on its room decides it."""
    report: Report | None = None
    winner: int | None = None
    decided: Decided | None = None

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else sum(self.entrants) - self.winner


class Tournament(Struct, tag=LOG_KIND, omit_defaults=True):
    id: str
    invite: str
    secret: str
    """Makes the ids of its rooms impossible to foresee."""
    terms: Terms
    organiser: str
    organiser_name: str
    created_at: int
    kept_ms: int
    """How long its results last."""
    entrants: list[Entrant] = []
    removed: list[str] = []
    """Those whom the organiser withdrew before the start."""
    matches: list[Match] = []
    started_at: int | None = None
    finished_at: int | None = None
    ended: Ended | None = None
    champion: int | None = None

    @property
    def phase(self) -> Phase:
        return "finished" if self.ended else "waiting" if self.started_at is None else "playing"

    @property
    def players(self) -> set[str]:
        """All whom it names."""
        return {self.organiser, *(entrant.player for entrant in self.entrants)}

    def entrant(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player == player), None)

    def undecided(self) -> list[Match]:
        return [] if self.ended else [match for match in self.matches if match.decided is None]

    def running(self) -> list[Match]:
        return [match for match in self.undecided() if match.begun]

    def room_of(self, match: Match) -> str:
        """The same on every node, so that making the room twice makes one."""
        return _room_id(self.secret, match.round, match.position)


@lru_cache(maxsize=16 * CAPACITY)
def _room_id(secret: str, number: int, position: int) -> str:
    return code_from(hashlib.sha256(f"{secret}/{number}/{position}".encode()).digest())
