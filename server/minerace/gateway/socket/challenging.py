"""A player's challenges: sending one, opening one, and the list of them."""

from minerace.gateway.access import Access
from minerace.gateway.codes import look_up
from minerace.gateway.socket.stored_games import from_game
from minerace.hosting.node import Node
from minerace.protocol.refusals import TOO_MANY_READS, Refusal
from minerace.protocol.requests import SendChallenge
from minerace.protocol.text import clean_code
from minerace.protocol.wire import Reply
from minerace.rooms import ghosts
from minerace.rooms.modes.mode import Claim
from minerace.store.challenges import views
from minerace.store.challenges.documents import Challenge

_LATEST_ATTEMPTS = 3
_UNKNOWN = Refusal("unknown_room", "There is no challenge with that code. It may have expired.")
_TOO_MANY = Refusal("rate_limited", "Too many new challenges from this address. Wait a minute.")


class Challenging:
    def __init__(self, node: Node, access: Access) -> None:
        self._node = node
        self._access = access
        self._challenges = node.archive.challenges

    async def send(self, address: str, player: str, request: SendChallenge) -> Reply:
        node = self._node
        if not self._access.new_rooms.take(address):
            return _TOO_MANY
        answered = await self._to_answer(address, player, request.answers) if request.answers else None
        if isinstance(answered, Refusal):
            return answered
        game = clean_code(request.game)
        args = request.seat, player, answered and answered.sender
        target = await from_game(node, game, address, ghosts.target_of, *args)
        if target is None:
            return ghosts.NO_GAME
        if isinstance(target, Refusal):
            return target
        if refusal := node.quotas.refuse_new(address) or await node.format.require():
            return refusal
        now = node.clock.date_now()
        await node.archive.let_expire(game)  # From now, so that the replay lasts as long as the challenge.
        code = await self._challenges.send(player, game, request.seat, target, now)
        if answered:
            await self._challenges.answer(answered, player, code, now)
        return {"code": code}

    async def open(self, address: str, player: str, code: str) -> Reply:
        challenge = await self.receive(address, player, code)
        if isinstance(challenge, Refusal):
            return challenge
        shown = await views.shown(self._node.archive.players, [challenge], player)
        return {"challenge": shown[0]} if shown else _UNKNOWN

    async def list(self, address: str, player: str) -> Reply:
        if not self._access.api_calls.take(address):
            return TOO_MANY_READS
        found = await self._challenges.of(player)
        shown = await views.shown(self._node.archive.players, found, player, latest=_LATEST_ATTEMPTS)
        return {"challenges": shown}

    async def receive(self, address: str, player: str, code: str) -> Challenge | Refusal:
        """Find a challenge, and put it on the player's list."""
        challenge = await self._find(address, code)
        if isinstance(challenge, Refusal) or challenge.sender == player:
            return challenge
        await self._challenges.deliver(challenge.code, player)
        attempt = challenge.attempt_of(player)
        if attempt and attempt.running and not await self._node.rooms.peek(attempt.room):
            # An operator closed its room.
            await self._challenges.record(
                Claim(challenge.code, player, attempt.room), None, self._node.clock.date_now()
            )
            return await self._find(address, code)
        return challenge

    async def _to_answer(self, address: str, player: str, code: str) -> Challenge | Refusal:
        challenge = await self._find(address, code)
        if isinstance(challenge, Refusal):
            return challenge
        attempt = challenge.attempt_of(player)
        if attempt is None or attempt.running:
            return Refusal("not_allowed", "Play that challenge before you answer it.")
        return Refusal("not_allowed", "You have answered that challenge.") if attempt.answered else challenge

    async def _find(self, address: str, code: str) -> Challenge | Refusal:
        if not self._access.api_calls.take(address):
            return TOO_MANY_READS
        return await look_up(self._access, address, self._challenges.find, code) or _UNKNOWN
