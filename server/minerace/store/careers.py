"""Each player's recent games and rating."""

from typing import NamedTuple

from msgspec import Struct
from openskill.models import PlackettLuce

from minerace.store.collection import Collection
from minerace.store.contract import Store
from minerace.store.players import Player
from minerace.store.updates import Update

_GAMES_KEPT = 100
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def rating(self) -> int:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def after_duel(skills: list[Skill], ranks: list[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(player.mu, player.sigma) for (player,) in _MODEL.rate(teams, ranks=list(map(float, ranks)))]


class Played(Struct, array_like=True):
    game: str
    seat: int
    at: int
    mode: str
    width: int
    height: int
    mines: int
    no_guess: bool
    status: str
    time_ms: int
    rank: int
    racers: int
    ranked: bool


class Career(Struct, omit_defaults=True):
    """A stored format: add fields with defaults only."""

    games: list[Played] = []
    """Newest first."""
    skill: Skill = Skill()
    rated_games: int = 0


class Entry(NamedTuple):
    """A game for a player's career and, for a duel, their skill before and after it."""

    player: str
    played: Played
    skill_change: tuple[Skill, Skill] | None

    def added_to(self, career: Career | None) -> Career:
        career = career or Career()
        if all(earlier.game != self.played.game for earlier in career.games):
            career.games = [self.played, *career.games[: _GAMES_KEPT - 1]]
            if self.skill_change:
                # As a step from where the skill now stands: another duel may have ended meanwhile.
                before, after = self.skill_change
                mu, sigma = career.skill
                career.skill = Skill(mu + after.mu - before.mu, sigma * after.sigma / before.sigma)
                career.rated_games += 1
        return career


class _Standing(Struct):
    """A `Career` without its games, which a table of ratings need not decode."""

    skill: Skill = Skill()
    rated_games: int = 0


def _table(bots: bool) -> str:
    return f"ratings:{bots:d}"


class Careers:
    def __init__(self, store: Store) -> None:
        self.collection = Collection(store.documents, "career", Career)
        self._standings = Collection(store.documents, "career", _Standing)
        self._rankings = store.rankings

    async def of(self, player_id: str) -> Career:
        return await self.collection.get(player_id) or Career()

    def adding(self, entries: list[Entry]) -> list[Update]:
        """Repeating this changes nothing. Afterwards `show` each player whose skill has changed."""
        return self.collection.updating({entry.player: entry.added_to for entry in entries})

    async def show(self, player: Player, shown: bool) -> None:
        """Put a rated player in the right table of ratings, or in none."""
        career = await self.of(player.id)
        for bots in (False, True):
            if shown and career.rated_games and bots == player.bot:
                await self._rankings.set(_table(bots), player.id, -career.skill.rating)
            else:
                await self._rankings.remove(_table(bots), player.id)

    async def top(self, bots: bool, count: int) -> list[tuple[str, int, int]]:
        """Player, rating and number of rated games."""
        members = [member for member, _ in await self._rankings.top(_table(bots), count)]
        standings = zip(members, await self._standings.get_many(members), strict=True)
        return [(member, it.skill.rating, it.rated_games) for member, it in standings if it]
