"""The connections of each player on this node, kept in step with what the store says of that player."""

from msgspec.structs import replace

from minerace.gateway.socket.session import Session
from minerace.hosting.node import Node
from minerace.hosting.room_names import RoomNames
from minerace.protocol.refusals import Close
from minerace.rooms.people.moderation import Order
from minerace.rooms.state import Person
from minerace.store.identity.changes import Changes
from minerace.store.players import Player

FOLLOW_EVERY_S = 0.5
_REMOVED = "The operator has removed this player."
_SIGNED_OUT = "Signed out from another device."
"""Part of the protocol: it tells this 4003 from a ban's."""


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

    def token_of(self, session: Session) -> str | None:
        return self._sessions.get(session.person.player, {}).get(session) if session.person else None

    async def changed(self, player_id: str) -> None:
        """This node's connections follow at once. Its rooms and the other nodes do within a second."""
        await self._changes.post(player_id, self._clock.now())
        await self._follow({player_id})

    async def follow_changes(self) -> None:
        self._changed |= await self._changes.news(self._clock.now())
        await self._follow(self._changed)
        await self._room_names.refresh(self._changed)
        self._changed = set()  # Only now, so that a failure of the store loses none.

    def obey(self, order: Order) -> None:
        for session in list(self._sessions.get(order.target, ())):
            if order.action == "rename":
                _rename(session, order.name)
            else:
                session.socket.close(Close.BANNED, _REMOVED)

    async def _follow(self, changed: set[str]) -> None:
        # Only those who are here before the read: it may not show the token of one who comes meanwhile.
        present = {player: dict(self._sessions[player]) for player in changed if player in self._sessions}
        for player in (await self._players.find(present)).values():
            for session, token in present[player.id].items():
                if player.banned:
                    session.socket.close(Close.BANNED, _REMOVED)
                elif token and not player.has_token(token):
                    session.socket.close(Close.BANNED, _SIGNED_OUT)
                else:
                    _rename(session, player.name)


def _rename(session: Session, name: str) -> None:
    assert session.person is not None
    session.person = replace(session.person, name=name)
    session.membership.rename(name)
