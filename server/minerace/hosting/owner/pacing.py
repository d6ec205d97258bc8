"""Which of a room's work is slow enough to hold other rooms up, and taking that through the slow lane."""

from collections.abc import Callable
from functools import partial

from minerace.hosting.owner.hosted import SlowStep
from minerace.protocol.requests import ChoosesBoard, Chord, Flag, Point, Reveal, RoomRequest
from minerace.rooms import recordings
from minerace.rooms.play import moves, race_clock
from minerace.rooms.room import LARGE_CELLS, Room
from minerace.runtime.slow_lane import SlowLane

HEAVY_CHECKPOINT_BYTES = 128_000


def has_long_layout(request: RoomRequest) -> bool:
    return isinstance(request, ChoosesBoard) and len(request.layout or "") > LARGE_CELLS


class Pacing:
    __slots__ = ("_lane", "_room", "heavy", "large")

    def __init__(self, room: Room, lane: SlowLane) -> None:
        self._room = room
        self._lane = lane
        self.large = False
        """One move on its board can take milliseconds."""
        self.heavy = False
        """So can any other request: its board or its checkpoint is large."""

    def weigh(self, checkpoint_bytes: int) -> None:
        self.large = self._room.state.settings.board.cells > LARGE_CELLS
        self.heavy = self.large or checkpoint_bytes > HEAVY_CHECKPOINT_BYTES

    def is_slow(self, seat: int | None, request: RoomRequest) -> bool:
        if isinstance(request, ChoosesBoard):
            return self.heavy or has_long_layout(request)
        if isinstance(request, Reveal | Chord):
            return self.large and moves.may_flood(self._room, seat, request)
        return self.heavy and not isinstance(request, Flag | Point)

    async def before_request(self, seat: int | None, request: RoomRequest) -> None:
        if isinstance(request, Reveal | Chord):
            await self._lane.run(moves.prepare(self._room, seat, request.kind, request.cell), slow=True)
        else:
            await self._lane.turn()

    def after_request(self) -> None:
        for field in self._room.fields.values():
            field.forget_prepared()

    def slow_tick(self, at: int) -> SlowStep | None:
        """The first part of what the race's clock has due by then, if all of it is too much for one turn."""
        room = self._room
        if self.large and room.state.phase == "countdown" and at >= (starts_at := room.round.starts_at or 0):
            return partial(self._open, starts_at)
        until = race_clock.batch_end(room, at)
        return partial(self._tick, until) if until < at else None

    def slow_preparation(self) -> SlowStep | None:
        return self._play_ahead if self.large and recordings.to_play_ahead(self._room) else None

    async def _open(self, at: int) -> Callable[[int], None]:
        room = self._room
        for number in room.fields:
            await self._lane.run(moves.prepare(room, number, "reveal", room.layouts[0].start), slow=True)
        return lambda _: race_clock.tick(room, at)

    async def _tick(self, at: int) -> Callable[[int], None]:
        await self._lane.turn()
        return lambda _: race_clock.tick(self._room, at)

    async def _play_ahead(self) -> Callable[[int], None]:
        await self._lane.run(recordings.playing_ahead(self._room), slow=True)
        return lambda _: None
