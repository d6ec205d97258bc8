"""Changing documents by compare-and-swap. Any number of them, of any kinds, share one read and one write."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minerace.store.contract import Documents, Swap


class Update(NamedTuple):
    key: str
    swap_for: Callable[[bytes | None], Swap | None]
    """From what is stored, or None to leave that. It is called again if another writer came between."""


async def make_updates(documents: Documents, updates: Sequence[Update]) -> None:
    """Each by itself: after a failure, any of them may have been made."""
    while updates:
        stored = await documents.get([update.key for update in updates])
        swaps = {it: swap for it, old in zip(updates, stored, strict=True) if (swap := it.swap_for(old))}
        if len(swaps) < len(updates):
            await documents.confirm()
        made = await documents.swap(list(swaps.values())) if swaps else []
        updates = [update for update, was_made in zip(swaps, made, strict=True) if not was_made]
