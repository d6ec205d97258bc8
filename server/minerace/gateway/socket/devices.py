"""One player on several devices: transfer codes, recovery keys, and signing the others out."""

from minerace.gateway.access import TOO_MANY_GUESSES, Access
from minerace.gateway.socket.online import Online
from minerace.gateway.socket.session import Session
from minerace.hosting.node import Node
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import DeviceRequest, Hello, Recovery, SignOutOthers, Transfer
from minerace.protocol.wire import OK, Reply
from minerace.store.identity.recovery import RecoveryKeys
from minerace.store.identity.transfers import TRANSFER_MS, Transfers
from minerace.store.players import Player

TOO_MANY_PLAYERS = Refusal("rate_limited", "Too many new players from this address. Wait a minute.")
TOO_MANY_CHANGES = Refusal("rate_limited", "Too many changes to players from this address. Wait a minute.")
SIGN_ON_DECIDES = Refusal(
    "not_allowed", "This server's sign-on decides who you are, on every device.", "sign_on"
)
_WRONG_TRANSFER = Refusal(
    "not_allowed", "That code is wrong, used, or more than ten minutes old.", "transfer"
)
_WRONG_KEY = Refusal("not_allowed", "That recovery key is wrong, or has been replaced.", "recovery")
_SIGNED_OUT = Refusal("not_allowed", "This device has been signed out.", "signed_out")


class Devices:
    def __init__(self, node: Node, access: Access, online: Online) -> None:
        self._players = node.archive.players
        self._transfers = Transfers(node.store.documents, self._players)
        self._keys = RecoveryKeys(node.store.documents, self._players)
        self._format = node.format
        self._clock = node.clock
        self._access = access
        self._online = online

    async def owner(self, hello: Hello, address: str) -> Player | Refusal:
        """Whose transfer code or recovery key this is. Nothing is used up yet."""
        if not self._access.wrong_codes.has_some(address):
            return TOO_MANY_GUESSES
        if hello.transfer is not None:
            player_id, wrong = await self._transfers.owner(hello.transfer), _WRONG_TRANSFER
        else:
            player_id, wrong = await self._keys.owner(hello.recovery or "", self._clock.now()), _WRONG_KEY
        if player_id and (player := await self._players.collection.get(player_id)):
            return player
        self._access.wrong_codes.charge(address, 1)
        return wrong

    async def sign_in(self, hello: Hello, owner: Player) -> str | Refusal:
        """The new device's token."""
        if hello.transfer is not None:
            return await self._transfers.redeem(hello.transfer, owner.id) or _WRONG_TRANSFER
        is_valid = await self._keys.use(owner.id, hello.recovery or "", self._clock.now())
        return (is_valid and await self._players.add_device(owner.id)) or _WRONG_KEY

    async def handle(self, session: Session, request: DeviceRequest) -> Reply:
        if self._access.exposure.user_header:
            return SIGN_ON_DECIDES
        # A connection outlasts its token until its node next looks, and must not make itself a way back.
        token = self._online.token_of(session)
        if token is None or (player := await self._players.identify(token)) is None:
            return _SIGNED_OUT
        match request:
            case Transfer():
                return await self._offer_transfer(player, session.address)
            case _ if not self._access.player_changes.take(session.address):
                return TOO_MANY_CHANGES
            case Recovery():
                return await self._make_key(player, request.old, session.address)
            case SignOutOthers():
                return await self._sign_out_others(player, token)

    async def _offer_transfer(self, player: Player, address: str) -> Reply:
        if not self._access.new_players.take(address):
            return TOO_MANY_PLAYERS
        return {"code": await self._transfers.offer(player.id), "expires_at": self._clock.now() + TRANSFER_MS}

    async def _make_key(self, player: Player, old: str | None, address: str) -> Reply:
        if old is not None and not self._access.wrong_codes.has_some(address):
            return TOO_MANY_GUESSES
        if key := await self._keys.make(player.id, old, self._clock.now()):
            return {"key": key}
        self._access.wrong_codes.charge(address, 1)
        return _WRONG_KEY

    async def _sign_out_others(self, player: Player, token: str) -> Reply:
        # An older node would keep their connections open, and honour their codes.
        if refusal := await self._format.require():
            return refusal
        await self._transfers.void_all(player.id)
        left = await self._players.keep_only_device(player.id, token)
        if left is None or not left.has_token(token):
            return _SIGNED_OUT
        await self._online.changed(player.id)
        return OK
