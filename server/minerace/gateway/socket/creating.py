"""Making the room that a `create` asks for, with whatever it needs from the store."""

import secrets

from minerace.gateway.access import Access
from minerace.gateway.socket.challenging import Challenging
from minerace.gateway.socket.stored_games import from_game
from minerace.hosting.daily import todays_room
from minerace.hosting.messages import Way
from minerace.hosting.node import Node
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import ChallengeOf, Create, PositionOf
from minerace.protocol.text import code_from
from minerace.rooms import creation, format_needs, ghosts, modes
from minerace.rooms.people import names
from minerace.rooms.play import positions
from minerace.rooms.room import LARGE_CELLS, Room
from minerace.rooms.state import Person, Position
from minerace.rules.game import Game
from minerace.runtime.secrets import new_secret


class Creating:
    def __init__(self, node: Node, access: Access) -> None:
        self._node = node
        self._challenging = Challenging(node, access)

    async def room_for(self, address: str, person: Person, request: Create) -> tuple[str, Way] | Refusal:
        """The room's id, and how to enter it. An attempt that is under way keeps the room that it has."""
        if modes.requested(request).facts.by_day:
            room = await todays_room(self._node, request, person, address)
            return room if isinstance(room, Refusal) else (room, "join")
        room = self._node.quotas.refuse_new(address) or await self._find_or_open(address, person, request)
        return room if isinstance(room, Refusal) else (room, "create")

    async def _find_or_open(self, address: str, person: Person, request: Create) -> str | Refusal:
        wanted = request.challenge
        if wanted and wanted.code is not None:
            sent = await self._challenging.receive(address, person.player, wanted.code)
            if isinstance(sent, Refusal):
                return sent
            if (attempt := sent.attempt_of(person.player)) and attempt.running:
                return attempt.room
            wanted = ChallengeOf(sent.game, sent.seat)
        room = await self._make(address, person, request, wanted)
        if isinstance(room, Refusal):
            return room
        await self._node.rooms.issue_invite(room.state)
        return await self._node.open_room(room, address) or room.state.id

    async def _make(
        self, address: str, person: Person, request: Create, wanted: ChallengeOf | None
    ) -> Room | Refusal:
        node = self._node
        challenged = await self._recorded(wanted, address) if wanted else None
        if isinstance(challenged, Refusal):
            return challenged
        if format_needs.to_create(request) and (refusal := await node.format.require()):
            return refusal
        position = await self._position(request.position, address) if request.position else None
        if isinstance(position, Refusal):
            return position
        origin = creation.Origin(code_from(secrets.token_bytes(16)), node.clock.now(), new_secret)
        arguments = origin, request, person, challenged, position
        if len(request.layout or "") > LARGE_CELLS:  # Reading the largest takes tens of milliseconds.
            room: Room | Refusal = await node.pool.run(address, creation.create, arguments, quick=True)
            return room
        if (source := challenged or position) and source.board.cells > LARGE_CELLS:
            await node.slow_lane.turn()
        return creation.create(*arguments)

    async def _recorded(self, wanted: ChallengeOf, address: str) -> Game | Refusal | None:
        game = await from_game(self._node, wanted.game or "", address, ghosts.recorded, wanted.seat)
        if isinstance(game, Game):
            names.update_game(game, await self._node.archive.players.names(map(names.owner, game.seats)))
        return game

    async def _position(self, wanted: PositionOf, address: str) -> Position | Refusal:
        position = await from_game(self._node, wanted.game, address, positions.find, wanted.seat, wanted.step)
        return ghosts.NO_GAME if position is None else position
