"""The tournament that one connection follows, beside whatever room it is in."""

from collections.abc import Callable

from minerace.gateway.socket.session import Session
from minerace.hosting.edge.subscriber import RoomChannel, Subscriber
from minerace.hosting.messages import Eviction, Way
from minerace.protocol.refusals import Code
from minerace.protocol.requests import TournamentOrder
from minerace.protocol.wire import frame
from minerace.rooms.state import Person


class Following:
    """To a tournament's hub it is both the client and the membership."""

    def __init__(self, session: Session, carry: Callable[[Session, str, int], None]) -> None:
        self.write: Callable[[bytes], None] = session.write
        self.write_raw = session.write_raw
        self._session = session
        self._carry = carry
        self._followed: Subscriber | None = None
        self._asking: Subscriber | None = None
        """Made for the request in hand. It lasts only if it comes to be the one that follows."""

    def follow(
        self, hub: RoomChannel, person: Person, way: Way, invited: bool, now: int, request_id: int | None
    ) -> Subscriber:
        subscriber = self._asking = Subscriber(
            self,
            self,
            hub,
            person,
            self._session.address,
            way=way,
            invited=invited,
            since=now,
            request_id=request_id,
        )
        subscriber.on_summon = lambda room: self._carry(self._session, room, now)
        hub.enter(subscriber)
        return subscriber

    def ask(self, hub: RoomChannel, person: Person, request: TournamentOrder, now: int) -> None:
        """As a follower if it is one, so that the answer comes after the delta that shows the effect."""
        followed = self._followed if self._followed and self._followed.hub is hub else None
        hub.ask(followed or self.follow(hub, person, "ask", False, now, None), request)

    def stop(self) -> None:
        subscribers, self._followed, self._asking = (self._followed, self._asking), None, None
        for subscriber in filter(None, subscribers):
            subscriber.hub.exit(subscriber)

    def answered(self, data: bytes, code: Code | None) -> None:
        asking, self._asking = self._asking, None
        if asking:
            asking.hub.exit(asking)
        self._session.answered(data, code)

    def admitted(self, subscriber: Subscriber) -> None:
        if subscriber is self._asking and subscriber.entry.way != "ask":
            self._asking = None
            self.stop()
            self._followed = subscriber

    def evicted(self, subscriber: Subscriber, reason: Eviction) -> None:
        if subscriber is self._followed:
            self._followed = None
            self.write(frame({"t": "tournament_left", "id": subscriber.hub.room, "reason": reason}))
