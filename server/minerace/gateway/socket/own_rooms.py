"""Which of the rooms that a client remembers still hold a seat for its player."""

from minerace.gateway.access import Access
from minerace.hosting.node import Node
from minerace.protocol.refusals import TOO_MANY_READS
from minerace.protocol.requests import FindRooms
from minerace.protocol.text import clean_code
from minerace.protocol.wire import Reply
from minerace.rooms.views.outline import outline, seated_players, shown_players


async def find(node: Node, access: Access, address: str, player: str, request: FindRooms) -> Reply:
    rooms = []
    for room in dict.fromkeys(map(clean_code, request.rooms)):
        if not access.api_calls.take(address):
            return TOO_MANY_READS
        state = await node.rooms.peek(room)
        if state and player in seated_players(state):
            others = await node.archive.players.names(it for it in shown_players(state) if it != player)
            rooms.append(outline(state) | {"others": list(others.values())})
    return {"rooms": rooms}
