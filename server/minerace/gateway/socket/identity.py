"""Who a connection is: hello, and renaming."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from minerace.gateway.access import NEEDS_PASSWORD, Access
from minerace.gateway.credentials import Credentials, first_known
from minerace.gateway.socket.devices import SIGN_ON_DECIDES, TOO_MANY_CHANGES, TOO_MANY_PLAYERS, Devices
from minerace.gateway.socket.names import generated_name, is_generated
from minerace.gateway.socket.online import Online
from minerace.gateway.socket.session import Session
from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Hello, Rename
from minerace.protocol.text import CHAT_LENGTH, NAME_LENGTH
from minerace.protocol.wire import Reply
from minerace.rooms.state import Person
from minerace.store.identity.sign_on import SignOn
from minerace.store.players import Player

_FEATURES = (
    *("no_guess", "hint", "add_bot", "queue", "chat", "series", "challenge", "transfer"),
    *("replays", "record", "daily", "recovery", "sign_out_others", "cookie", "sign_on"),
    *("send_challenge", "find_rooms", "tournaments", "coop", "teams", "instant", "from", "configure_solo"),
    *("title", "cutoff_ms", "auto_start_ms", "handicaps", "sit_out", "hold", "handicap", "series_results"),
)
_NEED_TOKENS = ("transfer", "recovery", "sign_out_others", "cookie")
_BANNED = Refusal("not_allowed", "This player is banned from this server.", "banned")
_NOT_SIGNED_ON = Refusal(
    "not_allowed",
    "This server's sign-on did not say who you are. Sign in again, or tell its operator.",
    "sign_on",
)

_Token = str | Callable[[], Awaitable[str | Refusal]] | None
"""The one that the player came with, or how to get one for their code. Under sign-on there is none."""


class Identity:
    def __init__(self, node: Node, access: Access, limits: Limits, online: Online, devices: Devices) -> None:
        self._archive = node.archive
        self._players = node.archive.players
        self._clock = node.clock
        self._quotas = node.quotas
        self._access = access
        self._online = online
        self._devices = devices
        self._sign_on = SignOn(node.store.documents) if access.exposure.user_header else None
        absent = _NEED_TOKENS if self._sign_on else ("sign_on",)
        self._features = [feature for feature in _FEATURES if feature not in absent]
        self._limits = {
            "message_bytes": limits.message_bytes,
            "messages_per_second": limits.messages_per_second,
            "message_burst": limits.message_burst,
            "moves_per_game": limits.moves_per_game,
            "name_length": NAME_LENGTH,
            "chat_length": CHAT_LENGTH,
        }

    async def hello(self, session: Session, request: Hello, credentials: Credentials) -> Reply:
        if not session.authorised:
            if request.password is None:
                return NEEDS_PASSWORD
            if refusal := self._access.check_password(request.password, session.address):
                return refusal
        found = await self._find(request, credentials, session.address)
        if isinstance(found, Refusal):
            return found
        player = await self._visit(found[0], request, session.address)
        if isinstance(player, Refusal):
            return player
        # Last, so that a hello that fails uses no code up.
        token = await found[1]() if callable(found[1]) else found[1]
        if isinstance(token, Refusal):
            return token
        self._online.add(session, player, token)
        return {
            "player": player.id,
            # Under sign-on it proves nothing, but clients expect one to keep.
            "token": token or request.token or secrets.token_urlsafe(),
            "name": player.name,
            "named": not is_generated(player.name),
            "bot": player.bot,
            "now": self._clock.now(),
            "features": self._features,
            "limits": self._limits,
        }

    async def rename(self, session: Session, person: Person, request: Rename) -> Reply | None:
        if not self._access.player_changes.take(session.address):
            return TOO_MANY_CHANGES
        await self._players.change(person.player, lambda player: setattr(player, "name", request.name))
        await self._online.changed(person.player)
        if session.membership.subscriber is None:
            return {"name": request.name}
        session.ask_room(request)
        return None

    async def _find(
        self, request: Hello, credentials: Credentials, address: str
    ) -> tuple[Player, _Token] | Refusal:
        has_code = request.transfer is not None or request.recovery is not None
        if self._sign_on:
            if credentials.user is None:
                return _NOT_SIGNED_ON
            if has_code:
                return SIGN_ON_DECIDES
            return await self._signed_on(await self._sign_on.player_id(credentials.user), request, address)
        if has_code:
            owner = await self._devices.owner(request, address)
            if isinstance(owner, Refusal):
                return owner
            return owner, partial(self._devices.sign_in, request, owner)
        tokens = [*filter(None, [request.token]), *(credentials.tokens if request.cookie else ())]
        if known := await first_known(self._players, tokens):
            return known
        if not self._access.new_players.take(address):
            return TOO_MANY_PLAYERS
        if refusal := self._quotas.take_player(address):
            return refusal
        return await self._players.create(
            request.name or generated_name(), bool(request.bot), self._clock.now()
        )

    async def _signed_on(self, player_id: str, request: Hello, address: str) -> tuple[Player, None] | Refusal:
        if player := await self._players.collection.get(player_id):
            return player, None
        if not self._access.new_players.take(address):
            return TOO_MANY_PLAYERS
        name = request.name or generated_name()
        return await self._players.ensure(player_id, name, bool(request.bot), self._clock.now()), None

    async def _visit(self, player: Player, request: Hello, address: str) -> Player | Refusal:
        if player.banned:
            return _BANNED
        was_bot, renamed = player.bot, request.name not in (None, player.name)
        if renamed and not self._access.player_changes.take(address):
            return TOO_MANY_CHANGES
        player = await self._players.visit(player, request.name, bool(request.bot), self._clock.now())
        if player.bot != was_bot:
            await self._archive.careers.show(player, True)
        if renamed:
            await self._online.changed(player.id)
        return player
