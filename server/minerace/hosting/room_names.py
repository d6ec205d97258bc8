"""Keeps the names in this node's rooms and tournaments as their players have them now."""

import asyncio
from collections.abc import Iterable

from minerace.hosting.owner.actor import Actor
from minerace.hosting.owner.hosted_room import HostedRoom
from minerace.hosting.tournaments.hosted_tournament import HostedTournament
from minerace.rooms.people import moderation
from minerace.rooms.people.moderation import Order
from minerace.store.players import Players
from minerace.tournaments import moderation as tournament_moderation

_ROOMS_PER_TURN = 200


class RoomNames:
    """A room is looked at when it enters memory, when one of its players changes, and after a round that may
    have held a name back. So a rename costs nothing in the rooms that are only stored.
    """

    def __init__(self, actors: Iterable[Actor], players: Players) -> None:
        self._actors = actors
        self._players = players
        self._was_racing: dict[Actor, bool] = {}
        """At the last look."""

    async def refresh(self, changed: set[str]) -> None:
        self._was_racing = {
            actor: self._was_racing[actor] for actor in self._actors if actor in self._was_racing
        }
        actors = list(self._actors)
        for start in range(0, len(actors), _ROOMS_PER_TURN):
            await self._refresh(actors[start : start + _ROOMS_PER_TURN], changed)
            await asyncio.sleep(0)
        for actor in actors:
            if isinstance(actor.hosted, HostedTournament):
                await self._refresh_tournament(actor, actor.hosted, changed)

    async def _refresh_tournament(self, actor: Actor, hosted: HostedTournament, changed: set[str]) -> None:
        tournament, seen = hosted.stored, actor in self._was_racing
        if tournament is None or (seen and not changed):
            return
        names = await self._players.names(tournament.players & changed if seen else tournament.players)
        for player, name in names.items():
            if tournament_moderation.concerns(tournament, order := Order("rename", player, name)):
                actor.tell(None, order)
        self._was_racing[actor] = False

    async def _refresh(self, actors: list[Actor], changed: set[str]) -> None:
        due = [
            (actor, hosted, moderation.players_named(hosted.room.state))
            for actor in actors
            if isinstance(hosted := actor.hosted, HostedRoom) and self._is_due(actor, hosted, changed)
        ]
        if not due:
            return
        names = await self._players.names(changed.union(*(named for _, _, named in due)))
        for actor, hosted, named in due:
            renamed = set(_involved(hosted, list(changed)))
            for player in (named | renamed) & names.keys():
                order = Order("rename", player, names[player], by_player=True)
                if player in renamed or moderation.concerns(hosted.room, order):
                    actor.tell(None, order)
            self._was_racing[actor] = hosted.room.racing

    def _is_due(self, actor: Actor, hosted: HostedRoom, changed: set[str]) -> bool:
        was_racing = self._was_racing.get(actor)
        if was_racing is None or (was_racing and not hosted.room.racing):
            return True
        return bool(changed) and hosted.involves(changed)


def _involved(hosted: HostedRoom, players: list[str]) -> list[str]:
    """By halves, since each question walks all of the room's connections."""
    if not players or not hosted.involves(set(players)):
        return []
    half = len(players) // 2
    return _involved(hosted, players[:half]) + _involved(hosted, players[half:]) if half else players
