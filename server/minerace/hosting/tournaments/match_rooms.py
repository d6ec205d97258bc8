"""Keeps this node's tournaments and the rooms of their matches in step, wherever the other side is hosted.

Each side acts only on what the other has stored, and every step can be repeated. So nothing is lost or counted
twice when a node dies. News from within this node only makes the next look come sooner.
"""

import asyncio
import contextlib
from collections import defaultdict
from functools import partial

from minerace.hosting.owner import hosted_room
from minerace.hosting.owner.actor import Actor
from minerace.hosting.owner.actor_registry import ActorRegistry
from minerace.hosting.owner.hosted_room import HostedRoom
from minerace.hosting.owner.room_services import RoomServices
from minerace.hosting.tournaments.hosted_tournament import HostedTournament
from minerace.rooms.state import Fixture, Report
from minerace.runtime.secrets import new_secret
from minerace.store.contract import Unreadable
from minerace.tournaments import matches
from minerace.tournaments.state import Match, Tournament

REST_S = 0.01
_LOOK_EVERY_S = 0.2
_SEEK_EVERY_MS = 2000
"""How often to make sure that a room on another node still exists."""
_OPENED_AT_ONCE = 16


class MatchRooms:
    def __init__(self, actors: ActorRegistry, services: RoomServices) -> None:
        self._actors = actors
        self._services = services
        self._busy = False
        self._sought_at = 0

    async def look(self) -> None:
        """Waits first. A node with no tournament and no match waits for news alone."""
        news = self._services.match_news
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LOOK_EVERY_S if self._busy else None):
                await news.wait()
        news.clear()
        playing: list[tuple[Actor, HostedTournament, Tournament]] = []
        rooms: defaultdict[str, list[tuple[Actor, Fixture]]] = defaultdict(list)
        for actor in self._actors:
            hosted = actor.hosted
            if isinstance(hosted, HostedRoom):
                if (fixture := hosted.room.state.fixture) and not fixture.report.decided:
                    rooms[fixture.tournament].append((actor, fixture))
            elif isinstance(hosted, HostedTournament) and hosted.stored and hosted.stored.phase == "playing":
                playing.append((actor, hosted, hosted.stored))
        self._busy = bool(playing or rooms)
        now = self._services.clock.now()
        if seek := now - self._sought_at >= _SEEK_EVERY_MS:
            self._sought_at = now
        for each in playing:
            await self._hear_from_rooms(*each, seek)
        for tournament, its_rooms in rooms.items():
            with contextlib.suppress(Unreadable):  # A later release runs it, and the match can be played.
                await self._tell_rooms(tournament, its_rooms)

    async def _hear_from_rooms(
        self, actor: Actor, hosted: HostedTournament, tournament: Tournament, seek: bool
    ) -> None:
        running = {tournament.room_of(match): match for match in tournament.running()}
        reports = await self._services.tournaments.reports.get_many(list(running)) if running else []
        wanted = []
        for (room, match), report in zip(running.items(), reports, strict=True):
            if report and report.follows(match.report):
                hosted.reports.append((match.round, match.position, report))
            elif (seek or report is None) and not self._actors.get(room):
                wanted.append((room, partial(self._host, tournament, match, report or match.report)))
        if hosted.reports:
            actor.tell(None, None)
        for first in range(0, len(wanted), _OPENED_AT_ONCE):
            if (payer := hosted.payer_for_a_room()) is None:
                return
            batch = wanted[first : first + _OPENED_AT_ONCE]
            await asyncio.gather(*(self._actors.acquire(room, partial(host, payer)) for room, host in batch))

    async def _host(
        self, tournament: Tournament, match: Match, so_far: Report | None, payer: str
    ) -> HostedRoom:
        room = matches.new_room(tournament, match, so_far, self._services.clock.now(), new_secret)
        return await hosted_room.host(self._services, room, payer)

    async def _tell_rooms(self, tournament_id: str, rooms: list[tuple[Actor, Fixture]]) -> None:
        here = self._actors.get(tournament_id)
        stored = here.hosted.stored if here and isinstance(here.hosted, HostedTournament) else None
        tournament = stored or await self._services.tournaments.peek(tournament_id)
        orders = matches.orders_for(tournament, [actor.lease.room for actor, _ in rooms])
        for actor, fixture in rooms:
            if not fixture.report.decided:  # Or it was decided just now, and its players may stay.
                for order in orders[actor.lease.room]:
                    actor.tell(None, order)
