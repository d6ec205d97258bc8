"""Where one connection is: in a room, on its way into one, in a quick-match queue, or nowhere."""

from collections.abc import Callable

from msgspec.structs import replace

from minerace.gateway.socket.websocket import WebSocket
from minerace.hosting.edge.subscriber import Subscriber
from minerace.hosting.messages import Eviction
from minerace.protocol.refusals import Close, Refusal
from minerace.protocol.wire import frame, reply_frame

CARRIED = Refusal("wrong_phase", "You have been taken to your match in the tournament.")


class Membership:
    __slots__ = ("_entering", "_name", "_on_carried", "_socket", "queue_again", "queued", "subscriber")

    def __init__(self, socket: WebSocket, on_carried: Callable[[], None]) -> None:
        self._socket = socket
        self._on_carried = on_carried
        self.subscriber: Subscriber | None = None
        self._entering: Subscriber | None = None
        self._name: str | None = None
        self.queued: Callable[[], None] | None = None
        """Withdraws from quick match."""
        self.queue_again: Callable[[], None] | None = None

    @property
    def entering(self) -> Subscriber | None:
        return self._entering

    @entering.setter
    def entering(self, subscriber: Subscriber | None) -> None:
        """The player may have been renamed since they asked, as while waiting for a duel."""
        self._entering = subscriber
        if self._name:
            self.rename(self._name)

    def rename(self, name: str) -> None:
        """An entry is sent again whenever its room moves, and must not bring an old name back."""
        self._name = name
        for subscriber in filter(None, (self.subscriber, self._entering)):
            subscriber.entry.person = replace(subscriber.entry.person, name=name)

    def admitted(self, subscriber: Subscriber) -> None:
        """Only now is the old room left, so that a refused `join` changes nothing."""
        if subscriber is self.entering:
            left = self.subscriber
            self.stop_waiting()
            self.exit_room()
            self.subscriber, self.entering = subscriber, None
            if left and subscriber.entry.request_id is None:
                self._on_carried()
                if left.request:
                    left.client.answered(reply_frame(left.request.id, CARRIED), CARRIED.code)

    def turned_away(self) -> None:
        """A request was refused. If it was the one to enter, its hub has let go of the subscriber."""
        if self.entering and self.entering.entry.subscriber not in self.entering.hub.subscribers:
            self.entering = None

    def evicted(self, subscriber: Subscriber, reason: Eviction) -> None:
        if subscriber is self.subscriber:
            self.exit_room()
        elif subscriber is self.entering and subscriber.entry.request_id is None:
            self.entering = None
        else:
            return
        if reason == "taken_over":
            self._socket.close(Close.TAKEN_OVER, "A newer connection has taken this seat.")
        else:
            self._socket.write(frame({"t": "left", "room": subscriber.hub.room, "reason": reason}))
            if reason == "no_show" and subscriber.entry.way == "join" and self.queue_again:
                self.queue_again()

    def vacate(self) -> None:
        self.stop_waiting()
        self.stop_entering()
        self.exit_room()
        self.queue_again = None

    def stop_waiting(self) -> None:
        if self.queued:
            self.queued()
            self.queued = None

    def stop_entering(self) -> None:
        subscriber, self.entering = self.entering, None
        if subscriber:
            subscriber.hub.exit(subscriber)

    def exit_room(self) -> None:
        subscriber, self.subscriber = self.subscriber, None
        if subscriber:
            subscriber.hub.exit(subscriber)
