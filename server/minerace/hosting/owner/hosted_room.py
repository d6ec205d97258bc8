"""A room as an actor hosts it: its rules, joined to its connections and the process pool."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from msgspec.structs import replace

from minerace.hosting.messages import Ask, Command, Enter, OwnerEnd
from minerace.hosting.owner.archiving import NOBODY, Archiving
from minerace.hosting.owner.broadcaster import Broadcaster, Participant
from minerace.hosting.owner.hosted import SlowStep
from minerace.hosting.owner.pacing import HEAVY_CHECKPOINT_BYTES, Pacing, has_long_layout
from minerace.hosting.owner.presence import Presence
from minerace.hosting.owner.room_services import RoomServices
from minerace.hosting.quotas import TITLED_ROOM_MONTHS, Account
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Leave, Move, MoveRequest, Rename, RoomRequest, Start
from minerace.protocol.wire import Fields, Reply
from minerace.rooms import log, requests, rounds, settings, timers
from minerace.rooms.people import moderation
from minerace.rooms.people.moderation import Order
from minerace.rooms.play import race_clock, unfinished
from minerace.rooms.room import Room, Work
from minerace.rooms.views.listing import listing
from minerace.runtime.alarm import NEVER
from minerace.runtime.secrets import new_secret
from minerace.store.contract import Claimed, Lease, StoreError

_IDLE_MS = 10_000
_RETRY_MS = 500


class HostedRoom:
    def __init__(
        self, room: Room, services: RoomServices, payer: str | None, stored: Sequence[bytes]
    ) -> None:
        self.room = room
        self.began_at = room.state.at
        self.due_at = NEVER
        self.ended = False
        self._services = services
        self._broadcaster = Broadcaster(room, services.ticker, services.board_ticker)
        self._presence = Presence(room, self._broadcaster)
        self._work: tuple[Work, Participant | None, int] | None = None
        """Waiting for the process pool: with who asked for it and their request's id, or for a timer nobody."""
        self._timers_ran = True
        self._retry_at = self._boards_missed = 0
        self._deserted_at = services.clock.now()
        self._pacing = Pacing(room, services.slow_lane)
        self._deferred: SlowStep | None = None
        self._account = Account(services.quotas, stored, _months_kept(room))
        self._account.bill(payer)
        self._archiving = Archiving(room, services, self._account, self._pacing)
        self._weigh(len(stored[0]) if stored else 0)

    def handle(self, link: OwnerEnd | None, command: Command | Order | None, at: int) -> bool:
        room = self.room
        if isinstance(command, Ask):
            request = command.request
            if isinstance(request, MoveRequest) and not (self._pacing.heavy or self._account.overdrawn):
                return self._move(command.subscriber, request, at)
            if self._defer_if_slow(command, at):
                return False
            self._ask(command, at)
        elif isinstance(command, Order):
            moderation.carry_out(room, command, at)
            if command.action == "rename":
                self._rename(command.target, command.name)
        elif isinstance(command, Enter):
            assert link is not None
            self._presence.enter(link, command, at)
            if self._account.payer is None:
                self._account.bill(command.address)
        else:
            assert link is not None
            self._presence.exit_from(link, command.subscriber if command else None, at)
            self._deserted_at = at
        # A finished round is stored and ranked before anything can replace it.
        return not (self._work or self._archiving.replaced or room.closed or room.unsettled)

    def advance(self, at: int, lost_ms: int) -> bool:
        room = self.room
        self._timers_ran = True
        race_clock.make_up_for_outage(room, lost_ms)
        if step := self._pacing.slow_tick(at):
            self._deferred = step
            return False
        if timers.break_is_over(room, at) and not self._account.may_begin():
            rounds.hold(room)
        if work := timers.advance(room, at):
            self._work = work, None, 0
        if self._work or room.closed or room.unsettled:
            return False
        if at >= self._idle_at():
            timers.prepare_to_unload(room)
            self.ended = True
        return not self.ended

    def take_entry(self) -> tuple[bytes, bool] | None:
        entry = None if self.room.closed or self._archiving.replaced else log.take_entry(self.room)
        if entry:
            if entry[1]:
                self._weigh(len(entry[0]))
            self._account.add_entry(*entry)
        return entry

    def publish(self) -> SlowStep | None:
        room = self.room
        if room.closed:
            self.ended = True
            return None
        dirty = room.view_dirty
        if dirty and (step := self._archiving.next_step()):
            return step
        self._presence.publish()
        if dirty or self._timers_ran:
            self._timers_ran = False
            self.due_at = max(min(timers.next_at(room) or NEVER, self._idle_at()), self._retry_at)
        if self._work:
            return self._do_work
        step, self._deferred = self._deferred, None
        return self._pacing.slow_preparation() if step is None and self._pacing.large else step

    def listing(self) -> Fields | None:
        feeds = self._broadcaster.feeds
        seats = list(feeds.seat_fields.values())
        return listing(self.room, feeds.room_fields, seats) if seats else None

    def involves(self, players: Container[str | None]) -> bool:
        """Whether any of them is connected to the room, or is named in it."""
        connected = self._presence.by_subscriber.values()
        return any(it.person.player in players for it in connected) or moderation.names_any(
            self.room, players
        )

    def stop(self) -> None:
        self._broadcaster.stop()
        self._account.bill(None)
        self._deferred = None

    async def release(self, lease: Lease) -> None:
        room = self.room
        if room.closed:
            await self._delete(lease)
            self._presence.dismiss(room.closed)
        else:
            await self._archiving.leave_memory()
            await self._services.rooms.unload(
                lease, room.state, timers.wake_at(room), self._services.clock.now()
            )

    async def _delete(self, lease: Lease) -> None:
        """A full store cannot count an abandoned board, and that must not keep its room from making space."""
        delete = partial(self._services.rooms.delete, lease, self.room.state)
        try:
            await self._archiving.leave_memory()
        except StoreError:
            await delete()
            with suppress(StoreError):
                await self._archiving.leave_memory()
        else:
            await delete()

    def _move(self, subscriber: int, move: Move, now: int) -> bool:
        """The short way for nearly every command: a move that is neither slow nor over a quota."""
        if participant := self._presence.by_subscriber.get(subscriber):
            reply = requests.move(self.room, participant.seat, move, now)
            if type(reply) is Work:
                self._work = reply, participant, move.id
                return False
            self._presence.answer(participant, move.id, reply)
        return not (self.room.view_dirty and self.room.unsettled)

    def _ask(self, ask: Ask, now: int) -> None:
        participant, request = self._presence.by_subscriber.get(ask.subscriber), _to_room(ask)
        if participant is None:
            return  # Evicted: its hub answers for us.
        if (self._account.overdrawn or type(request) is Start) and (
            refusal := self._over_quota(participant, request)
        ):
            self._presence.answer(participant, request.id, refusal)
            return
        board = unfinished.board_in(self.room) if type(request) is Start else None
        reply = requests.handle(self.room, participant.person, participant.seat, request, now)
        if isinstance(reply, Work):
            self._work = reply, participant, request.id
            return
        if board and not isinstance(reply, Refusal):
            self._archiving.replaced = board
        self._presence.answer(participant, request.id, reply)
        if type(request) is Leave:
            self._presence.remove(participant)
            self._deserted_at = now
        elif type(request) is Rename:
            self._rename(participant.person.player, request.name)

    def _over_quota(self, participant: Participant, request: RoomRequest) -> Refusal | None:
        if type(request) is not Start:
            return None if type(request) is Leave else self._account.refuse(participant.address)
        refusal = self._services.quotas.refuse_new(participant.address)
        if refusal is None and participant.seat == self.room.state.host:
            self._account.bill(participant.address)  # Whoever begins a round pays for it.
        return refusal

    def _weigh(self, checkpoint_bytes: int) -> None:
        room = self.room
        self._pacing.weigh(checkpoint_bytes)
        self._account.keep_for(_months_kept(room))
        boards = len(room.fields) + len(room.layouts)
        self._account.weigh(checkpoint_bytes, boards * room.state.settings.board.cells)

    def _defer_if_slow(self, ask: Ask, at: int) -> bool:
        participant = self._presence.by_subscriber.get(ask.subscriber)
        if participant and self._pacing.is_slow(participant.seat, _to_room(ask)):
            self._deferred = partial(self._ask_slowly, participant, ask, at)
        return self._deferred is not None

    async def _ask_slowly(self, asker: Participant, ask: Ask, at: int) -> Callable[[int], None]:
        """The request still counts from when it arrived."""
        if has_long_layout(_to_room(ask)) and asker.seat == self.room.state.host:
            pool = self._services.pool
            clean = await pool.run(asker.address, settings.with_clean_layout, (ask.request,), quick=True)
            if isinstance(clean, Refusal):
                return lambda _: self._presence.answer(asker, ask.request.id, clean)
            ask = Ask(ask.subscriber, clean)
        await self._pacing.before_request(asker.seat, _to_room(ask))

        def finish(_now: int) -> None:
            self._ask(ask, at)
            self._pacing.after_request()

        return finish

    def _rename(self, player: str, name: str) -> None:
        for participant in self._presence.by_subscriber.values():
            if participant.person.player == player:
                participant.person = replace(participant.person, name=name)

    def _idle_at(self) -> int:
        needed = self._presence.by_subscriber or self.room.mode.stays_loaded(self.room.state)
        return NEVER if needed else self._deserted_at + _IDLE_MS

    async def _do_work(self) -> Callable[[int], None]:
        assert self._work is not None
        (work, asker, request_id), self._work = self._work, None
        payer = asker or next(iter(self._presence.by_subscriber.values()), None)
        address = payer.address if payer else NOBODY
        result = await self._services.pool.run(address, work.function, work.args, quick=work.quick)
        if not isinstance(result, Refusal):
            result = await self._archiving.claim_attempt() or result
        if self._pacing.heavy:
            await self._services.slow_lane.turn()

        def finish(now: int) -> None:
            reply: Reply = result if isinstance(result, Refusal) else work.finish(result, now)
            if asker:
                self._presence.answer(asker, request_id, reply)
            elif isinstance(reply, Refusal):
                self._retry_at, self._timers_ran = now + _RETRY_MS, True
                self._boards_missed += reply.code == "no_board"
                if self._boards_missed >= self.room.mode.board_attempts:
                    self.room.closed = "no_board"
            else:
                self._boards_missed = 0

        return finish


def _to_room(ask: Ask) -> RoomRequest:
    """The gateway sends a tournament's requests only to a tournament."""
    return cast("RoomRequest", ask.request)


def _months_kept(room: Room) -> int:
    return TITLED_ROOM_MONTHS if room.state.settings.title else 1


async def host(
    services: RoomServices, room: Room, payer: str | None, stored: Sequence[bytes] = ()
) -> HostedRoom:
    await services.rooms.hold_invite(room.state)
    room.move_limit = services.move_limit
    return HostedRoom(room, services, payer, stored)


async def restore(services: RoomServices, claimed: Claimed) -> HostedRoom:
    clock, entries = services.clock, claimed.entries
    steps = log.restoring(entries, clock.now(), new_secret, services.move_limit)
    room = await services.slow_lane.run(steps, slow=len(entries[0]) > HEAVY_CHECKPOINT_BYTES)
    timers.recover(room, clock.from_store(claimed.alive_at), clock.now())
    return await host(services, room, None, entries)
