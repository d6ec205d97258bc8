"""Who is working where on a shared board, and who is pointing at what."""

from collections.abc import Callable

from rich.text import Text

from minerace_client import Seat, Update, View
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.palette import POINT, Marker
from minerace_client.terminal.teams import can_signal
from minerace_client.terminal.text import plain
from minerace_client.terminal.together.badges import badges_of

Direction = Callable[[int], str]
"""An arrow towards a cell that is out of sight, or else nothing."""

_SHOWN_MS = 5000


class Points:
    """Each teammate's latest point in this round."""

    def __init__(self) -> None:
        self._round: object = None
        self._points: dict[int, tuple[int, int]] = {}
        """The cell and time by seat, oldest first."""

    def hear(self, view: View, update: Update, now: int) -> None:
        if (current := (view.room.id, view.room.round)) != self._round:
            self._round, self._points = current, {}
        for event in update.events:
            if event.get("e") == "point" and event["cell"] in range(view.room.width * view.room.height):
                self._points.pop(event["seat"], None)
                self._points[event["seat"]] = event["cell"], now

    def shown(self, view: View, now: int) -> dict[int, int]:
        """Cells by seat, oldest first."""
        fresh = {seat: cell for seat, (cell, at) in self._points.items() if now - at < _SHOWN_MS}
        return {seat: cell for seat, cell in fresh.items() if seat in view.seats} if can_signal(view) else {}

    def latest(self, view: View) -> int | None:
        """The cell that a teammate last pointed at, however long ago."""
        own = view.me and view.me.seat
        return next((cell for seat, (cell, _) in reversed(self._points.items()) if seat != own), None)


def working_at(seat: Seat) -> int | None:
    return seat.last_cell if seat.status in ("playing", "frozen") and not seat.left else None


def markers(view: View, seat: Seat, points: dict[int, int]) -> dict[int, Marker]:
    """By cell, for the board that this seat plays."""
    if seat.round_team is None:
        return {}
    members = view.on_board_with(seat)
    badges = badges_of(members)
    others = [(working_at(it), badges[it.seat]) for it in members if it is not view.me]
    working = {cell: Marker(*badge) for cell, badge in others if cell is not None}
    return working | {cell: Marker(POINT, badges[it].colour) for it, cell in points.items() if it in badges}


def note(view: View, points: dict[int, int], direction: Direction) -> Text:
    """The line under a shared board: who points where, or else how to."""
    if not view.me or not can_signal(view):
        return Text("")
    badges = badges_of(view.on_board_with(view.me))
    for seat, cell in reversed(points.items()):
        if seat != view.me.seat and seat in badges:
            row, column = divmod(cell, view.room.width)
            place = f"row {row + 1}, column {column + 1} {direction(cell)}".strip()
            said = f" {plain(view.seats[seat].name)} points at {place}. G goes there."
            return Text.assemble(badges[seat].text(), (said, f"bold {badges[seat].colour}"))
    chat = " T tells your team, A everyone." if mode_of(view.room).teams else ""
    return Text(f"P points at the selected cell.{chat}")
