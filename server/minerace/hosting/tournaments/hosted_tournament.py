"""A tournament as an actor hosts it: its rules, joined to its followers and to what its rooms report."""

import itertools

from minerace.hosting.messages import Ask, Command, Enter, OwnerEnd
from minerace.hosting.owner.archiving import NOBODY
from minerace.hosting.owner.room_services import RoomServices
from minerace.hosting.quotas import RESULTS_MONTHS, Account
from minerace.hosting.tournaments.followers import Followers
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import StartTournament, TournamentOrder
from minerace.protocol.wire import Reply
from minerace.rooms.people.moderation import Order
from minerace.rooms.state import Report
from minerace.runtime.alarm import NEVER
from minerace.store.contract import Claimed, Lease
from minerace.tournaments import log, matches, moderation, progress, requests, views
from minerace.tournaments.state import Tournament

_IDLE_MS = 10_000
_NOT_A_ROOM = Refusal("unknown_room", "That is the code of a tournament, not of a room.", "tournament")


class HostedTournament:
    def __init__(
        self, services: RoomServices, tournament: Tournament, payer: str | None, stored: list[bytes]
    ) -> None:
        self.began_at = self._now = services.clock.now()
        self.due_at = NEVER
        self.ended = False
        self.stored: Tournament | None = None
        """A copy as of the last `publish`. Only this may be acted on outside the actor."""
        self.reports: list[tuple[int, int, Report]] = []
        """By round and position. Whoever adds to them then tells the actor, with no link and no command."""
        self._services = services
        self._tournament = tournament
        self._checkpoint = stored[0] if stored else b""
        self._unknown = log.unknown_in(stored[0]) if stored else None
        self._followers = Followers(
            services.ticker, lambda: views.view_of(self.stored or tournament), tournament.terms.no_show_ms
        )
        self._account = Account(services.quotas, stored, RESULTS_MONTHS)
        self._account.bill(payer)
        self._account.weigh(len(self._checkpoint), 0)
        self._touched = self._unshown = True
        self._closed = False
        self._deserted_at = self._now

    def handle(self, link: OwnerEnd | None, command: Command | Order | None, at: int) -> bool:
        self._now = at
        if isinstance(command, Order):
            self._obey(command, at)
        elif link is None:
            reports, self.reports = self.reports, []
            progress.record(self._tournament, reports, at)
            self._touched = True
        elif isinstance(command, Enter):
            self._enter(link, command)
        elif isinstance(command, Ask):
            self._ask(command, at)
        else:
            self._followers.remove(link, command.subscriber if command else None, at)
            self._deserted_at = at
        return not self._closed

    def advance(self, at: int, lost_ms: int) -> bool:
        self._now = at
        if at >= (progress.next_at(self._tournament) or NEVER):
            progress.advance(self._tournament, at)
            self._touched = True
        self.ended = at >= self._idle_at()
        return not self.ended

    def take_entry(self) -> tuple[bytes, bool] | None:
        touched, self._touched = self._touched and not self._closed, False
        if not touched or (checkpoint := log.write(self._tournament, self._unknown)) == self._checkpoint:
            return None
        self._checkpoint, self._unshown = checkpoint, True
        self._account.weigh(len(checkpoint), 0)
        self._account.add_entry(checkpoint, True)
        return checkpoint, True

    def publish(self) -> None:
        if self._closed:
            self.ended = True
            return
        tournament, now = self._tournament, self._now
        if self._unshown:
            self.stored = log.read(self._checkpoint)
            self._services.match_news.set()
        self._followers.publish(self._unshown)
        self._unshown = False
        times = [progress.next_at(tournament), self._idle_at()]
        if tournament.phase == "playing":
            called = matches.called(tournament, now)
            rooms = {player: tournament.room_of(it) for player, it in called.items()}
            times += [self._followers.summon(rooms, now), matches.next_call_at(tournament, now)]
        self.due_at = min(at for at in times if at is not None)

    def payer_for_a_room(self) -> str | None:
        """Whoever pays for the tournament or follows it, and can. None if the match must wait for that."""
        followers = (follower.entry.address for follower in self._followers.by_subscriber.values())
        quotas = self._services.quotas
        candidates = itertools.chain([self._account.payer or NOBODY], followers)
        return next((address for address in candidates if quotas.refuse_more(address) is None), None)

    def listing(self) -> None:
        """Its matches are listed, as rooms."""

    def stop(self) -> None:
        self._followers.stop()
        self._account.bill(None)

    async def release(self, lease: Lease) -> None:
        services = self._services
        if self._closed:
            await services.rooms.delete(lease, self._tournament)
            self._followers.dismiss()
        else:
            await services.tournaments.unload(lease, self._tournament, services.clock.now())

    def _obey(self, order: Order, now: int) -> None:
        if order.action == "close":
            self._closed = order.target == self._tournament.id
        elif moderation.concerns(self._tournament, order):
            moderation.carry_out(self._tournament, order, now)
            self._touched = True

    def _enter(self, link: OwnerEnd, entry: Enter) -> None:
        """Without a request's id, it was let in before or only has something to ask."""
        reply: Reply = {} if entry.request_id is None else self._let_in(entry)
        if entry.request_id is not None:
            self._followers.answer(link, entry.subscriber, entry.request_id, reply)
        if not isinstance(reply, Refusal):
            self._followers.add(link, entry)
            if self._account.payer is None:
                self._account.bill(entry.address)

    def _let_in(self, entry: Enter) -> Reply:
        tournament, player = self._tournament, entry.person.player
        if entry.way == "follow":
            return requests.follow(tournament, player, entry.invited)
        if entry.way != "play":
            return _NOT_A_ROOM
        newcomer = tournament.entrant(player) is None
        if newcomer and self._account.overdrawn and (refusal := self._account.refuse(entry.address)):
            return refusal
        self._touched |= newcomer
        return requests.enter(tournament, entry.person, entry.invited)

    def _ask(self, ask: Ask, now: int) -> None:
        follower, request = self._followers.by_subscriber.get(ask.subscriber), ask.request
        if follower and isinstance(request, TournamentOrder):
            entry, starts = follower.entry, isinstance(request, StartTournament)
            refusal = self._services.quotas.refuse_new(entry.address) if starts else None
            reply = refusal or requests.handle(self._tournament, entry.person.player, request, now)
            self._followers.answer(follower.link, ask.subscriber, request.id, reply)
            self._touched |= not isinstance(reply, Refusal)

    def _idle_at(self) -> int:
        """While it is being played it stays in memory, to hear from its rooms."""
        needed = self._followers.by_subscriber or self._tournament.phase == "playing"
        return NEVER if needed else self._deserted_at + _IDLE_MS


async def host(services: RoomServices, tournament: Tournament, payer: str) -> HostedTournament:
    await services.rooms.hold_invite(tournament)
    return HostedTournament(services, tournament, payer, [])


async def restore(services: RoomServices, claimed: Claimed) -> HostedTournament:
    tournament = log.read(claimed.entries[0])
    await services.rooms.hold_invite(tournament)
    return HostedTournament(services, tournament, None, claimed.entries)
