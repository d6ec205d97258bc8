"""Where one connection is: in a room, on its way into one, in a quick-match queue, or nowhere."""

from collections.abc import Callable

from minerace.gateway.websocket import WebSocket
from minerace.hosting.member import Member
from minerace.hosting.messages import Eviction
from minerace.protocol.refusals import Close
from minerace.protocol.wire import frame


class Place:
    __slots__ = ("_socket", "entering", "member", "queue_again", "queued")

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self.member: Member | None = None
        self.entering: Member | None = None
        self.queued: Callable[[], None] | None = None
        """Withdraws from quick match."""
        self.queue_again: Callable[[], None] | None = None

    def admitted(self, member: Member) -> None:
        """Only now is the old room left, so that a refused `join` changes nothing."""
        if member is self.entering:
            self.stop_waiting()
            self.exit_room()
            self.member, self.entering = member, None

    def turned_away(self) -> None:
        """A request was refused. If it was the one to enter, its hub has let go of the member."""
        if self.entering and self.entering.entry.member not in self.entering.hub.members:
            self.entering = None

    def evicted(self, member: Member, reason: Eviction) -> None:
        if member is self.member:
            self.exit_room()
        elif member is self.entering and member.entry.request_id is None:
            self.entering = None
        else:
            return
        if reason == "taken_over":
            self._socket.close(Close.TAKEN_OVER, "A newer connection has taken this seat.")
        else:
            self._socket.write(frame({"t": "left", "room": member.hub.room, "reason": reason}))
            if reason == "no_show" and member.entry.way == "join" and self.queue_again:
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
        member, self.entering = self.entering, None
        if member:
            member.hub.exit(member)

    def exit_room(self) -> None:
        member, self.member = self.member, None
        if member:
            member.hub.exit(member)
