"""What a format decides: who meets whom, and how they place."""

from typing import ClassVar, NamedTuple, Protocol

from minerace.tournaments.state import Match, Tournament


class Pairing(NamedTuple):
    round: int
    position: int
    entrants: tuple[int, int]


class Bye(NamedTuple):
    round: int
    position: int
    entrant: int


class Format(Protocol):
    """It has no state of its own, and is asked only about a tournament that has started."""

    name: ClassVar[str]

    def rounds(self, tournament: Tournament) -> int: ...

    def first_pairings(self, tournament: Tournament) -> list[Pairing]: ...

    def pairings_after(self, tournament: Tournament, decided: Match) -> list[Pairing]:
        """The matches that this result makes possible."""

    def byes(self, tournament: Tournament) -> list[Bye]: ...

    def ranks(self, tournament: Tournament) -> dict[int, int]:
        """By entrant, for those whose place is settled."""
