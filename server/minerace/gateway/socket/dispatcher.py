"""Every session of this node, and where each request but a move goes."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import partial

from minerace.gateway.access import Access
from minerace.gateway.credentials import Credentials
from minerace.gateway.socket import own_rooms
from minerace.gateway.socket.challenging import Challenging
from minerace.gateway.socket.devices import Devices
from minerace.gateway.socket.identity import Identity
from minerace.gateway.socket.joining import Joining
from minerace.gateway.socket.online import FOLLOW_EVERY_S, Online
from minerace.gateway.socket.session import Session
from minerace.gateway.socket.tournaments import TournamentRequests
from minerace.gateway.socket.websocket import WebSocket
from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.protocol import requests as asks
from minerace.protocol.refusals import UNAVAILABLE, Close, Refusal
from minerace.protocol.wire import Reply
from minerace.rooms import format_needs
from minerace.runtime import metrics
from minerace.store.contract import StoreError

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, node: Node, access: Access, limits: Limits) -> None:
        self._node = node
        self._limits = limits
        self._online = Online(node)
        self._devices = Devices(node, access, self._online)
        self._identity = Identity(node, access, limits, self._online, self._devices)
        self._joining = Joining(node, access)
        self._tournaments = TournamentRequests(node, access, self._joining)
        self._challenging = Challenging(node, access)
        self._find_rooms = partial(own_rooms.find, node, access)
        self._sessions: set[Session] = set()
        self._strangers: dict[Session, tuple[Credentials, asyncio.TimerHandle]] = {}
        """Yet to say `hello`."""
        node.on_order = self._online.obey
        metrics.CONNECTIONS.set_function(lambda: len(self._sessions))

    def start(self) -> None:
        self._node.tasks.every(FOLLOW_EVERY_S, self._online.follow_changes)

    def welcome(self, socket: WebSocket, address: str, credentials: Credentials, authorised: bool) -> None:
        session = Session(socket, address, authorised, self._limits, self._take, self._forget)
        socket.listen(session)
        self._sessions.add(session)
        self._strangers[session] = (
            credentials,
            asyncio.get_running_loop().call_later(
                self._limits.hello_ms / 1000, socket.close, Close.NO_HELLO, "No `hello` in time."
            ),
        )

    def dismiss_all(self) -> None:
        for session in self._sessions:
            session.socket.close(Close.RESTARTING, "The server is restarting. Reconnect.")

    def _take(self, session: Session, request: asks.AnyRequest) -> None:
        person = session.person
        if person is None:
            if isinstance(request, asks.Hello):
                self._await(session, self._hello(session, request, self._strangers[session][0]))
            else:
                session.reply(Refusal("not_allowed", "Say `hello` first."))
            return
        match request:
            case asks.Hello():
                session.reply(Refusal("not_allowed", "This connection has already said `hello`."))
            case asks.Ping():
                session.reply({"now": self._node.clock.now()})
            case asks.Rename():
                self._await(session, self._identity.rename(session, person, request))
            case asks.Transfer() | asks.Recovery() | asks.SignOutOthers():
                self._await(session, self._devices.handle(session, request))
            case asks.Create():
                self._await(session, self._joining.create(session, person, request))
            case asks.Join() | asks.Watch():
                self._await(session, self._joining.visit(session, person, request))
            case asks.Queue():
                self._await(session, self._joining.queue(session, person, request))
            case asks.Leave():
                self._await(session, self._joining.leave(session, request))
            case asks.SendChallenge():
                self._await(session, self._challenging.send(session.address, person.player, request))
            case asks.OpenChallenge():
                self._await(session, self._challenging.open(session.address, person.player, request.code))
            case asks.ListChallenges():
                self._await(session, self._challenging.list(session.address, person.player))
            case asks.FindRooms():
                self._await(session, self._find_rooms(session.address, person.player, request))
            case _ if isinstance(request, asks.TournamentRequest):
                self._await(session, self._tournaments.handle(session, person, request))
            case _ if format_needs.to_ask(request):
                self._await(session, self._ask_in_new_format(session, request))
            case _:
                session.ask_room(request)

    async def _hello(self, session: Session, request: asks.Hello, credentials: Credentials) -> Reply:
        reply = await self._identity.hello(session, request, credentials)
        if session.person:
            self._cancel_hello_timer(session)
        return reply

    async def _ask_in_new_format(self, session: Session, request: asks.RoomRequest) -> Reply | None:
        if refusal := await self._node.format.require():
            return refusal
        if session.socket.open:
            session.ask_room(request)
        return None

    def _await(self, session: Session, answer: Awaitable[Reply | None]) -> None:
        async def reply_when_done() -> None:
            try:
                reply = await answer
            except StoreError as error:
                self._node.outages.failed(error)
                reply = UNAVAILABLE
            except Exception:
                log.exception("A request failed")
                session.socket.close(Close.INTERNAL, "The server failed. Its log says why.")
                return
            if reply is not None:
                session.reply(reply)

        self._node.tasks.spawn(reply_when_done())

    def _cancel_hello_timer(self, session: Session) -> None:
        if stranger := self._strangers.pop(session, None):
            stranger[1].cancel()

    def _forget(self, session: Session) -> None:
        self._sessions.remove(session)
        self._cancel_hello_timer(session)
        self._tournaments.forget(session)
        self._online.remove(session)
