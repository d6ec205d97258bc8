"""Which of a room's work is slow enough to hold other rooms up, and taking that through the slow lane."""

from minerace.protocol.requests import ChoosesBoard, Chord, Flag, Reveal, RoomRequest
from minerace.rooms.play import moves
from minerace.rooms.room import LARGE_CELLS, Room
from minerace.runtime.slow_lane import SlowLane

HEAVY_CHECKPOINT_BYTES = 128_000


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
            return self.heavy or len(request.layout or "") > LARGE_CELLS
        if isinstance(request, Reveal | Chord):
            return self.large and moves.may_flood(self._room, seat, request)
        return self.heavy and not isinstance(request, Flag)

    async def before_request(self, seat: int | None, request: RoomRequest) -> None:
        if isinstance(request, Reveal | Chord):
            await self._lane.run(moves.prepare(self._room, seat, request.kind, request.cell), slow=True)
        else:
            await self._lane.turn()

    def after_request(self) -> None:
        for field in self._room.fields.values():
            field.forget_prepared()

    def opening_is_slow(self, at: int) -> bool:
        """Whether the countdown ends by then, with a flood on large boards."""
        room = self._room
        return self.large and room.state.phase == "countdown" and at >= (room.round.starts_at or 0)

    async def before_opening(self) -> None:
        room = self._room
        for number in room.fields:
            await self._lane.run(moves.prepare(room, number, "reveal", room.layouts[0].start), slow=True)
