"""An operator's recent orders, left in the store for every running node to read."""

import contextlib
import secrets

from msgspec import Raw, Struct, ValidationError, msgpack

from minerace.rooms.people.moderation import Order
from minerace.store.collection import Collection
from minerace.store.contract import Documents

_KEPT = 100
_KEPT_MS = 600_000


class _Posted(Struct):
    id: str
    order: Raw
    """Decoded singly: it may come from a later release."""


class Orders:
    def __init__(self, documents: Documents) -> None:
        self._collection = Collection(documents, "live", list[_Posted])
        self._seen: set[str] | None = None

    async def post(self, order: Order) -> None:
        posted = _Posted(secrets.token_hex(8), Raw(msgpack.encode(order)))
        await self._collection.update(
            "orders", lambda old: [*(old or ()), posted][-_KEPT:], lambda _: _KEPT_MS
        )

    async def news(self) -> list[Order]:
        """What was posted since the last call. The first call finds nothing."""
        posted = await self._collection.get("orders") or []
        seen, self._seen = self._seen, {each.id for each in posted}
        orders = []
        for each in posted:
            if seen is not None and each.id not in seen:
                with contextlib.suppress(ValidationError):
                    orders.append(msgpack.decode(each.order, type=Order))
        return orders
