"""The daily board in the store: how an attempt begins and ends, and when a day opens.

A day ends at a Unix time, which is what `now` is here. An attempt's deadline is on the clock that games share.
Every step can be repeated without effect, and run on several nodes at once.
"""

from collections.abc import Sequence
from datetime import date

from minerace.rules.daily.schedule import Schedule
from minerace.rules.daily.streaks import Record
from minerace.rules.game import Game
from minerace.store.collection import Collection
from minerace.store.contract import Store
from minerace.store.daily.attempts import Attempt, Attempts
from minerace.store.daily.days import Day, Days
from minerace.store.daily.seal import SealedGames
from minerace.store.daily.tables import Tables
from minerace.store.players import Players

_UNOPENED = "daily:unopened"
_AT_ONCE = 100
_GRACE_MS = 2000
"""Past an attempt's deadline, for its own room to end it, and for the nodes' clocks to differ."""


class Daily:
    def __init__(
        self, store: Store, schedule: Schedule, players: Players, games: Collection[Game], replay_ms: int
    ) -> None:
        self.days = Days(store.documents, schedule)
        self.attempts = Attempts(store.documents)
        self.tables = Tables(store.rankings, self.attempts, players)
        self._sealed = SealedGames(store, games, replay_ms)
        self._players = players
        self._rankings = store.rankings

    async def record_of(self, player_id: str, now: int) -> Record:
        played = await self.attempts.played_by(player_id)
        return played.record(await self.days.date_at(now)) if played else Record()

    async def sealed(self, games: Sequence[str]) -> list[bool]:
        """For each id, whether that game is sealed. Of such a game only status and time may be told."""
        return await self._sealed.holds(games) if games else []

    async def is_sealed(self, game: str) -> bool:
        return any(await self.sealed([game]))

    async def hold_sealed(self, day: Day, player: str, deadline: int) -> bool:
        """Keep the day from opening while this player's attempt may run. False if it is too late for one.

        This writes and then reads, and `open_if_due` does the reverse, so at least one of them sees the other.
        """
        await self._rankings.set(_UNOPENED, str(day.date), day.ends_at)
        await self._rankings.set(_running(day.date), player, deadline)
        stored = await self.days.get(day.date)
        return stored is not None and not stored.closed

    async def settle(self, day: date, game: Game) -> None:
        (seat,) = game.seats
        if seat.player is None:
            return  # Deleted during the attempt.
        await self._sealed.add(day, game)
        bots = seat.bot or (seat.ranked is not None and seat.ranked.bots)
        await self._end(day, seat.player, Attempt(seat.status, time_ms=seat.time_ms, game=game.id, bots=bots))
        stored = await self.days.get(day)
        if stored and stored.opened:  # An outage kept it from being settled in time.
            await self._sealed.publish(day, game.id)

    async def abandon(self, day: date, player_id: str) -> None:
        """End an attempt whose room will not."""
        attempt = await self.attempts.get(day, player_id)
        player = await self._players.collection.get(player_id)
        if player and attempt and attempt.game is None:
            await self._end(day, player_id, Attempt("lost", bots=player.bot))
        await self._rankings.remove(_running(day), player_id)

    async def open_due(self, now: int, game_now: int) -> None:
        for name, ends_at in await self._rankings.top(_UNOPENED, _AT_ONCE):
            if ends_at <= now and (day := await self.days.get(date.fromisoformat(name))):
                await self.open_if_due(day, game_now)

    async def open_if_due(self, day: Day, game_now: int) -> bool:
        """For a day that is over. False while an attempt still runs."""
        await self.days.close(day.date)
        while not day.opened and (running := await self._rankings.top(_running(day.date), _AT_ONCE)):
            for player, deadline in running:
                if game_now < deadline + _GRACE_MS:
                    return False
                await self.abandon(day.date, player)
        await self.days.open(day.date)
        await self._sealed.publish_all(day.date)
        await self._rankings.remove(_UNOPENED, str(day.date))
        return True

    async def show(self, player: str, shown: bool) -> None:
        """Take a banned player's rows out of the tables, or put them back from their attempts."""
        played = await self.attempts.played_by(player)
        days = played.days() if played else []
        if not shown:
            await self.tables.erase(player, days)
            return
        attempts = await self.attempts.get_many([(day, player) for day in days])
        for day, attempt in zip(days, attempts, strict=True):
            if attempt and attempt.status != "playing":
                await self.tables.enter(day, player, attempt)

    async def erase(self, player: str) -> None:
        """All of a player's attempts, rows and sealed games."""
        played = await self.attempts.played_by(player)
        days = played.days() if played else []
        attempts = await self.attempts.get_many([(day, player) for day in days])
        for day, attempt in zip(days, attempts, strict=True):
            if attempt and attempt.game:
                await self._sealed.erase(day, attempt.game)
            await self._rankings.remove(_running(day), player)
        await self.tables.erase(player, days)
        await self.attempts.erase(player, days)

    async def _end(self, day: date, player: str, result: Attempt) -> None:
        attempt = await self.attempts.end(day, player, result)
        if (found := await self._players.collection.get(player)) and not found.banned:
            await self.tables.enter(day, player, attempt)
        await self._rankings.remove(_running(day), player)


def _running(day: date) -> str:
    return f"daily:running:{day}"
