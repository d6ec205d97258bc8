"""A knockout's bracket, place by place, with the places that nobody has reached yet."""

from collections.abc import Iterator
from dataclasses import dataclass

from minerace_client import Match, Standing, Tournament
from minerace_client.terminal.text import plain


@dataclass(frozen=True)
class Place:
    round: int
    position: int
    players: list[str | None]
    """Two, each None until known. A bye has one."""
    match: Match | None = None

    @property
    def bye(self) -> bool:
        return len(self.players) == 1

    @property
    def winner(self) -> str | None:
        return self.players[0] if self.bye else self.match.winner if self.match else None


class Tree:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.entrants: dict[str | None, Standing] = {it.player: it for it in tournament.standings}
        places = [Place(it["round"], it["position"], [it["player"]]) for it in tournament.byes]
        places += [Place(it.round, it.position, [*it.players], it) for it in tournament.matches]
        self._known = {(place.round, place.position): place for place in places}

    def name(self, player: str | None) -> str:
        return plain(self.entrants[player].name) if player in self.entrants else ""

    def at(self, number: int, position: int) -> Place:
        if place := self._known.get((number, position)):
            return place
        before = (self._known.get((number - 1, 2 * position + side)) for side in (0, 1))
        return Place(number, position, [place.winner if place else None for place in before])

    def before(self, place: Place, side: int) -> Place:
        """The place whose winner takes one side of this one, which is not in the first round."""
        return self.at(place.round - 1, 2 * place.position + side)

    def places(self, number: int) -> Iterator[Place]:
        return (self.at(number, position) for position in range(2 ** (self.tournament.rounds - number)))

    def path(self, player: str | None) -> list[Place]:
        """A player's places, from the first round to where they now stand or fell."""
        path = [place for place in self._known.values() if place.round == 1 and player in place.players]
        while path and path[-1].winner == player and path[-1].round < self.tournament.rounds:
            path.append(self.at(path[-1].round + 1, path[-1].position // 2))
        return path
