"""A board on the screen: one to look at, and one to play on."""

import time
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size, Spacing
from textual.scroll_view import ScrollView
from textual.strip import Strip

from minerace_client import COVERED, Room
from minerace_client.terminal.hand import SUNK, Hand
from minerace_client.terminal.palette import Marker, cell_segments

_LEFT, _RIGHT = 1, 3
_ARROWS = (("↖", "↑", "↗"), ("←", "", "→"), ("↙", "↓", "↘"))


class BoardView(ScrollView, can_focus=False, inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self, room: Room) -> None:
        super().__init__()
        self.room = replace(room)  # The room's own size changes when the host picks another board.
        self.cell_width = 2
        self._cells = bytes([COVERED]) * (room.width * room.height)
        self._highlights: dict[int, str] = {}
        self._markers: dict[int, Marker] = {}

    def fit(self, cell_width: int, width: int, height: int) -> None:
        self.cell_width = cell_width
        self.virtual_size = Size(self.room.width * cell_width, self.room.height)
        self.styles.width, self.styles.height = width, height
        self.refresh()

    def show(self, cells: bytes | bytearray | None, highlights: dict[int, str] | None = None) -> None:
        """Repaint the rows that changed. Hidden cells look covered."""
        old, new = self._cells, bytes(cells or [COVERED] * len(self._cells))
        marked = {cell for cell, _ in self._highlights.items() ^ (highlights or {}).items()}
        self._cells, self._highlights = new, highlights or {}
        width = self.room.width
        for row in range(self.room.height):
            span = slice(row * width, (row + 1) * width)
            if old[span] != new[span] or any(cell // width == row for cell in marked):
                self.refresh_line(row)

    def mark(self, markers: dict[int, Marker]) -> None:
        changed, self._markers = self._markers.items() ^ markers.items(), markers
        for row in {cell // self.room.width for cell, _ in changed}:
            self.refresh_line(row)

    def direction(self, cell: int) -> str:
        """An arrow towards a cell that is scrolled out of sight, or else nothing."""
        row, column = divmod(cell, self.room.width)
        x, y = column * self.cell_width - self.scroll_offset.x, row - self.scroll_offset.y
        width, height = self.scrollable_content_region.size
        return _ARROWS[(y >= 0) + (y >= height)][(x >= 0) + (x + self.cell_width > width)]

    def render_line(self, y: int) -> Strip:
        left, row, width = self.scroll_offset.x, y + self.scroll_offset.y, self.room.width
        segments = [
            segment
            for cell, value in enumerate(self._cells[row * width : (row + 1) * width], row * width)
            for segment in cell_segments(
                value,
                self.cell_width,
                (row + cell % width) % 2 == 1,
                self._highlights.get(cell),
                self._markers.get(cell),
            )
        ]
        return Strip(segments).crop_extend(left, left + self.size.width, self.rich_style)


class OwnBoard(BoardView, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "play('tap')", "Open"),
        Binding("f,F", "play('toggle_flag')", "Flag"),
        Binding("r,R", "play('reveal')", show=False),
        Binding("c,C", "play('chord')", show=False),
        Binding("p,P", "point", show=False),
        Binding("left,h", "step(-1, 0)", show=False),
        Binding("right,l", "step(1, 0)", show=False),
        Binding("up,k", "step(0, -1)", show=False),
        Binding("down,j", "step(0, 1)", show=False),
        Binding("shift+left,H", "step(-5, 0)", show=False),
        Binding("shift+right,L", "step(5, 0)", show=False),
        Binding("shift+up,K", "step(0, -5)", show=False),
        Binding("shift+down,J", "step(0, 5)", show=False),
        Binding("home", "step(-1000, 0)", show=False),
        Binding("end", "step(1000, 0)", show=False),
        Binding("pageup", "step(0, -1000)", show=False),
        Binding("pagedown", "step(0, 1000)", show=False),
    ]

    def __init__(self, room: Room, hand: Hand) -> None:
        super().__init__(room)
        self.hand = hand
        self.cursor = room.height // 2 * room.width + room.width // 2
        self._pointer: int | None = None
        self._held: str | None = None
        """What letting go of the mouse button will do."""
        self._held_at = 0.0

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self.select(self.cursor))

    def redraw(self) -> None:
        cells, hint = self.hand.look(), self.hand.hint
        if cells and len(cells) != len(self._cells):
            return  # A board of another size is about to replace this one.
        highlights = dict.fromkeys(hint.because, "reason") if hint else {}
        if self.hand.can_move or self.hand.can_point:
            for cell in self._pressed(cells):
                cells[cell] = SUNK if cells[cell] == COVERED else cells[cell]
            highlights |= {} if self._held else {self.cursor: "cursor"}
        self.show(cells, highlights | ({hint.cell: "hint"} if hint else {}))

    def select(self, cell: int) -> None:
        self.cursor = cell
        row, column = divmod(cell, self.room.width)
        place = Region(column * self.cell_width, row, self.cell_width, 1)
        self.scroll_to_region(place.grow(Spacing(2, 6, 2, 6)), animate=False, immediate=True)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whoever is frozen on a shared board can still point."""
        return (self.hand.can_move and action != "point") or (self.hand.can_point and action != "play")

    def action_step(self, across: int, down: int) -> None:
        row, column = divmod(self.cursor, self.room.width)
        row = min(max(row + down, 0), self.room.height - 1)
        self.select(row * self.room.width + min(max(column + across, 0), self.room.width - 1))

    def action_play(self, move: str) -> None:
        getattr(self.hand, move)(self.cursor)

    def action_point(self) -> None:
        self.hand.point(self.cursor)

    def feel(self, event: events.MouseEvent) -> None:
        """Take any mouse event of the screen, since a drag that began here may end anywhere."""
        self._pointer = cell = self._cell_at(event)
        if isinstance(event, events.MouseDown) and cell is not None:
            self.cursor = cell
            if event.button == _RIGHT and not self._held:
                self.hand.toggle_flag(cell)
            elif event.button == _LEFT and event.meta and self.hand.can_point:
                self.hand.point(cell)
            elif self.hand.can_move:  # A press from before the board opened must not land on it.
                alone = event.button == _LEFT and not (self._held or event.shift or event.ctrl or event.meta)
                self._held, self._held_at = "tap" if alone else "chord", time.monotonic()
        elif isinstance(event, events.MouseUp):
            move, self._held = self._held, None
            if move and cell is not None:
                self.cursor = cell
                self.hand.tap(cell, self._held_at) if move == "tap" else self.hand.chord(cell)
        elif isinstance(event, events.MouseMove) and not event.button:
            self._held = None  # It was let go outside the window.
        self.redraw()

    def _pressed(self, cells: bytearray) -> list[int]:
        if not self._held or self._pointer is None:
            return []
        chording = self._held == "chord" or cells[self._pointer] < COVERED
        return [self._pointer, *(self.room.neighbours(self._pointer) if chording else ())]

    def _cell_at(self, event: events.MouseEvent) -> int | None:
        visible = self.scrollable_content_region
        point = event.screen_offset
        if not visible.contains_point(point) or self.screen.get_widget_at(*point)[0] is not self:
            return None
        x, row = point - visible.offset + self.scroll_offset
        column = x // self.cell_width
        return row * self.room.width + column if column < self.room.width and row < self.room.height else None
