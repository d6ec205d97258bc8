"""Links between a hub and an actor on different nodes.

The bus loses messages without notice, so each end numbers what it sends and sends something twice a
second. A gap or a silence breaks the link, and the hub then makes a new one and enters its subscribers afresh.
"""

import asyncio
import secrets
import time
from collections import defaultdict

import msgspec
from msgspec.structs import replace

from minerace.hosting.edge.hub import Hub
from minerace.hosting.messages import Answer, Ask, Broken, Command, Delivery
from minerace.hosting.owner.actor import Actor
from minerace.hosting.owner.actor_registry import ActorRegistry
from minerace.protocol.requests import Chord
from minerace.runtime.tasks import Outages
from minerace.store.contract import Bus, Held, StoreError

CHECK_EVERY_S = 0.1
_BEAT_S = 0.5
_SILENCE_S = 2.0
RESUBSCRIBE_S = 0.2
_GATHER_S = 0.005
"""A post costs both nodes and the store more than a move does. So requests that follow one closely share the next."""


class _Open(msgspec.Struct, tag="_Open", array_like=True):
    room: str


_Body = _Open | Command | Delivery | None
"""None is a heartbeat."""
_NO_DELIVERY = _Open | Command | None


class _Post(msgspec.Struct, array_like=True):
    sender: str
    items: list[tuple[int, int, msgspec.Raw]]
    """Link, number on that link, and body. Bodies are decoded singly: one may come from a newer release."""


class _End:
    def __init__(self, relay: "Relay", peer: str, link_id: int, patience_s: float) -> None:
        self._relay = relay
        self.peer = peer
        self.id = link_id
        self.sent = self.received = 0
        self.sent_at = time.monotonic()
        self.gives_up_at = self.sent_at + patience_s
        relay.ends[link_id] = self

    def post(self, body: _Body) -> None:
        if self.id in self._relay.ends:
            self._relay.post(self.peer, self.id, self.sent, body)
            self.sent += 1
            self.sent_at = time.monotonic()

    def hang_up(self, last: Broken) -> None:
        self.post(last)
        self._relay.ends.pop(self.id, None)

    def receive(self, body: _Body) -> None:
        raise NotImplementedError


class _HubEnd(_End):
    hub: Hub

    def send(self, command: Command) -> None:
        if type(command) is Ask and type(chord := command.request) is Chord and chord.flags is not None:
            command = Ask(command.subscriber, replace(chord, flags=None), chord.flags)
        self.post(command)

    def close(self) -> None:
        self.hang_up(Broken())

    def receive(self, body: _Body) -> None:
        if type(body) is Answer or not isinstance(body, _NO_DELIVERY):
            self.hub.deliver(body)


class _ActorEnd(_End):
    actor: Actor

    def deliver(self, delivery: Delivery) -> None:
        if isinstance(delivery, Broken):
            self.hang_up(delivery)
        else:
            self.post(delivery)

    def receive(self, body: _Body) -> None:
        if isinstance(body, Command):
            if type(body) is Ask and body.chord_flags is not None and type(body.request) is Chord:
                body.request.flags = body.chord_flags
            self.actor.tell(self, body)
        elif isinstance(body, Broken):
            self.hang_up(body)
            self.actor.detach(self)


class Relay:
    def __init__(self, node: str, bus: Bus, actors: ActorRegistry, outages: Outages) -> None:
        self._node = node
        self._bus = bus
        self._actors = actors
        self._outages = outages
        self.ends: dict[int, _End] = {}
        self.subscribed = asyncio.Event()
        self.heard_from: set[str] = set()
        """The nodes that have sent something since `Failover` last emptied this."""
        self._outbox: defaultdict[str, list[tuple[int, int, msgspec.Raw]]] = defaultdict(list)
        self._wanted = asyncio.Event()
        self._flushed_at = 0.0
        self._gathering: asyncio.TimerHandle | None = None
        self._encode = msgspec.msgpack.Encoder().encode
        self._decode = msgspec.msgpack.Decoder(_Post).decode
        self._decode_body = msgspec.msgpack.Decoder(_Body).decode

    def link(self, hub: Hub, held: Held) -> _HubEnd:
        # If the owner is dead, look again as soon as its lease can have lapsed.
        patience_s = min(max(held.remaining_ms / 1000, CHECK_EVERY_S), _SILENCE_S)
        end = _HubEnd(self, held.node, secrets.randbits(62), patience_s)
        end.hub = hub
        end.post(_Open(hub.room))
        return end

    def post(self, peer: str, link_id: int, number: int, body: _Body) -> None:
        self._outbox[peer].append((link_id, number, msgspec.Raw(self._encode(body))))
        if type(body) is not Ask or (wait_s := self._flushed_at + _GATHER_S - time.monotonic()) <= 0:
            self._wanted.set()
        elif self._gathering is None:
            self._gathering = asyncio.get_running_loop().call_later(wait_s, self._wanted.set)

    async def send_for_ever(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            await self.flush()

    async def flush(self) -> None:
        if self._gathering:
            self._gathering.cancel()
        self._gathering, self._flushed_at = None, time.monotonic()
        posts = [(peer, self._encode(_Post(self._node, items))) for peer, items in self._outbox.items()]
        self._outbox.clear()
        try:
            await self._bus.send(posts)
        except StoreError as error:
            self._outages.failed(error)

    async def listen(self) -> None:
        """Until the subscription breaks."""
        async for data in self._bus.listen(self._node):
            if data is None:
                self.subscribed.set()
            else:
                self._receive(self._decode(data))

    async def check_links(self) -> None:
        now = time.monotonic()
        for end in list(self.ends.values()):
            if now > end.gives_up_at:
                end.receive(Broken())
            elif now - end.sent_at > _BEAT_S:
                end.post(None)

    def break_links_to(self, nodes: set[str]) -> None:
        for end in [end for end in self.ends.values() if end.peer in nodes]:
            end.receive(Broken())

    def _receive(self, post: _Post) -> None:
        gives_up_at = time.monotonic() + _SILENCE_S
        self.heard_from.add(post.sender)
        for link_id, number, raw in post.items:
            try:
                body = self._decode_body(raw)
            except msgspec.DecodeError:
                body = Broken(failed=True)
            end = self.ends.get(link_id) or self._accept(post.sender, link_id, body)
            if end is not None:
                in_order = number == end.received
                end.received += 1
                end.gives_up_at = gives_up_at
                end.receive(body if in_order else Broken())

    def _accept(self, peer: str, link_id: int, body: _Body) -> _End | None:
        actor = self._actors.get(body.room) if isinstance(body, _Open) else None
        if actor is None:
            if not isinstance(body, Broken):
                self.post(peer, link_id, 0, Broken())
            return None
        end = _ActorEnd(self, peer, link_id, _SILENCE_S)
        end.actor = actor
        actor.links.add(end)
        end.post(None)
        return end
