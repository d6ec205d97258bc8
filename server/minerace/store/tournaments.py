"""Stored tournaments, and the reports that their rooms leave for them."""

from minerace.rooms.modes import mode_of
from minerace.rooms.state import Report, State
from minerace.store.collection import Collection
from minerace.store.contract import Lease, Store, Unreadable, kind_of_log
from minerace.store.lifetimes import DAY_MS
from minerace.store.rooms import Rooms
from minerace.tournaments import log, progress
from minerace.tournaments.state import LOG_KIND, Tournament

_REPORT_MS = 30 * DAY_MS


def is_tournament(entries: list[bytes]) -> bool:
    try:
        return kind_of_log(entries) == LOG_KIND
    except (ValueError, IndexError):
        return False


def read_tournament(log_id: str, checkpoint: bytes) -> Tournament:
    try:
        return log.read(checkpoint)
    except ValueError as error:
        raise Unreadable(f"tournament {log_id} is damaged, or from a later release") from error


class Tournaments:
    """A tournament's invite and wake-ups are kept with those of rooms, so that a code means one thing."""

    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._logs = store.logs
        self._rooms = rooms
        self.reports = Collection(store.documents, "report", Report)
        """By room."""

    async def peek(self, tournament: str) -> Tournament | None:
        """As it is stored, whoever owns it."""
        checkpoint = await self._logs.checkpoint(tournament)
        return read_tournament(tournament, checkpoint) if checkpoint and is_tournament([checkpoint]) else None

    async def report(self, state: State, *, closed: bool) -> Report | None:
        """Leave word of a room's match, if it has one. An owner that was replaced cannot set it back."""
        if (new := mode_of(state).report(state, closed)) is None:
            return None
        await self.reports.update(
            state.id, lambda old: new if new.follows(old) else old, lambda _: _REPORT_MS
        )
        return new

    async def unload(self, lease: Lease, tournament: Tournament, now: int) -> None:
        """Let go of one that is waiting or finished."""
        wake_at = progress.next_at(tournament)
        until = (tournament.finished_at or max(wake_at or now, now)) + tournament.kept_ms
        await self._rooms.release(lease, tournament, wake_at, max(1, until - now))
