"""The ways into a room and out of it: create, join, watch, queue and leave."""

import secrets

from msgspec.structs import replace

from minerace.gateway.access import TOO_MANY_GUESSES, Access
from minerace.gateway.session import Session
from minerace.hosting.member import Member
from minerace.hosting.messages import Way
from minerace.hosting.node import Node
from minerace.hosting.owner import new_secret
from minerace.protocol.refusals import UNKNOWN_ROOM, Refusal
from minerace.protocol.requests import Create, Join, Leave, Queue, Watch
from minerace.protocol.text import ID_LENGTH, clean_code, code_from
from minerace.protocol.wire import OK, Reply
from minerace.rooms import founding, settings
from minerace.rooms.state import Person

_TOO_MANY_ROOMS = Refusal("rate_limited", "Too many new rooms from this address. Wait a minute.")


class Doors:
    """A method returns None when it has passed the request to a room, which will answer."""

    def __init__(self, node: Node, access: Access) -> None:
        self._node = node
        self._access = access

    async def create(self, session: Session, person: Person, request: Create) -> Reply | None:
        node = self._node
        if not self._access.new_rooms.take(session.address):
            return _TOO_MANY_ROOMS
        challenged = (
            await node.archive.games.get(clean_code(request.challenge.game)) if request.challenge else None
        )
        charter = founding.Charter(code_from(secrets.token_bytes(16)), node.clock.now(), new_secret)
        room = founding.create(charter, request, person, challenged)
        if isinstance(room, Refusal):
            return room
        await node.rooms.issue_invite(room.state)
        if isinstance(actor := await node.owner.acquire(charter.id, room), Refusal):
            return actor
        self._enter(session, person, charter.id, "create", invited=False, request_id=request.id)
        return None

    async def visit(self, session: Session, person: Person, request: Join | Watch) -> Reply | None:
        code = clean_code(request.room)
        invited = len(code) != ID_LENGTH
        room: str | None = code
        # Only invites are short enough to guess. A typist next door must not stop anyone reconnecting by id.
        if invited:
            if not self._access.wrong_codes.has_some(session.address):
                return TOO_MANY_GUESSES
            room = await self._node.rooms.invited_to(code)
        if room is None:
            self._access.wrong_codes.charge(session.address, 1)
            return UNKNOWN_ROOM
        self._enter(
            session, person, room, "join" if isinstance(request, Join) else "watch", invited, request.id
        )
        return None

    async def queue(self, session: Session, person: Person, request: Queue) -> Reply:
        board = settings.read_board(request.board)
        if isinstance(board, Refusal):
            return board
        if not self._access.new_rooms.take(session.address):
            return _TOO_MANY_ROOMS
        archive = self._node.archive
        player = await archive.players.shelf.get(person.player)
        rating = (await archive.careers.of(person.player)).skill.rating
        person = replace(person, rating=rating, bot=person.bot or (player is not None and player.bot))

        def wait() -> None:
            if session.socket.open:
                session.place.queued = self._node.matchmaker.wait(person, board, matched)

        def matched(room: str) -> None:
            if session.place.entering:
                wait()  # On the way into another room, which may yet refuse.
            else:
                self._enter(session, person, room, "join", invited=False, request_id=None)

        session.place.vacate()
        session.place.queue_again = wait
        wait()
        return {"rating": rating}

    async def leave(self, session: Session, request: Leave) -> Reply | None:
        if session.place.queued:
            session.place.stop_waiting()
            await self._node.matchmaker.poll()
        session.place.stop_entering()
        if session.place.member is None or session.place.member.entry.way == "watch":
            return OK
        session.ask_room(request)
        return None

    def _enter(
        self, session: Session, person: Person, room: str, way: Way, invited: bool, request_id: int | None
    ) -> None:
        if not session.socket.open:
            return  # It closed while we waited for the store. Entering would leave a ghost.
        session.place.stop_entering()
        session.place.entering = member = Member(
            session,
            session.place,
            self._node.hubs.of(room),
            person,
            session.address,
            way=way,
            invited=invited,
            since=self._node.clock.now(),
            request_id=request_id,
            replaces=session.place.member,
        )
        member.hub.enter(member)
