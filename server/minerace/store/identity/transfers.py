"""Short codes that sign one more device in, once."""

import secrets

from minerace.protocol.text import clean_code, code_from
from minerace.store.collection import Collection
from minerace.store.contract import Documents
from minerace.store.players import Players, digest

TRANSFER_MS = 600_000
_CODE_LENGTH = 10


def _key(code: str) -> str:
    return digest(clean_code(code)).hex()


class Transfers:
    def __init__(self, documents: Documents, players: Players) -> None:
        self._players = players
        self._codes = Collection(documents, "transfer", str)

    async def offer(self, player_id: str) -> str:
        code = code_from(secrets.token_bytes(16), _CODE_LENGTH)
        await self._codes.put(_key(code), player_id, TRANSFER_MS)
        return code

    async def owner(self, code: str) -> str | None:
        return await self._codes.get(_key(code))

    async def redeem(self, code: str, player_id: str) -> str | None:
        """A token, unless another device was quicker. The code goes last, so that a failure does not use it up."""
        token = await self._players.add_device(player_id)
        if token and await self._codes.take(_key(code)) is None:
            await self._players.remove_device(player_id, token)
            return None
        return token
