"""Arranges the boards that may be seen: your own while you can move, and otherwise everyone's."""

from rich.text import Text
from textual.containers import VerticalScroll

from minerace_client import Room, Seat, View
from minerace_client.terminal import words
from minerace_client.terminal.hand import Hand, mines_left
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.teams import owner_of
from minerace_client.terminal.text import plain
from minerace_client.terminal.together.markers import markers
from minerace_client.terminal.widgets.board import BoardView, OwnBoard

FRAME = 2
_NARROWEST = 16
_SMALLEST = 4


class Boards(VerticalScroll, can_focus=False):
    def __init__(self, hand: Hand) -> None:
        super().__init__()
        self._hand = hand
        self._shape: object = None
        self._arrangement: object = None
        self._opening: object = None
        self._boards: dict[int, BoardView] = {}
        self._captions: dict[int, tuple[str, str]] = {}

    @property
    def own(self) -> OwnBoard | None:
        return next((board for board in self._boards.values() if isinstance(board, OwnBoard)), None)

    def show(self, view: View | None, now: int, points: dict[int, int]) -> None:
        seats = _visible(view) if view else {}
        shape = view and (view.room.id, view.room.width, view.room.height, view.me and view.me.seat)
        # A board that stays keeps its widget, and so its focus: no key falls between two of them.
        for number in [number for number in self._boards if shape != self._shape or number not in seats]:
            self._boards.pop(number).remove()
            self._captions.pop(number, None)
        self._shape = shape
        if not view or not seats:
            return
        for number, seat in seats.items():
            if number not in self._boards:
                self._add(view, seat)
        if (arrangement := (self.container_size, list(self._boards.values()))) != self._arrangement:
            self._arrangement = arrangement
            self._arrange(view.room)
        for number, seat in seats.items():
            self._fill(self._boards[number], view, seat, now)
            self._boards[number].mark(markers(view, seat, points))

    def direction(self, cell: int) -> str:
        return self.own.direction(cell) if self.own else ""

    def look(self, across: int, down: int) -> None:
        """Scroll the boards, and within each one that is bigger than the window."""
        for widget in (self, *self._boards.values()):
            widget.scroll_relative(across, down, animate=False)

    def _add(self, view: View, seat: Seat) -> None:
        own = seat is view.me
        board = self._boards[seat.seat] = OwnBoard(view.room, self._hand) if own else BoardView(view.room)
        self.mount(board, before=0 if own and self.children else None)
        board.focus()

    def _arrange(self, room: Room) -> None:
        # Before the first layout there is no size. A board fitted to that would get scrollbars, which
        # outlast its growing by a frame and take the clicks meant for its last row.
        space, count = self.container_size or self.app.size, len(self._boards)
        roomy = (room.width * 3 + FRAME) * min(count, 2) <= space.width
        cell_width = 3 if roomy or room.width * 2 < _NARROWEST else 2
        width, height = room.width * cell_width + FRAME, room.height + FRAME
        # A board that must scroll one way needs a line for that scrollbar.
        width, height = width + (height > space.height), height + (width > space.width)
        width, height = max(min(width, space.width), _SMALLEST), max(min(height, space.height), _SMALLEST)
        for board in self._boards.values():
            board.fit(cell_width, width, height)
        self.styles.grid_size_columns = max(1, min(count, (space.width - 1) // width))
        self.styles.grid_columns, self.styles.grid_rows = str(width), str(height)

    def _fill(self, widget: BoardView, view: View, seat: Seat, now: int) -> None:
        room, cells = view.room, seat.cells
        if isinstance(widget, OwnBoard):
            if (opening := (room.id, room.round, room.start)) != self._opening:
                self._opening = opening
                if room.start is not None and (mode_of(room).race or room.starts_at is None):
                    widget.select(room.start)
            widget.redraw()
            cells = self._hand.cells()
        else:
            widget.show(cells)
        counter = f"⚑ {mines_left(room, cells, seat.status == 'lost')}  " if cells else ""
        owner = owner_of(view, seat)
        status = (seat if seat is view.me else owner).status
        captions = (plain(owner.name), counter + words.clock(room, seat, now))
        if captions != self._captions.get(seat.seat):
            self._captions[seat.seat] = captions
            widget.border_title, widget.border_subtitle = Text(captions[0]), Text(captions[1])
        widget.set_class(status == "won", "won").set_class(status in ("lost", "frozen"), "lost")
        widget.set_class(not seat.cells or bool(seat.opens_at), "hidden")


def _visible(view: View) -> dict[int, Seat]:
    """With no cells to show, a covered board stands in."""
    seats = {number: seat for number, seat in view.seats.items() if seat.cells}
    stand_in = view.me or next(iter(view.seats.values()), None)
    return seats or ({stand_in.seat: stand_in} if stand_in else {})
