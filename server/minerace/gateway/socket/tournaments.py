"""A connection's requests about tournaments."""

import secrets
from functools import partial

from msgspec.structs import replace

from minerace.gateway.access import Access
from minerace.gateway.codes import resolve
from minerace.gateway.socket.following import Following
from minerace.gateway.socket.joining import Joining
from minerace.gateway.socket.session import Session
from minerace.hosting.node import Node
from minerace.hosting.tournaments import hosted_tournament
from minerace.hosting.tournaments.hosted_tournament import HostedTournament
from minerace.protocol import requests as asks
from minerace.protocol.refusals import Refusal
from minerace.protocol.text import code_from
from minerace.protocol.wire import OK, Reply
from minerace.rooms.creation import Origin
from minerace.rooms.play import boards
from minerace.rooms.state import Person
from minerace.runtime.secrets import new_secret
from minerace.tournaments import creation
from minerace.tournaments.state import Terms

_UNKNOWN = Refusal("unknown_room", "There is no tournament with that code. It may have expired.")
_TOO_MANY = Refusal("rate_limited", "Too many new rooms and tournaments from this address. Wait a minute.")


class TournamentRequests:
    """A method returns None when it has passed the request to a tournament, which will answer."""

    def __init__(self, node: Node, access: Access, joining: Joining) -> None:
        self._node = node
        self._access = access
        self._joining = joining
        self._following: dict[Session, Following] = {}

    async def handle(self, session: Session, person: Person, request: asks.TournamentRequest) -> Reply | None:
        if isinstance(request, asks.UnfollowTournament):
            self.forget(session)
            return OK
        if isinstance(request, asks.CreateTournament):
            found = await self._create(session.address, person, request)
        else:
            found = await self._find(session.address, request.tournament)
        if isinstance(found, Refusal):
            return found
        node, (tournament, invited) = self._node, found
        if enters := isinstance(request, asks.EnterTournament):
            person = replace(person, rating=(await node.archive.careers.of(person.player)).skill.rating)
        if not session.socket.open:
            return None  # It closed while we waited for the store.
        following = self._following.setdefault(session, Following(session, self._joining.carry))
        hub, now = node.hubs.of(tournament), node.clock.now()
        if isinstance(request, asks.TournamentOrder):
            following.ask(hub, person, request, now)
        else:
            following.follow(hub, person, "play" if enters else "follow", invited, now, request.id)
        return None

    def forget(self, session: Session) -> None:
        if following := self._following.pop(session, None):
            following.stop()

    async def _create(
        self, address: str, person: Person, request: asks.CreateTournament
    ) -> tuple[str, bool] | Refusal:
        node = self._node
        if not self._access.new_rooms.take(address):
            return _TOO_MANY
        origin = Origin(code_from(secrets.token_bytes(16)), node.clock.now(), new_secret)
        made = node.quotas.refuse_new(address) or creation.create(
            origin, request, person, node.lifetimes.results_ms
        )
        if isinstance(made, Refusal):
            return made
        if refusal := await self._try_board(address, made.terms) or await node.format.require():
            return refusal
        await node.rooms.issue_invite(made)
        found = await node.actors.acquire(
            made.id, partial(hosted_tournament.host, node.room_services, made, address)
        )
        return found if isinstance(found, Refusal) else (made.id, True)

    async def _try_board(self, address: str, terms: Terms) -> Refusal | None:
        """The organiser should learn now of a board that cannot be made, and not in the first round."""
        if terms.games.board.preset:
            return None
        board = await self._node.pool.run(
            address, boards.prepare_race, (terms.games, new_secret(), {}, ""), quick=False
        )
        return board if isinstance(board, Refusal) else None if board else creation.no_board(terms)

    async def _find(self, address: str, typed: str) -> tuple[str, bool] | Refusal:
        """Its id, and whether the invite was given."""
        node = self._node
        found = await resolve(self._access, address, node.rooms.invited_to, typed)
        if found is None or isinstance(found, Refusal):
            return found or _UNKNOWN
        if actor := node.actors.get(found[0]):
            return found if isinstance(actor.hosted, HostedTournament) else _UNKNOWN
        if await node.tournaments.peek(found[0]) is None:
            return _UNKNOWN
        return node.quotas.refuse_memory(address) or found
