"""The ways into a room and out of it: create, join, watch, queue, being carried, and leave."""

from msgspec.structs import replace

from minerace.gateway.access import Access
from minerace.gateway.codes import resolve
from minerace.gateway.socket.creating import Creating
from minerace.gateway.socket.session import Session
from minerace.hosting.edge.subscriber import Subscriber
from minerace.hosting.messages import Way
from minerace.hosting.node import Node
from minerace.protocol.refusals import UNKNOWN_ROOM, Refusal
from minerace.protocol.requests import Create, Join, Leave, Queue, Watch
from minerace.protocol.wire import OK, Reply
from minerace.rooms import settings
from minerace.rooms.state import Person

_TOO_MANY_ROOMS = Refusal("rate_limited", "Too many new rooms from this address. Wait a minute.")


class Joining:
    """A method returns None when it has passed the request to a room, which will answer."""

    def __init__(self, node: Node, access: Access) -> None:
        self._node = node
        self._access = access
        self._creating = Creating(node, access)

    async def create(self, session: Session, person: Person, request: Create) -> Reply | None:
        if not self._access.new_rooms.take(session.address):
            return _TOO_MANY_ROOMS
        found = await self._creating.room_for(session.address, person, request)
        if isinstance(found, Refusal):
            return found
        self._enter(session, person, *found, invited=False, request_id=request.id)
        return None

    async def visit(self, session: Session, person: Person, request: Join | Watch) -> Reply | None:
        found = await resolve(self._access, session.address, self._node.rooms.invited_to, request.room)
        if found is None or isinstance(found, Refusal):
            return found or UNKNOWN_ROOM
        room, invited = found
        if not self._node.actors.get(room) and (refusal := self._node.quotas.refuse_memory(session.address)):
            return refusal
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
        if refusal := self._node.quotas.refuse_new(session.address):
            return refusal
        archive = self._node.archive
        player = await archive.players.collection.get(person.player)
        rating = (await archive.careers.of(person.player)).skill.rating
        person = replace(person, rating=rating, bot=person.bot or (player is not None and player.bot))

        def wait() -> None:
            if session.socket.open:
                session.membership.queued = self._node.matchmaker.wait(person, board, matched)

        def matched(room: str) -> None:
            if session.membership.entering:
                wait()  # On the way into another room, which may yet refuse.
            else:
                self._enter(session, person, room, "join", invited=False, request_id=None)

        session.membership.vacate()
        session.membership.queue_again = wait
        wait()
        return {"rating": rating}

    def carry(self, session: Session, room: str, since: int) -> None:
        """Seat a connection in its match. A tournament asks again and again, so a busy moment can be let pass."""
        here, entering = session.membership.subscriber, session.membership.entering
        seated = here and here.hub.room == room and here.entry.way != "watch"
        busy = entering and (entering.entry.request_id is not None or entering.hub.room == room)
        if session.person and not (seated or busy):
            self._enter(session, session.person, room, "join", invited=False, request_id=None, since=since)

    async def leave(self, session: Session, request: Leave) -> Reply | None:
        if session.membership.queued:
            session.membership.stop_waiting()
            await self._node.matchmaker.poll()
        session.membership.stop_entering()
        if session.membership.subscriber is None or session.membership.subscriber.entry.way == "watch":
            return OK
        session.ask_room(request)
        return None

    def _enter(
        self,
        session: Session,
        person: Person,
        room: str,
        way: Way,
        invited: bool,
        request_id: int | None,
        *,
        since: int | None = None,
    ) -> None:
        if not session.socket.open:
            return  # It closed while we waited for the store. Entering would leave a ghost.
        session.membership.stop_entering()
        session.membership.entering = subscriber = Subscriber(
            session,
            session.membership,
            self._node.hubs.of(room),
            person,
            session.address,
            way=way,
            invited=invited,
            since=since or self._node.clock.now(),
            request_id=request_id,
            replaces=session.membership.subscriber,
        )
        subscriber.hub.enter(subscriber)
