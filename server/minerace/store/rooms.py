"""Stored rooms: their logs, and the invites that lead to them, which live exactly as long."""

import secrets
from typing import Protocol

from msgspec import msgpack

from minerace.protocol.text import INVITE_LENGTH, code_from
from minerace.rooms.modes import mode_of
from minerace.rooms.state import State
from minerace.store.collection import Collection
from minerace.store.contract import Lease, Store
from minerace.store.lifetimes import Lifetimes
from minerace.store.wakeups import Wakeups


class Invited(Protocol):
    """A log that an invite leads to: a room or a tournament."""

    id: str
    invite: str


class Rooms:
    def __init__(self, store: Store, lifetimes: Lifetimes) -> None:
        self.logs = store.logs
        self._invites = Collection(store.documents, "invite", str)
        self.wakeups = Wakeups(store.rankings)
        self._lifetimes = lifetimes

    async def issue_invite(self, state: Invited) -> None:
        """Give a new room an invite that no other has. It lapses unless the room comes to be held."""
        while True:
            state.invite = code_from(secrets.token_bytes(16), INVITE_LENGTH)
            if await self._invites.add(state.invite, state.id, 60_000):
                return

    async def invited_to(self, invite: str) -> str | None:
        return await self._invites.get(invite)

    async def peek(self, room: str) -> State | None:
        """A room as of its last checkpoint, whoever owns it. None too for a log that this release cannot read."""
        if (checkpoint := await self.logs.checkpoint(room)) is None:
            return None
        try:
            state = msgpack.decode(checkpoint, type=State)
            mode_of(state)
        except (ValueError, KeyError):
            return None
        return state

    async def hold_invite(self, state: Invited) -> None:
        await self._invites.keep(state.invite, None)

    def lifetime_ms(self, state: State) -> int:
        lifetime_ms: int = getattr(self._lifetimes, f"{state.facts.lifetime}_ms")
        return self._lifetimes.titled_room_ms if state.settings.title else lifetime_ms

    async def unload(self, lease: Lease, state: State, wake_at: int | None, now: int) -> None:
        """Let go of an idle room. Its lifetime counts from when it is next woken, or else from now."""
        await self.release(lease, state, wake_at, self.lifetime_ms(state) + max(0, (wake_at or now) - now))

    async def release(self, lease: Lease, state: Invited, wake_at: int | None, ttl_ms: int) -> None:
        if wake_at is not None:
            await self.wakeups.add(state.id, wake_at)
        await self._invites.keep(state.invite, ttl_ms)
        await self.logs.release(lease, ttl_ms)

    async def delete(self, lease: Lease, state: Invited) -> None:
        await self.drop_invite(state)
        await self.logs.release(lease, 0)

    async def drop_invite(self, state: Invited) -> None:
        await self._invites.delete(state.invite)
