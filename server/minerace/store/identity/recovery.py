"""Recovery keys, kept only as hashes.

Whoever borrows a signed-in browser can make a key. So an earlier key outranks a later one for a month.
"""

import re
import secrets
import unicodedata
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from minerace.protocol.text import code_from
from minerace.store.collection import Collection
from minerace.store.contract import Documents
from minerace.store.lifetimes import DAY_MS
from minerace.store.players import Players, digest

GRACE_MS = 30 * DAY_MS
_KEY_BYTES = 16
_KEY_LENGTH = 26
"""The fewest characters that hold those bytes."""
_KEYS_KEPT = 10


class _Key(Struct, frozen=True):
    """A stored format: add fields with defaults only."""

    hash: str
    until: int | None = None
    """Set once a later key has been made."""


def _hash(key: str) -> str:
    return digest(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", key)).upper()).hex()


def _valid(keys: list[_Key] | None, now: int) -> list[_Key]:
    return [key for key in keys or () if key.until is None or now < key.until]


def _place(keys: list[_Key], key: str) -> int | None:
    return next((place for place, kept in enumerate(keys) if kept.hash == _hash(key)), None)


class RecoveryKeys:
    def __init__(self, documents: Documents, players: Players) -> None:
        self._players = players
        self._keys = Collection(documents, "keys", list[_Key])
        """By player, oldest first. These decide."""
        self._owners = Collection(documents, "recovery", str)
        """By hash. These only say where to look."""

    async def exist(self, player_id: str) -> bool:
        return all(await self._keys.exists([player_id]))

    async def owner(self, key: str, now: int) -> str | None:
        player_id = await self._owners.get(_hash(key))
        keys = _valid(await self._keys.get(player_id), now) if player_id else []
        return None if _place(keys, key) is None else player_id

    async def make(self, player_id: str, old: str | None, now: int) -> str | None:
        """`old` ends at once, with any key that came after it. None if it is not a key of this player's."""

        def earlier(keys: list[_Key]) -> list[_Key] | None:
            place = len(keys) if old is None else _place(keys, old)
            return None if place is None else keys[:place]

        return await self._add(player_id, earlier, now)

    async def reset(self, player_id: str, now: int) -> str:
        """A key that ends all others at once."""
        key = await self._add(player_id, lambda _: [], now)
        assert key is not None
        return key

    async def use(self, player_id: str, key: str, now: int) -> bool:
        """It becomes the player's latest key again. False if it has just been voided."""

        def void_later(stored: list[_Key] | None) -> list[_Key] | None:
            place = _place(keys := _valid(stored, now), key)
            return stored if place is None else [*keys[:place], replace(keys[place], until=None)]

        return _place(_valid(await self._change(player_id, void_later), now), key) is not None

    async def forget(self, player_id: str) -> None:
        await self._change(player_id, lambda _: None)

    async def _add(
        self, player_id: str, earlier: Callable[[list[_Key]], list[_Key] | None], now: int
    ) -> str | None:
        key = code_from(secrets.token_bytes(_KEY_BYTES), _KEY_LENGTH)

        def add(stored: list[_Key] | None) -> list[_Key] | None:
            if (kept := earlier(_valid(stored, now))) is None:
                return stored
            # The oldest stay, so that making many keys cannot push the owner's out.
            fading = [replace(it, until=it.until or now + GRACE_MS) for it in kept[: _KEYS_KEPT - 1]]
            return [*fading, _Key(_hash(key))]

        await self._players.keep_for_good(player_id)
        await self._owners.put(_hash(key), player_id, None)
        if _place(await self._change(player_id, add), key) is None:
            await self._owners.delete(_hash(key))
            return None
        return "-".join(re.findall(r".{6}$|.{5}", key))

    async def _change(
        self, player_id: str, change: Callable[[list[_Key] | None], list[_Key] | None]
    ) -> list[_Key]:
        before: list[_Key] = []

        def note(stored: list[_Key] | None) -> list[_Key] | None:
            before[:] = stored or ()
            return change(stored)

        after = await self._keys.update(player_id, note) or []
        for dropped in {key.hash for key in before} - {key.hash for key in after}:
            await self._owners.delete(dropped)
        return after
