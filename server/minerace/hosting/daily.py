"""Finding or making the room of a player's attempt at today's board."""

from minerace.hosting.node import Node
from minerace.protocol.refusals import UNKNOWN_ROOM, Refusal
from minerace.protocol.requests import Create, Start
from minerace.rooms import creation, rounds
from minerace.rooms.modes import daily
from minerace.rooms.room import Room, Work
from minerace.rooms.state import Person
from minerace.runtime.secrets import new_secret
from minerace.store.daily.days import Day

_PLAYED = Refusal("not_allowed", "You have had today's attempt, and its room has closed.", "played")


async def todays_room(node: Node, request: Create, person: Person, address: str) -> str | Refusal:
    """The room's id. It records the attempt itself, once it is stored and before it shows anything."""
    if refusal := daily.why_not(request) or await node.format.require():
        return refusal
    store = node.archive.daily
    while True:
        day = await store.days.today(node.clock.date_now())
        if attempt := await store.attempts.get(day.date, person.player):
            if await node.actors.acquire(attempt.room) is not UNKNOWN_ROOM:
                return attempt.room
            await store.abandon(day.date, person.player)
            return _PLAYED
        room = node.quotas.refuse_new(address) or await _counting_down(node, day, person, address)
        if isinstance(room, Refusal):
            return room
        assert room.round.ends_at is not None
        in_time = not day.is_over(node.clock.date_now())
        if in_time and await store.hold_sealed(day, person.player, room.round.ends_at):
            return await node.open_room(room, address) or room.state.id


async def _counting_down(node: Node, day: Day, person: Person, address: str) -> Room | Refusal:
    now = node.clock.now()
    state = daily.new_state(day.date, day.board, day.seed, person.player, now)
    room = creation.arrange(creation.Origin(state.id, now, new_secret), state, [person])
    work = rounds.start(room, Start(0), now)
    if not isinstance(work, Work):
        return work if isinstance(work, Refusal) else room
    board = await node.pool.run(address, work.function, work.args, quick=work.quick)
    reply = board if isinstance(board, Refusal) else work.finish(board, node.clock.now())
    return reply if isinstance(reply, Refusal) else room
