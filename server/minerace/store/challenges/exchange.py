"""Sending a challenge, and claiming and recording the one attempt that each player has at it."""

import secrets
from collections.abc import Callable

from minerace.protocol.refusals import Refusal
from minerace.protocol.text import CHALLENGE_LENGTH, code_from
from minerace.rooms.ghosts import Target
from minerace.rooms.modes.mode import Claim
from minerace.rules.game import Game
from minerace.store.challenges.documents import Attempt, Challenge, Mailbox, Sent
from minerace.store.collection import Collection
from minerace.store.contract import Documents
from minerace.store.players import Players

MOST_KEPT = 100
"""Of those that a player has sent, and of those that they have received."""
MOST_ATTEMPTS = 200

_FULL = Refusal("room_full", f"This challenge has had its {MOST_ATTEMPTS} attempts.")
_ELSEWHERE = Refusal(
    "wrong_phase",
    "Your attempt is under way in another room. Open the challenge's link to return to it.",
    "under_way",
)


class Challenges:
    def __init__(self, documents: Documents, players: Players, lifetime_ms: int) -> None:
        self._challenges = Collection(documents, "challenge", Challenge)
        self._mailboxes = Collection(documents, "mailbox", Mailbox)
        self._players = players
        self._lifetime_ms = lifetime_ms

    async def find(self, code: str) -> Challenge | None:
        """A challenge is hidden for as long as its sender is banned."""
        challenge = await self._challenges.get(code) if len(code) == CHALLENGE_LENGTH else None
        sender = challenge and await self._players.collection.get(challenge.sender)
        return challenge if sender and not sender.banned else None

    async def of(self, player: str) -> list[Challenge]:
        """Those sent and received, by their latest attempt."""
        mailbox = await self._mailboxes.get(player) or Mailbox()
        codes = [*(sent.code for sent in mailbox.sent), *mailbox.received]
        found = await self._challenges.get_many(codes) if codes else []
        return sorted(filter(None, found), key=lambda challenge: -challenge.active_at)

    async def send(self, sender: str, game: str, seat: int, target: Target, now: int) -> str:
        """Returns the code. A run has one challenge, or a friend could have two first attempts at it."""
        new = Sent(code_from(secrets.token_bytes(16), CHALLENGE_LENGTH), game, seat)
        challenge = Challenge(new.code, sender, game, seat, target, now, now + self._lifetime_ms)
        if not await self._challenges.add(new.code, challenge, self._lifetime_ms):
            return await self.send(sender, game, seat, target, now)
        earlier = [sent.code for sent in (await self._mailboxes.get(sender) or Mailbox()).sent]
        exist = await self._challenges.exists(earlier) if earlier else []
        expired = {code for code, exists in zip(earlier, exist, strict=True) if not exists}
        kept, surplus = new, list[Sent]()

        def add(mailbox: Mailbox) -> None:
            nonlocal kept, surplus
            living = [sent for sent in mailbox.sent if sent.code not in expired]
            kept = next((sent for sent in living if (sent.game, sent.seat) == (game, seat)), new)
            if kept is new:
                mailbox.sent, surplus = [new, *living[: MOST_KEPT - 1]], living[MOST_KEPT - 1 :]
            else:
                surplus = [new]

        await self._change_mailbox(sender, add)
        for sent in surplus:
            await self._challenges.delete(sent.code)
        return kept.code

    async def deliver(self, code: str, player: str) -> None:
        def add(mailbox: Mailbox) -> None:
            if code not in mailbox.received:
                mailbox.received = [code, *mailbox.received[: MOST_KEPT - 1]]

        await self._change_mailbox(player, add)

    async def answer(self, challenge: Challenge, player: str, code: str, now: int) -> None:
        """Put a taker's own challenge before the sender of this one."""
        await self.deliver(code, challenge.sender)
        await self._change_attempt(challenge.code, player, now, lambda it: setattr(it, "answered", True))

    async def claim(self, claim: Claim, now: int) -> Refusal | None:
        """Before a round begins. The sender's rounds, and any after a player's attempt, are practice."""
        refusal = None

        def add(challenge: Challenge) -> None:
            nonlocal refusal
            attempt = challenge.attempt_of(claim.player)
            if attempt or claim.player == challenge.sender:
                # A loss in a second room would show the mines.
                refusal = _ELSEWHERE if attempt and attempt.running and attempt.room != claim.room else None
            elif len(challenge.attempts) >= MOST_ATTEMPTS:
                refusal = _FULL
            else:
                challenge.attempts.append(Attempt(claim.player, claim.room, now))

        await self._change(claim.code, now, add)
        return refusal

    async def record(self, claim: Claim, game: Game | None, now: int) -> None:
        """End the attempt that this room holds; without a game it is lost. Repeating this changes nothing."""

        def end(attempt: Attempt) -> None:
            if attempt.room != claim.room or not attempt.running:
                return
            attempt.status, attempt.outcome, attempt.at = "lost", "lost", now
            if game:
                own, ghost = sorted(game.seats, key=lambda seat: seat.ghost)
                attempt.status, attempt.time_ms, attempt.progress = own.status, own.time_ms, own.progress
                attempt.outcome = "tied" if own.rank == ghost.rank else "won" if own.rank == 1 else "lost"
                attempt.game = game.id

        await self._change_attempt(claim.code, claim.player, now, end)

    async def forget(self, player: str, now: int) -> None:
        """Erase a player's challenges and attempts."""

        def remove(challenge: Challenge) -> None:
            challenge.attempts = [attempt for attempt in challenge.attempts if attempt.player != player]

        for challenge in await self.of(player):
            if challenge.sender == player:
                await self._challenges.delete(challenge.code)
            else:
                await self._change(challenge.code, now, remove)
        await self._mailboxes.delete(player)

    async def _change(self, code: str, now: int, edit: Callable[[Challenge], object]) -> None:
        def change(challenge: Challenge | None) -> Challenge | None:
            if challenge:
                edit(challenge)
            return challenge

        await self._challenges.update(code, change, lambda challenge: max(1, challenge.expires_at - now))

    async def _change_attempt(
        self, code: str, player: str, now: int, edit: Callable[[Attempt], object]
    ) -> None:
        await self._change(code, now, lambda it: (attempt := it.attempt_of(player)) and edit(attempt))

    async def _change_mailbox(self, player: str, edit: Callable[[Mailbox], None]) -> None:
        def change(mailbox: Mailbox | None) -> Mailbox:
            edit(mailbox := mailbox or Mailbox())
            return mailbox

        await self._mailboxes.update(player, change, lambda _: self._lifetime_ms)
