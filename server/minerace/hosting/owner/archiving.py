"""What a room must write to the archive, and before which step."""

import logging
from collections.abc import Callable
from datetime import date

from minerace.hosting.owner.hosted import SlowStep
from minerace.hosting.owner.pacing import Pacing
from minerace.hosting.owner.room_services import RoomServices
from minerace.hosting.quotas import Account
from minerace.protocol.refusals import Refusal
from minerace.rooms import results
from minerace.rooms.play import unfinished
from minerace.rooms.room import Room
from minerace.rooms.state import Report
from minerace.rules.game import Game
from minerace.rules.measures import Measures

logger = logging.getLogger(__name__)

NOBODY = "server"
"""The address that is charged for work in an empty room."""


class Archiving:
    """Each write can be repeated without effect, so whoever restores the room may make it again."""

    __slots__ = (
        "_account",
        "_attempt_unnoted",
        "_pacing",
        "_reported",
        "_room",
        "_series_heading",
        "_services",
        "replaced",
    )

    def __init__(self, room: Room, services: RoomServices, account: Account, pacing: Pacing) -> None:
        self._room = room
        self._services = services
        self._account = account
        self._pacing = pacing
        self._reported: Report | None = None
        self._series_heading: object = None
        self._attempt_unnoted = room.facts.by_day and room.racing
        self.replaced: unfinished.Unfinished | None = None
        """Counted before the new board is stored, so that no crash can lose it."""

    def next_step(self) -> SlowStep | None:
        """What must be written before a change of the room's view is shown."""
        room = self._room
        if self._attempt_unnoted:
            return self._note_attempt
        if self.replaced:
            return self._count_replaced
        if room.unsettled:
            return self._settle
        if room.state.series_id is not None and self._series_heading != self._heading():
            return self._note_new_series
        return self._report if room.mode.report(room.state, False) != self._reported else None

    async def claim_attempt(self) -> Refusal | None:
        """Before a round begins."""
        claim = self._room.mode.claim(self._room.state)
        return await self._services.archive.challenges.claim(claim, self._date()) if claim else None

    async def leave_memory(self) -> None:
        """An unfinished board counts as abandoned: at once if the room has closed, else when it expires."""
        room = self._room
        if room.closed:
            await self._report()
        elif room.state.organiser:  # They may never race, and a mere visitor would expire before the room.
            await self._services.archive.players.keep_for_good(room.state.organiser)
        if board := unfinished.board_in(room):
            await self._abandon(board, 0 if room.closed else self._services.rooms.lifetime_ms(room.state))

    async def _report(self) -> Callable[[int], None]:
        """After the room is stored and before it is shown, so that its tournament learns all that players do."""
        room = self._room
        self._reported = await self._services.tournaments.report(room.state, closed=room.closed is not None)
        if self._reported:
            self._services.match_news.set()
        return lambda _: None

    async def _note_attempt(self) -> Callable[[int], None]:
        """After the room is stored and before it is shown, so that a crash neither costs an attempt nor gives one."""
        state = self._room.state
        if state.day and (player := state.seats[0].player):
            await self._services.archive.daily.attempts.begin(date.fromisoformat(state.day), player, state.id)
        self._attempt_unnoted = False
        return lambda _: None

    async def _note_new_series(self) -> Callable[[int], None]:
        """Before the room shows its id, so that the link always leads somewhere."""
        await self._note_series(None)
        return lambda _: None

    async def _note_series(self, game: Game | None) -> None:
        await self._services.archive.series.note(self._room, game, self._date())
        self._series_heading = self._heading()
        self._account.add_results(len(game.seats) if game else 0)

    def _heading(self) -> object:
        state = self._room.state
        return state.series_id, state.settings.series, state.settings.title

    async def _count_replaced(self) -> Callable[[int], None]:
        assert self.replaced is not None
        await self._abandon(self.replaced, 0)
        self._account.add_abandoned()
        self.replaced = None
        return lambda _: None

    async def _abandon(self, board: unfinished.Unfinished, after_ms: int) -> None:
        now = self._services.clock.now()
        await self._services.archive.records.abandon(board, now, self._services.clock.date(now), after_ms)

    async def _settle(self) -> Callable[[int], None]:
        services, layout = self._services, self._room.layouts[-1]
        measures = None
        if self._pacing.large:
            found = await services.pool.run(self._account.payer or NOBODY, Measures, (layout,), quick=True)
            measures = None if isinstance(found, Refusal) else found  # The game is archived either way.
        result = await services.slow_lane.run(
            results.making_result(self._room, measures), slow=self._pacing.heavy
        )
        game = result.game
        game.finished_at = services.clock.date(game.finished_at)
        rating_changes = await services.archive.settle(result)
        if claim := self._room.mode.claim(self._room.state):
            await self._services.archive.challenges.record(claim, game, self._date())
        if self._room.state.series_id:
            await self._note_series(game)
        self._account.add_game(game)
        won = sum(seat.status == "won" for seat in game.seats)
        logger.info(
            "Game %s: %s on %s, cleared by %d of %d", game.id, game.mode, game.board, won, len(game.seats)
        )
        return lambda _: results.mark_settled(self._room, result, rating_changes)

    def _date(self) -> int:
        return self._services.clock.date_now()
