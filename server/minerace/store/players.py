"""Players: a name, and tokens that are kept only as hashes."""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from minerace.protocol.text import clean_code, code_from
from minerace.store.collection import Collection
from minerace.store.contract import Documents
from minerace.store.lifetimes import DAY_MS, Lifetimes
from minerace.store.updates import Update

_DEVICES_KEPT = 20
_READ_AT_ONCE = 500
_BANNED_NAME = "Removed player"


class Best(Struct, array_like=True):
    time_ms: int
    game: str
    seat: int
    mode: str
    at: int


class Player(Struct, omit_defaults=True):
    """A stored format: add fields with defaults only."""

    id: str
    name: str
    token_hashes: list[bytes]
    seen_on_day: int
    bot: bool = False
    banned: bool = False
    has_played: bool = False
    bests: dict[str, Best] = {}
    """By leaderboard table."""

    def has_token(self, token: str) -> bool:
        return digest(token) in self.token_hashes

    @property
    def public_name(self) -> str:
        return _BANNED_NAME if self.banned else self.name


def digest(secret: str) -> bytes:
    # Tokens and keys have 128 random bits or more, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).digest()


def _new_token(player: str) -> str:
    return f"{player}.{secrets.token_urlsafe(24)}"


def _edited(edit: Callable[[Player], object], player: Player | None) -> Player | None:
    if player:
        edit(player)
    return player


def _mark_played(player: Player) -> None:
    player.has_played = True


class Players:
    def __init__(self, documents: Documents, lifetimes: Lifetimes) -> None:
        self.collection = Collection(documents, "player", Player)
        # A visit is written once a day, so the extra day makes the lifetime count from the latest.
        self._visitor_ms = lifetimes.visitor_ms + min(lifetimes.visitor_ms, DAY_MS)

    async def create(self, name: str, bot: bool, now: int) -> tuple[Player, str]:
        """The player and their token."""
        player_id = code_from(secrets.token_bytes(16))
        token = _new_token(player_id)
        player = Player(player_id, name, [digest(token)], now // DAY_MS, bot)
        await self.collection.put(player_id, player, self._visitor_ms)
        return player, token

    async def ensure(self, player_id: str, name: str, bot: bool, now: int) -> Player:
        """A player without tokens, whom someone else vouches for."""
        fresh = Player(player_id, name, [], now // DAY_MS, bot)
        return await self.collection.update(player_id, lambda kept: kept or fresh, self._lifetime) or fresh

    async def identify(self, token: str) -> Player | None:
        player_id = clean_code(token.partition(".")[0])
        player = await self.collection.get(player_id) if player_id else None
        return player if player and player.has_token(token) else None

    async def find(self, ids: Iterable[str | None]) -> dict[str, Player]:
        """Those of them who exist, in the order given."""
        wanted = [player_id for player_id in dict.fromkeys(ids) if player_id]
        found = []
        for start in range(0, len(wanted), _READ_AT_ONCE):
            found += await self.collection.get_many(wanted[start : start + _READ_AT_ONCE])
        return {player.id: player for player in found if player}

    async def names(self, ids: Iterable[str | None]) -> dict[str, str]:
        """What to call them now. Whatever outlives a room looks names up here when it is served."""
        return {player.id: player.public_name for player in (await self.find(ids)).values()}

    async def visit(self, player: Player, name: str | None, bot: bool, now: int) -> Player:
        """Note a return. It writes only if something is new, so players can return to a full store."""

        def note(player: Player) -> None:
            player.name = name or player.name
            player.bot |= bot
            player.seen_on_day = now // DAY_MS

        before = player.name, player.bot, player.seen_on_day
        note(player)
        if before == (player.name, player.bot, player.seen_on_day):
            return player
        return await self.change(player.id, note) or player

    async def change(self, player_id: str, edit: Callable[[Player], object]) -> Player | None:
        """Edit a player in place. None if there is no such player."""
        changed = await self.collection.update_many({player_id: partial(_edited, edit)}, self._lifetime)
        return changed.get(player_id)

    def marking_played(self, players: Iterable[Player]) -> list[Update]:
        new = [player.id for player in players if not player.has_played]
        return self.collection.updating(dict.fromkeys(new, partial(_edited, _mark_played)), self._lifetime)

    async def add_device(self, player_id: str) -> str | None:
        """A further token. None if there is no such player."""
        token = _new_token(player_id)

        def add(player: Player) -> None:
            player.token_hashes = [*player.token_hashes, digest(token)][-_DEVICES_KEPT:]

        return token if await self.change(player_id, add) else None

    async def remove_device(self, player_id: str, token: str) -> None:
        def remove(player: Player) -> None:
            player.token_hashes = [kept for kept in player.token_hashes if kept != digest(token)]

        await self.change(player_id, remove)

    async def keep_only_device(self, player_id: str, token: str) -> Player | None:
        """Of two devices that ask at once, the second is signed out by then, and changes nothing."""

        def keep(player: Player) -> None:
            if player.has_token(token):
                player.token_hashes = [digest(token)]

        return await self.change(player_id, keep)

    async def keep_for_good(self, player_id: str) -> None:
        # Every release spares those who have played, and an older one would drop a mark of our own.
        await self.change(player_id, _mark_played)

    def _lifetime(self, player: Player) -> int | None:
        return None if player.has_played or player.banned else self._visitor_ms
