"""The cookie that keeps a browser's player when its storage is erased."""

import msgspec
from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.access import Access
from minerace.gateway.credentials import Credentials, cookie_headers, first_known
from minerace.gateway.http.requests import json_body
from minerace.gateway.http.responses import Problem, Response, json_response
from minerace.store.contract import Documents
from minerace.store.identity.recovery import RecoveryKeys
from minerace.store.identity.sign_on import SignOn
from minerace.store.players import Player, Players


class _Session(msgspec.Struct):
    token: str


def routes(access: Access, documents: Documents, players: Players) -> list[Route]:
    keys, sign_on = RecoveryKeys(documents, players), SignOn(documents)
    signs_on = access.exposure.user_header is not None

    async def describe(player: Player | None, headers: dict[str, str] | None = None) -> Response:
        who = {"player": player and player.id, "name": player and player.name}
        has_key = player is not None and await keys.exist(player.id)
        return json_response(who | {"has_recovery": has_key, "sign_on": signs_on}, headers=headers)

    async def recognise(request: Request) -> Player | None:
        tokens, user = Credentials.of(request, access)
        if signs_on:
            return await players.collection.get(await sign_on.player_id(user)) if user else None
        found = await first_known(players, tokens)
        return found[0] if found else None

    async def session(request: Request) -> Response:
        if not access.is_own_origin(request):
            raise Problem(403, "not_allowed", "Only this server's own pages may use its cookie.")
        if request.method != "POST":
            return await describe(await recognise(request))
        if signs_on:
            raise Problem(
                403, "not_allowed", "This server's sign-on decides who you are, so it sets no cookie."
            )
        token = (await json_body(request, _Session)).token
        player = await players.identify(token)
        if player is None:
            raise Problem(403, "unknown_token", "`token` is no player's. It may have been signed out.")
        return await describe(player, cookie_headers(request, access, token))

    return [Route("/session", session, methods=["GET", "POST"])]
