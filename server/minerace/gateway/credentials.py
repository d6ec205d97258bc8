"""What an HTTP request or a handshake says about its player: the cookie, or a sign-on proxy's header."""

from typing import NamedTuple
from urllib.parse import quote

from starlette.requests import HTTPConnection

from minerace.gateway.access import Access, cookies
from minerace.store.players import Player, Players

_COOKIE = "minerace_player"
_COOKIE_DAYS = 400
"""The longest that browsers allow."""
_COOKIES_TRIED = 3


class Credentials(NamedTuple):
    tokens: list[str]
    """From cookies."""
    user: bytes | None

    @classmethod
    def of(cls, request: HTTPConnection, access: Access) -> "Credentials":
        tokens = cookies(request, _COOKIE) if access.is_own_origin(request) else []
        return cls(tokens[:_COOKIES_TRIED], access.user_of(request))


async def first_known(players: Players, tokens: list[str]) -> tuple[Player, str] | None:
    for token in tokens:
        if player := await players.identify(token):
            return player, token
    return None


def cookie_headers(request: HTTPConnection, access: Access, token: str) -> dict[str, str]:
    return access.cookie_headers(request, _COOKIE, token, _COOKIE_DAYS)


def sign_on_headers(access: Access, credentials: Credentials) -> dict[str, str]:
    """For the answer to a handshake, so that a proxy can be checked without making a player."""
    name = access.exposure.user_header
    user = {"Minerace-User": quote(credentials.user)} if credentials.user else {}
    return {"Minerace-User-Header": name, **user} if name else {}
