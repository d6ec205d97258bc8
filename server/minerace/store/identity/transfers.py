"""Short codes that sign one more device in, once."""

import secrets

from minerace.protocol.text import clean_code, code_from
from minerace.store.collection import Collection
from minerace.store.contract import Documents
from minerace.store.players import Players, digest

TRANSFER_MS = 600_000
_CODE_LENGTH = 10
_CODES_KEPT = 20


def _key(code: str) -> str:
    return digest(clean_code(code)).hex()


class Transfers:
    def __init__(self, documents: Documents, players: Players) -> None:
        self._players = players
        self._codes = Collection(documents, "transfer", str)
        self._since_voiding = Collection(documents, "voided", list[str])
        """By player, for as long as a voided code could last: the codes that were made afterwards."""

    async def offer(self, player_id: str) -> str:
        code = code_from(secrets.token_bytes(16), _CODE_LENGTH)
        await self._codes.put(_key(code), player_id, TRANSFER_MS)
        await self._since_voiding.update(
            player_id,
            lambda good: None if good is None else [*good, _key(code)][-_CODES_KEPT:],
            lambda _: TRANSFER_MS,
        )
        return code

    async def void_all(self, player_id: str) -> None:
        await self._since_voiding.put(player_id, [], TRANSFER_MS)

    async def forget(self, player_id: str) -> None:
        """For a player who is being deleted."""
        await self._since_voiding.delete(player_id)

    async def owner(self, code: str) -> str | None:
        player_id = await self._codes.get(_key(code))
        good = await self._since_voiding.get(player_id) if player_id else None
        return player_id if good is None or _key(code) in good else None

    async def redeem(self, code: str, player_id: str) -> str | None:
        """A token, unless another device was quicker. The code goes last, so that a failure does not use it up."""
        token = await self._players.add_device(player_id)
        # Asked again, since the code may have been voided before the token was there to be signed out.
        if token and not (await self.owner(code) and await self._codes.take(_key(code))):
            await self._players.remove_device(player_id, token)
            return None
        return token
