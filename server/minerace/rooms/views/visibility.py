"""Which cells each viewer may see. Every cell that leaves the server is chosen here."""

from collections.abc import Iterable
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from minerace.rooms.room import Room
from minerace.rules.board import Cell
from minerace.rules.minefield import COVERED, Changes

WATCHERS: Final = -1
"""The viewer that stands for everyone without a seat. Any other viewer is a seat's number."""

Access = Literal["none", "common", "all"]


class Visibility(Struct, frozen=True):
    own: Access
    others: Access
    racer: bool
    """Still racing, so chat from those who see more is withheld."""
    run: int | None = None
    """The viewer's own."""
    layout: int = 0
    """Which of the round's layouts the viewer is sent, counted from 1. 0 is none."""
    hides_start: bool = False
    """The start cell is safe and has no mine beside it, which a seat must not learn before its board opens."""
    team: int | None = None
    """Whose chat and points the viewer gets."""

    def access_to(self, run: int) -> Access:
        return self.own if run == self.run else self.others


def viewer_for(room: Room, player: str) -> int:
    """A seat limits its player on every connection, also one that only watches.

    So does one that was given up, while its team plays on: the player may come back to that board.
    """
    for seat in room.state.seats.values():
        if seat.player == player and (not seat.left or room.can_move(seat.number)):
            return seat.number
    return WATCHERS


def visibility_of(room: Room, viewer: int) -> Visibility:
    seen = _boards_seen(room, viewer)
    if room.racing and room.round.delays and seen.others != "all" and room.round.closed_runs():
        own = room.fields.get(room.round.run_number(viewer))
        return replace(seen, hides_start=not (own and own.opened))
    return seen


def _boards_seen(room: Room, viewer: int) -> Visibility:
    state = room.state
    if state.phase in ("waiting", "paused"):
        return Visibility("none", "none", racer=False)
    run = room.round.run_number(viewer)
    layout = len(room.layouts) if _is_sent_mines(room, run) else 0
    member = room.member(viewer)
    team = member.team if member and not state.seats[viewer].left else None
    if state.phase == "finished":
        return Visibility("all", "all", racer=False, run=run, layout=layout, team=team)
    if room.can_move(viewer):
        return Visibility(
            "all", "none" if room.racing else "all", racer=room.racing, run=run, layout=layout, team=team
        )
    policy = state.settings.spectators
    return Visibility(
        "all",
        "all" if policy == "live" else "common" if policy == "fair" else "none",
        racer=False,
        run=run,
        team=team,
    )


def _is_sent_mines(room: Room, run: int) -> bool:
    field = room.fields.get(run)
    return field is not None and field.has_mines and room.mode.shows_own_layout(room.state)


def own_layout(room: Room, visibility: Visibility) -> list[Cell] | None:
    return room.layouts[visibility.layout - 1].mines if visibility.layout else None


def work_of(room: Room, seat: int, visibility: Visibility) -> dict[str, object]:
    """What a seat has opened of a shared board, and where. It is for those who see that board."""
    member = room.member(seat)
    if member is None:
        return {}
    access = visibility.access_to(room.round.run_number(seat))
    return {"opened": member.opened, "last_cell": member.last_cell} if access == "all" else {}


def exposes_mines(room: Room, number: int) -> bool:
    """A lost board shows its mines only once they can help nobody."""
    return room.mode.shows_secrets(room.state) and room.round.runs[number].status == "lost"


def full_cells(room: Room, number: int) -> bytes:
    """A board as its player sees it."""
    field = room.fields[number]
    return field.exposed() if exposes_mines(room, number) else bytes(field.cells)


class CommonCells:
    """The boards under `spectators: "fair"`: only cells that all who can still move have opened."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._running: list[int] = []
        self.boards = {
            number: bytearray([COVERED]) * len(field.cells) for number, field in room.fields.items()
        }
        self.update(())

    def update(self, touched: Iterable[Cell]) -> list[tuple[int, Changes]]:
        """Catch up with the room, in which only `touched` cells changed."""
        fields = self._room.fields
        running = [number for number in fields if self._room.can_move(number)]
        if running != self._running:
            self._running = running
            touched = range(self._room.state.settings.board.cells)
        common = {cell: all(fields[number].cells[cell] < COVERED for number in running) for cell in touched}
        found = []
        for number, shown in self.boards.items():
            cells = fields[number].cells
            changes = [
                (cell, value)
                for cell, is_common in common.items()
                if (value := min(cells[cell], COVERED) if is_common else COVERED) != shown[cell]
            ]
            for cell, value in changes:
                shown[cell] = value
            if changes:
                found.append((number, changes))
        return found
