"""Who a connection is: hello, renaming, and carrying an identity to another device."""

from msgspec.structs import replace

from minerace.gateway.access import NEEDS_PASSWORD, TOO_MANY_GUESSES, Access
from minerace.gateway.socket.names import generated_name
from minerace.gateway.socket.session import Session
from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Hello, Rename
from minerace.protocol.text import CHAT_LENGTH, NAME_LENGTH
from minerace.protocol.wire import Reply
from minerace.rooms.state import Person
from minerace.store.players import TRANSFER_MS, Player

_FEATURES = ["no_guess", "hint", "add_bot", "queue", "chat", "series", "challenge", "transfer"]
_BANNED = Refusal("not_allowed", "This player is banned from this server.", "banned")
_TOO_MANY_PLAYERS = Refusal("rate_limited", "Too many new players from this address. Wait a minute.")
_WRONG_TRANSFER = Refusal(
    "not_allowed", "That code is wrong, used, or more than ten minutes old.", "transfer"
)


def set_name(session: Session, name: str) -> None:
    assert session.person is not None
    session.person = replace(session.person, name=name)
    if session.membership.subscriber:
        session.membership.subscriber.entry.person = session.person


class Identity:
    def __init__(self, node: Node, access: Access, limits: Limits) -> None:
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
        was_bot = player.bot
        player = await self._players.visit(player, request.name, bool(request.bot), self._clock.now())
        if player.bot != was_bot:
            await self._archive.careers.show(player, True)
        session.person = Person(player.id, player.name, player.bot)
        who = {"player": player.id, "token": token, "name": player.name, "bot": player.bot}
        return who | {"now": self._clock.now(), "features": _FEATURES, "limits": self._limits}

    async def rename(self, session: Session, person: Person, request: Rename) -> Reply | None:
        await self._players.change(person.player, lambda player: setattr(player, "name", request.name))
        set_name(session, request.name)
        if session.membership.subscriber is None:
            return {"name": request.name}
        session.ask_room(request)
        return None

    async def transfer(self, session: Session, person: Person) -> Reply:
        if not self._access.new_players.take(session.address):
            return _TOO_MANY_PLAYERS
        code = await self._players.offer_transfer(person.player)
        return {"code": code, "expires_at": self._clock.now() + TRANSFER_MS}

    async def _find(self, request: Hello, address: str) -> tuple[Player, str] | Refusal:
        if request.transfer is not None:
            if not self._access.wrong_codes.has_some(address):
                return TOO_MANY_GUESSES
            if redeemed := await self._players.redeem_transfer(request.transfer):
                return redeemed
            self._access.wrong_codes.charge(address, 1)
            return _WRONG_TRANSFER
        if request.token and (player := await self._players.identify(request.token)):
            return player, request.token
        if not self._access.new_players.take(address):
            return _TOO_MANY_PLAYERS
        return await self._players.create(
            request.name or generated_name(), bool(request.bot), self._clock.now()
        )
