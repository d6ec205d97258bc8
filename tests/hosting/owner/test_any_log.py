"""An actor hosts whatever has the `Hosted` interface. Here that is a diary of what it was told, and when."""

import asyncio

import msgpack
import pytest

from minerace.hosting.owner.actor_registry import ActorRegistry
from minerace.hosting.owner.group_commit import GroupCommit
from minerace.protocol.refusals import UNAVAILABLE, UNKNOWN_ROOM
from minerace.runtime.alarm import NEVER
from minerace.runtime.tasks import Outages, Tasks
from minerace.store.sqlite import open_sqlite


class SetClock:
    at = 1000

    def now(self):
        return self.at


class Diary:
    began_at = 0
    ended = False

    def __init__(self, lines=(), due_at=NEVER):
        self.lines, self.due_at = list(lines), due_at
        self.stored = None
        self.shown = asyncio.Queue()

    def handle(self, link, command, at):
        self.lines.append([command, at])
        return True

    def advance(self, at, lost_ms):
        if at >= self.due_at:
            self.lines.append(["deadline", self.due_at])
            self.due_at = NEVER
        return True

    def take_entry(self):
        if self.stored == self.lines:
            return None
        self.stored = list(self.lines)
        return msgpack.packb({"type": "diary", "lines": self.lines}), True

    def publish(self):
        self.shown.put_nowait(list(self.lines))

    def stop(self):
        pass


@pytest.fixture
async def nodes(tmp_path):
    store, clock, tasks = open_sqlite(tmp_path, serving=True), SetClock(), Tasks(Outages())
    group_commit = GroupCommit(store.logs, clock)
    tasks.spawn(group_commit.run())

    async def restore(claimed):
        return Diary(msgpack.unpackb(claimed.entries[0])["lines"])

    kinds = {"diary": restore}
    yield (
        clock,
        *(ActorRegistry(name, store.logs, kinds, 9, clock, group_commit, tasks, Outages()) for name in "ab"),
    )
    await tasks.stop()
    await store.backend.close()


async def begin(registry, diary):
    async def new():
        return diary

    actor = await registry.acquire("DIARY", new)
    assert await diary.shown.get() == []
    return actor


async def test_what_was_shown_is_restored_by_the_next_owner(nodes):
    _, first, second = nodes
    actor = await begin(first, Diary())
    actor.tell(None, "hello")
    assert await actor.hosted.shown.get() == [["hello", 1000]]
    assert (await second.acquire("DIARY")).node == "a"
    await first.hand_over()
    assert await (await second.acquire("DIARY")).hosted.shown.get() == [["hello", 1000]]


async def test_a_new_log_whose_lease_is_lost_before_its_first_entry_is_not_called_made(nodes):
    _, first, second = nodes

    async def new():
        second.gone = {"a"}
        assert await second.acquire("DIARY") is UNKNOWN_ROOM
        return Diary()

    assert (await first.acquire("DIARY", new), list(first)) == (UNAVAILABLE, [])
    await begin(first, Diary())


async def test_a_deadline_falls_between_what_arrived_before_it_and_after_it_within_one_turn(nodes):
    clock, registry, _ = nodes
    actor = await begin(registry, Diary(due_at=1500))
    for clock.at, command in [(1499, "in time"), (1500, "late")]:
        actor.tell(None, command)
    assert await actor.hosted.shown.get() == [["in time", 1499], ["deadline", 1500], ["late", 1500]]
