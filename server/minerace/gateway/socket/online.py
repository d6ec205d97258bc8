"""The connections of each player on this node, kept in step with what the store says of that player."""

from msgspec.structs import replace

from minerace.gateway.socket.session import Session
from minerace.hosting.node import Node
from minerace.hosting.room_names import RoomNames
from minerace.protocol.refusals import Close
from minerace.rooms.moderation import Order
from minerace.rooms.state import Person
from minerace.store.identity.changes import Changes
from minerace.store.players import Player

FOLLOW_EVERY_S = 0.5
_REMOVED = "The operator has removed this player."


class Online:
    def __init__(self, node: Node) -> None:
        self._clock = node.clock
        self._players = node.archive.players
        self._changes = Changes(node.store.rankings)
        self._room_names = RoomNames(node.actors, self._players)
        self._sessions: dict[str, dict[Session, str | None]] = {}
        """By player, each with the token that it came with."""
        self._changed: set[str] = set()

    def add(self, session: Session, player: Player, token: str | None) -> None:
        session.person = Person(player.id, player.name, player.bot)
        if session.socket.open:
            self._sessions.setdefault(player.id, {})[session] = token

    def remove(self, session: Session) -> None:
        if session.person and (sessions := self._sessions.get(session.person.player)):
            sessions.pop(session, None)
            if not sessions:
                del self._sessions[session.person.player]

    async def changed(self, player: Player) -> None:
        """This node's connections follow at once. Its rooms and the other nodes do within a second."""
        self._follow(player)
        await self._changes.post(player.id, self._clock.now())

    async def follow_changes(self) -> None:
        self._changed |= await self._changes.news(self._clock.now())
        for player in (await self._players.find(self._changed & self._sessions.keys())).values():
            self._follow(player)
        await self._room_names.refresh(self._changed)
        self._changed = set()  # Only now, so that a failure of the store loses none.

    def obey(self, order: Order) -> None:
        for session in list(self._sessions.get(order.target, ())):
            if order.action == "rename":
                _rename(session, order.name)
            else:
                session.socket.close(Close.BANNED, _REMOVED)

    def _follow(self, player: Player) -> None:
        for session in list(self._sessions.get(player.id, ())):
            if player.banned:
                session.socket.close(Close.BANNED, _REMOVED)
            else:
                _rename(session, player.name)


def _rename(session: Session, name: str) -> None:
    assert session.person is not None
    session.person = replace(session.person, name=name)
    session.membership.rename(name)
