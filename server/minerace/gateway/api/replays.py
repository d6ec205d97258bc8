"""Bringing in another program's replay, as a finished game that belongs to no player."""

import secrets

import msgspec
from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.access import Access
from minerace.gateway.http.requests import address
from minerace.gateway.http.responses import Problem, Response, json_response
from minerace.gateway.http.uploads import Uploads, file_body
from minerace.hosting.node import Node
from minerace.protocol.refusals import Refusal
from minerace.protocol.text import code_from
from minerace.replays.reader import read_replay
from minerace.rules.formats.replays.headers import MAX_BYTES, TOO_BIG
from minerace.rules.game import Game

_STORED_ENOUGH = Refusal("rate_limited", "This address has stored its share of replays. Wait a minute.")


def routes(node: Node, access: Access) -> list[Route]:
    uploads = Uploads()

    async def read(request: Request) -> Game:
        data = await file_body(request, MAX_BYTES)
        if data is None:
            raise Problem(413, "bad_request", TOO_BIG)
        arguments = data, code_from(secrets.token_bytes(16)), node.clock.date_now()
        game: Game | Refusal = await node.pool.run(address(request), read_replay, arguments, quick=False)
        if isinstance(game, Refusal):
            raise Problem.of(game)
        return game

    async def upload(request: Request) -> Response:
        caller = address(request)
        if not access.allows_origin(request):
            raise Problem(403, "not_allowed", "This page's origin is not the server's.")
        if not access.replay_bytes.has_some(caller):
            raise Problem.of(_STORED_ENOUGH)
        with uploads.place(caller):
            game = await read(request)
            # An older node would play the moves back with a limit on flags.
            if refusal := await node.format.require():
                raise Problem.of(refusal)
            access.replay_bytes.charge(caller, len(msgspec.msgpack.encode(game)))
            await node.archive.add_imported(game)
        return json_response({"game": game.id})

    return [Route("/replays", upload, methods=["POST"])]
