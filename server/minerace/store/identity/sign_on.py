"""Which player a sign-on proxy's user is."""

import hmac
import secrets

from minerace.protocol.text import code_from
from minerace.store.collection import Collection
from minerace.store.contract import Documents


class SignOn:
    def __init__(self, documents: Documents) -> None:
        self._secrets = Collection(documents, "secret", bytes)

    async def player_id(self, user: bytes) -> str:
        """Derived, so that no user's name is stored, and with a secret, since a player's id is public."""
        secret = await self._secrets.update("sign_on", lambda kept: kept or secrets.token_bytes(32))
        assert secret is not None
        return code_from(hmac.digest(secret, user, "sha256"))
