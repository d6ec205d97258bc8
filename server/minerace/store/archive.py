"""Everything that outlives a room, and how a finished game enters it."""

from datetime import date

from msgspec import Struct

from minerace.rooms.results import Result
from minerace.rules.daily.schedule import Schedule
from minerace.rules.game import Game, GameSeat, Ranked
from minerace.store.careers import Careers, Entry, Played, Skill, after_duel
from minerace.store.challenges.exchange import Challenges
from minerace.store.collection import Collection
from minerace.store.contract import Store
from minerace.store.daily import Daily
from minerace.store.leaderboards import WEEK_MS, Leaderboards, Table, rows_of
from minerace.store.lifetimes import Lifetimes
from minerace.store.players import Best, Player, Players
from minerace.store.records.records import Records
from minerace.store.series import SeriesArchive

SkillChanges = dict[int, tuple[Skill, Skill]]


class _Seat(Struct):
    player: str | None


class _Seating(Struct):
    """A `Game` without its moves, which can take long to decode."""

    seats: list[_Seat]


class Archive:
    def __init__(self, store: Store, lifetimes: Lifetimes, schedule: Schedule | None = None) -> None:
        self.players = Players(store.documents, lifetimes)
        self.leaderboards = Leaderboards(store.rankings, self.players)
        self.careers = Careers(store)
        self.records = Records(store, lifetimes, self.players)
        self.games = Collection(store.documents, "game", Game)
        """Those that anyone may see. A daily game comes here only when its day opens."""
        self.daily = Daily(store, schedule or Schedule(), self.players, self.games, lifetimes.replay_ms)
        self.series = SeriesArchive(store, lifetimes.results_ms)
        self._seatings = Collection(store.documents, "game", _Seating)
        self._duels = Collection(store.documents, "duel", SkillChanges)
        self._replay_ms = lifetimes.replay_ms
        # As long as `let_expire` keeps a game.
        self.challenges = Challenges(store.documents, self.players, max(self._replay_ms, WEEK_MS))

    async def settle(self, result: Result) -> dict[int, int]:
        """Keep a game and rank it; returns each seat's change of rating.

        Every step can be repeated without effect, so after a crash the whole is simply run again.
        """
        game = result.game
        if game.day:
            await self.daily.settle(date.fromisoformat(game.day), game)
        changes = await self._skill_changes(game) if game.facts.rated and not result.drawn else {}
        found = await self.players.find(seat.player for seat in game.seats)
        players = [(seat, player) for seat in game.seats if (player := found.get(seat.player or ""))]
        entries = [Entry(player.id, _played(game, seat), changes.get(seat.seat)) for seat, player in players]
        updates = [] if game.day else [self.games.adding(game.id, game, self._replay_ms)]
        updates += self.players.marking_played(found.values()) + self.careers.adding(entries)
        await self.records.add_game(result, found, along_with=updates)
        for seat, player in players:
            if seat.seat in changes:
                await self.careers.show(player, not player.banned)
        held: list[Table] = []
        for seat, player in players:
            if seat.ranked and not game.day:
                held += await self._rank(game, seat, player, seat.ranked)
        if held:
            for_ever = any(table.week is None for table in held)
            await self.games.keep(game.id, None if for_ever else max(self._replay_ms, WEEK_MS))
        return {seat: after.rating - before.rating for seat, (before, after) in changes.items()}

    async def add_imported(self, game: Game) -> None:
        """Keep a game that was played elsewhere. It enters no history, statistic or table."""
        await self.games.add(game.id, game, self._replay_ms)

    async def let_expire(self, game_id: str) -> None:
        """Give a game its ordinary lifetime again, unless it is still behind someone's all-time row."""
        game = await self._seatings.get(game_id)
        players = (
            await self.players.collection.get_many([s.player for s in game.seats if s.player]) if game else []
        )
        rows = [row for player in players if player for row in rows_of(player).items()]
        if not any(best.game == game_id and table.week is None for table, best in rows):
            await self.games.keep(game_id, max(self._replay_ms, WEEK_MS))

    async def _rank(self, game: Game, seat: GameSeat, player: Player, ranked: Ranked) -> list[Table]:
        assert game.board.preset is not None
        table = Table(game.board.preset, game.no_guess, bots=ranked.bots or player.bot)
        best = Best(ranked.time_ms, game.id, seat.seat, game.mode, game.finished_at)
        held, beaten = await self.leaderboards.submit(player.id, table, best)
        if beaten:
            await self.let_expire(beaten.game)
        return held

    async def _skill_changes(self, game: Game) -> SkillChanges:
        """Decided once and stored: a second attempt may find one player's skill already changed."""
        before = [(await self.careers.of(seat.player or "")).skill for seat in game.seats]
        after = after_duel(before, [seat.rank for seat in game.seats])
        changes = {seat.seat: (old, new) for seat, old, new in zip(game.seats, before, after, strict=True)}
        return await self._duels.update(game.id, lambda first: first or changes, lambda _: WEEK_MS) or {}


def _played(game: Game, seat: GameSeat) -> Played:
    return Played(
        game=game.id,
        seat=seat.seat,
        at=game.finished_at,
        mode=game.mode,
        width=game.width,
        height=game.height,
        mines=game.mines,
        no_guess=game.no_guess,
        status=seat.status,
        time_ms=seat.time_ms,
        rank=seat.rank,
        racers=len(game.seats),
        ranked=seat.ranked is not None,
    )
