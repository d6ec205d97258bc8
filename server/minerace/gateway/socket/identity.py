"""Who a connection is: hello, renaming, and carrying an identity to another device."""

from minerace.gateway.access import NEEDS_PASSWORD, TOO_MANY_GUESSES, Access
from minerace.gateway.socket.names import generated_name
from minerace.gateway.socket.online import Online
from minerace.gateway.socket.session import Session
from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Hello, Rename
from minerace.protocol.text import CHAT_LENGTH, NAME_LENGTH
from minerace.protocol.wire import Reply
from minerace.rooms.state import Person
from minerace.store.identity.transfers import TRANSFER_MS, Transfers
from minerace.store.players import Player

_FEATURES = ["no_guess", "hint", "add_bot", "queue", "chat", "series", "challenge", "transfer", "replays"]
_BANNED = Refusal("not_allowed", "This player is banned from this server.", "banned")
_TOO_MANY_PLAYERS = Refusal("rate_limited", "Too many new players from this address. Wait a minute.")
_TOO_MANY_CHANGES = Refusal("rate_limited", "Too many changes to players from this address. Wait a minute.")
_WRONG_TRANSFER = Refusal(
    "not_allowed", "That code is wrong, used, or more than ten minutes old.", "transfer"
)


class Identity:
    def __init__(self, node: Node, access: Access, limits: Limits, online: Online) -> None:
        self._online = online
        self._transfers = Transfers(node.store.documents, node.archive.players)
        self._archive = node.archive
        self._players = node.archive.players
        self._clock = node.clock
        self._access = access
        self._limits = {
            "message_bytes": limits.message_bytes,
            "messages_per_second": limits.messages_per_second,
            "message_burst": limits.message_burst,
            "moves_per_game": limits.moves_per_game,
            "name_length": NAME_LENGTH,
            "chat_length": CHAT_LENGTH,
        }

    async def hello(self, session: Session, request: Hello) -> Reply:
        if not session.authorised:
            if request.password is None:
                return NEEDS_PASSWORD
            if refusal := self._access.check_password(request.password, session.address):
                return refusal
        found = await self._find(request, session.address)
        if isinstance(found, Refusal):
            return found
        player, token = found
        if player.banned:
            return _BANNED
        was_bot, renamed = player.bot, request.name not in (None, player.name)
        if renamed and not self._access.player_changes.take(session.address):
            return _TOO_MANY_CHANGES
        player = await self._players.visit(player, request.name, bool(request.bot), self._clock.now())
        if player.bot != was_bot:
            await self._archive.careers.show(player, True)
        if renamed:
            await self._online.changed(player)
        if request.transfer is not None:
            token = await self._transfers.redeem(request.transfer, player.id)
        if token is None:
            return _WRONG_TRANSFER
        self._online.add(session, player, token)
        who = {"player": player.id, "token": token, "name": player.name, "bot": player.bot}
        return who | {"now": self._clock.now(), "features": _FEATURES, "limits": self._limits}

    async def rename(self, session: Session, person: Person, request: Rename) -> Reply | None:
        if not self._access.player_changes.take(session.address):
            return _TOO_MANY_CHANGES
        if player := await self._players.change(person.player, lambda it: setattr(it, "name", request.name)):
            await self._online.changed(player)
        if session.membership.subscriber is None:
            return {"name": request.name}
        session.ask_room(request)
        return None

    async def transfer(self, session: Session, person: Person) -> Reply:
        if not self._access.new_players.take(session.address):
            return _TOO_MANY_PLAYERS
        code = await self._transfers.offer(person.player)
        return {"code": code, "expires_at": self._clock.now() + TRANSFER_MS}

    async def _find(self, request: Hello, address: str) -> tuple[Player, str | None] | Refusal:
        if request.transfer is not None:
            if not self._access.wrong_codes.has_some(address):
                return TOO_MANY_GUESSES
            owner = await self._transfers.owner(request.transfer)
            if owner and (player := await self._players.collection.get(owner)):
                return player, None
            self._access.wrong_codes.charge(address, 1)
            return _WRONG_TRANSFER
        if request.token and (player := await self._players.identify(request.token)):
            return player, request.token
        if not self._access.new_players.take(address):
            return _TOO_MANY_PLAYERS
        return await self._players.create(
            request.name or generated_name(), bool(request.bot), self._clock.now()
        )
