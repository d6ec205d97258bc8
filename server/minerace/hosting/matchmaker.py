"""Quick match across nodes.

Each queue is one stored list of tickets. A node with someone waiting rewrites it a few times a second:
it refreshes its own tickets, pairs any, and collects those of its own that have been paired.
"""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from minerace.hosting.owner.actor_registry import ActorRegistry, new_secret
from minerace.protocol.refusals import Refusal
from minerace.protocol.text import code_from
from minerace.rooms import creation
from minerace.rooms.pairing import Match, Ticket, pairs
from minerace.rooms.state import Person
from minerace.rules.board import Board
from minerace.runtime.clock import Clock
from minerace.store.collection import Collection
from minerace.store.contract import Documents

POLL_EVERY_S = 0.25
_STALE_MS = 3000

_Queue = tuple[Board, bool]
"""A board, and whether it is the bots' queue."""


@dataclass(eq=False)
class _Waiter:
    queue: _Queue
    ticket: Ticket
    on_match: Callable[[str], None]


class Matchmaker:
    def __init__(self, documents: Documents, actors: ActorRegistry, clock: Clock) -> None:
        self._queues = Collection(documents, "live:queue", list[Ticket])
        self._actors = actors
        self._clock = clock
        self._waiters: dict[str, _Waiter] = {}
        self._withdrawn: dict[str, _Queue] = {}
        self._polling = asyncio.Lock()

    def wait(self, person: Person, board: Board, on_match: Callable[[str], None]) -> Callable[[], None]:
        """`on_match` gets the id of a room in which the person has a seat.

        Returns a function that stops the wait. Other nodes learn of that with the next `poll`.
        """
        now = self._clock.now()
        ticket = Ticket(secrets.token_hex(8), person, now, now)
        self._waiters[ticket.id] = _Waiter((board, person.bot), ticket, on_match)
        return partial(self._withdraw, ticket.id)

    def _withdraw(self, ticket_id: str) -> None:
        if waiter := self._waiters.pop(ticket_id, None):
            self._withdrawn[ticket_id] = waiter.queue

    async def poll(self) -> None:
        async with self._polling:
            for queue in {*(waiter.queue for waiter in self._waiters.values()), *self._withdrawn.values()}:
                await self._poll(queue)

    async def _poll(self, queue: _Queue) -> None:
        withdrawn = {ticket for ticket, of in self._withdrawn.items() if of == queue}

        def refresh(stored: list[Ticket] | None) -> list[Ticket] | None:
            now = self._clock.now()
            own = {id: waiter.ticket for id, waiter in self._waiters.items() if waiter.queue == queue}
            tickets = own | {ticket.id: ticket for ticket in stored or () if ticket.id not in withdrawn}
            for ticket_id in own:
                tickets[ticket_id] = replace(tickets[ticket_id], seen_at=now)
            fresh = [ticket for ticket in tickets.values() if now - ticket.seen_at < _STALE_MS]
            for first, second in pairs(fresh, now):
                first.match = second.match = Match(
                    code_from(secrets.token_bytes(16)), [first.person, second.person]
                )
            return fresh or None

        board, bots = queue
        key = f"{board.width}x{board.height}/{board.mines}:{bots:d}"
        tickets = await self._queues.update(key, refresh, lambda _: _STALE_MS)
        for ticket_id in withdrawn:
            del self._withdrawn[ticket_id]
        for ticket in tickets or ():
            if ticket.match and ticket.id in self._waiters:
                await self._begin(ticket.id, ticket.match, board)

    async def _begin(self, ticket_id: str, match: Match, board: Board) -> None:
        """Both players' nodes try to found the room, and the store lets the first."""
        origin = creation.Origin(match.room, self._clock.now(), new_secret)
        found = await self._actors.acquire(match.room, creation.duel(origin, board, match.people))
        if not isinstance(found, Refusal) and (waiter := self._waiters.get(ticket_id)):
            self._withdraw(ticket_id)
            waiter.on_match(match.room)
