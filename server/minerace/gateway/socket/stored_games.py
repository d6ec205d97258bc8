"""Having a worker read a finished game that a request names."""

from collections.abc import Callable
from typing import TypeVar

from minerace.hosting.node import Node
from minerace.protocol.refusals import SEALED, Refusal
from minerace.protocol.text import clean_code
from minerace.rooms import ghosts
from minerace.rooms.room import LARGE_CELLS

T = TypeVar("T")


async def from_game(
    node: Node, game: str, address: str, work: Callable[..., T], *args: object
) -> T | Refusal | None:
    """What `work` makes of the stored game and `args`. None if there is no such game."""
    game_id = clean_code(game)
    stored = await node.archive.games.get_raw(game_id)
    if stored is None:
        return SEALED if await node.archive.daily.is_sealed(game_id) else None
    quick = ghosts.is_quick(stored, LARGE_CELLS)
    result: T | Refusal = await node.pool.run(address, work, (stored, *args), quick=quick)
    return result
