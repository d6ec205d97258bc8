"""Single elimination. The best seeds get the byes, and meet each other as late as they can."""

from typing import ClassVar

from minerace.tournaments.formats.format import Bye, Pairing
from minerace.tournaments.state import Match, Tournament


class Knockout:
    name: ClassVar[str] = "knockout"

    def rounds(self, tournament: Tournament) -> int:
        return (len(tournament.entrants) - 1).bit_length()

    def first_pairings(self, tournament: Tournament) -> list[Pairing]:
        count = len(tournament.entrants)
        first = [Pairing(1, at, pair) for at, pair in enumerate(self._draw(tournament)) if pair[1] < count]
        byes = {bye.position: bye.entrant for bye in self.byes(tournament)}
        both = [at for at in byes if at % 2 == 0 and at + 1 in byes]
        return first + [Pairing(2, at // 2, (byes[at], byes[at + 1])) for at in both]

    def pairings_after(self, tournament: Tournament, decided: Match) -> list[Pairing]:
        through = {bye.position: bye.entrant for bye in self.byes(tournament)} if decided.round == 1 else {}
        for match in tournament.matches:
            if match.round == decided.round and match.winner is not None:
                through[match.position] = match.winner
        position = decided.position // 2
        upper, lower = through.get(2 * position), through.get(2 * position + 1)
        return (
            [] if upper is None or lower is None else [Pairing(decided.round + 1, position, (upper, lower))]
        )

    def byes(self, tournament: Tournament) -> list[Bye]:
        count = len(tournament.entrants)
        return [
            Bye(1, at, better) for at, (better, worse) in enumerate(self._draw(tournament)) if worse >= count
        ]

    def ranks(self, tournament: Tournament) -> dict[int, int]:
        rounds, ranks = self.rounds(tournament), {}
        for match in tournament.matches:
            if match.winner is not None and match.loser is not None:
                ranks[match.loser] = 2 ** (rounds - match.round) + 1
                if match.round == rounds:
                    ranks[match.winner] = 1
        return ranks

    def _draw(self, tournament: Tournament) -> list[tuple[int, int]]:
        """The first round of a full bracket, from the top. Of 8 places: 1-8, 4-5, 2-7, 3-6."""
        order = [0]
        for _ in range(self.rounds(tournament)):
            order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
        return list(zip(order[::2], order[1::2], strict=True))
