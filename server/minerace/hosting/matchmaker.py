"""Quick match across nodes.

Each queue is one stored list of tickets. A node with someone waiting rewrites it a few times a second:
it refreshes its own tickets, pairs any, and collects those of its own that have been paired.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.text import code_from
from minerace.rooms import creation
from minerace.rooms.modes import duel
from minerace.rooms.people.pairing import Match, Ticket, pairs
from minerace.rooms.room import Room
from minerace.rooms.state import Person
from minerace.rules.board import PRESETS, Board
from minerace.runtime.clock import Clock
from minerace.runtime.secrets import new_secret
from minerace.store.collection import Collection
from minerace.store.contract import Documents

POLL_EVERY_S = 0.25
_STALE_MS = 3000

_Queue = tuple[Board, bool]
"""A board, and whether it is the bots' queue."""


def _key(queue: _Queue) -> str:
    board, bots = queue
    return f"{board.width}x{board.height}/{board.mines}:{bots:d}"


@dataclass(eq=False)
class _Waiter:
    queue: _Queue
    ticket: Ticket
    on_match: Callable[[str], None]


class Matchmaker:
    def __init__(
        self, documents: Documents, open_room: Callable[[Room], Awaitable[Refusal | None]], clock: Clock
    ) -> None:
        self._queues = Collection(documents, "live:queue", list[Ticket])
        self._open_room = open_room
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

    async def waiting(self) -> dict[str, int]:
        """How many people wait on each preset, on all nodes."""
        queues = await self._queues.get_many([_key((board, False)) for board in PRESETS.values()])
        return {
            preset: len({ticket.person.player for ticket in tickets or () if ticket.match is None})
            for preset, tickets in zip(PRESETS, queues, strict=True)
        }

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

        tickets = await self._queues.update(_key(queue), refresh, lambda _: _STALE_MS)
        for ticket_id in withdrawn:
            del self._withdrawn[ticket_id]
        for ticket in tickets or ():
            if ticket.match and ticket.id in self._waiters:
                await self._begin(ticket.id, ticket.match, queue[0])

    async def _begin(self, ticket_id: str, match: Match, board: Board) -> None:
        """Both players' nodes try to make the room, and the store lets the first."""
        origin = creation.Origin(match.room, self._clock.now(), new_secret)
        room = creation.arrange(origin, duel.new_state(origin.id, board, origin.now), match.people)
        if await self._open_room(room) is None and (waiter := self._waiters.get(ticket_id)):
            self._withdraw(ticket_id)
            waiter.on_match(match.room)
