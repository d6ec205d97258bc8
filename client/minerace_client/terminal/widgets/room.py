"""The parts of the screen, and filling them from the client."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from minerace_client import Client, View
from minerace_client.terminal import standings, words
from minerace_client.terminal.hand import Hand
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.palette import ACCENT, GOOD, QUIET
from minerace_client.terminal.text import plain
from minerace_client.terminal.together import lanes, markers
from minerace_client.terminal.widgets.boards import FRAME, Boards

_TROUBLES = {"reconnecting": "reconnecting…", "waiting": "the server is waiting…", "closed": "disconnected"}
_OTHER_LINES, _CHAT_LINES = 3, 5
_FEWEST, _BESIDE_SCROLLING = 2, 5
"""Lines of standings. Teams get more under a board that must scroll anyway."""


class Line(Static):
    """Text that is laid out again only when it has changed."""

    _said: object = None

    def say(self, text: Text) -> None:
        if (content := (text.plain, text.style, text.spans)) != self._said:
            self._said = content
            self.update(text)


def link_text(client: Client, ping_ms: float | None) -> Text:
    if trouble := _TROUBLES.get(client.state):
        return Text(trouble, f"bold {ACCENT}")
    return Text("" if ping_ms is None else f"{ping_ms:.0f} ms", QUIET)


class RoomPanel(Vertical):
    def __init__(self, client: Client, hand: Hand) -> None:
        super().__init__()
        self._client = client
        self._hand = hand
        self._lines = {
            name: Line(id=name) for name in ("title", "link", "headline", "note", "standings", "chat")
        }
        self._side = Vertical(id="side")
        self.boards = Boards(hand)
        self.points = markers.Points()
        self.ping_ms: float | None = None

    def compose(self) -> ComposeResult:
        lines = self._lines
        yield Horizontal(lines["title"], lines["link"], id="top")
        with Container(id="middle"):
            yield self.boards
            with self._side:
                yield lines["standings"]
                yield VerticalScroll(lines["chat"], id="talk", can_focus=False)
        yield lines["headline"]
        yield lines["note"]

    def on_mount(self) -> None:
        self.query_one("#talk").anchor()

    def show(self, outside: str, note: str) -> None:
        """`outside` is what to say when in no room, and `note` goes under the headline."""
        client, lines = self._client, self._lines
        view = client.view if client.in_room else None
        self._side.display = bool(view and mode_of(view.room).race)
        points = self.points.shown(view, client.now()) if view else {}
        self.boards.show(view, client.now(), points)
        lines["link"].say(link_text(client, self.ping_ms))
        lines["title"].say(words.title(view) if view else Text("Minerace", "bold"))
        lines["headline"].say(self._headline(view) if view else Text(outside))
        lines["note"].display = not self._hand.hint  # A hint can need every line that there is.
        pointing = view and markers.note(view, points, self.boards.direction)
        lines["note"].say(pointing or Text(plain(note)))
        if view:
            lines["standings"].say(self._standings(view))
            lines["chat"].say(words.chat(view))

    def _standings(self, view: View) -> Text:
        if mode_of(view.room).shared:
            rows = self._place_standings(view, lanes.lines_wanted(view), _BESIDE_SCROLLING)
            return lanes.lanes(view, rows, self.boards.direction)
        return standings.standings(view, self._place_standings(view, len(view.seats) + 1, _FEWEST))

    def _place_standings(self, view: View, wanted: int, if_scrolling: int) -> int:
        """Beside the board, or in a narrow window under it. Returns how many lines they get."""
        room, (width, height) = view.room, self.size
        narrow = room.width * 2 + FRAME + standings.STANDINGS_WIDTH > width
        spare = height - _OTHER_LINES - (room.height + FRAME if narrow else _CHAT_LINES)
        rows = max(_FEWEST, min(spare if spare >= 0 else if_scrolling, wanted))
        self.set_class(narrow, "narrow")
        self._side.styles.height = rows if narrow else "1fr"
        return rows

    def _headline(self, view: View) -> Text:
        if hint := self._hand.hint:
            return Text(plain(hint.reason), GOOD)
        return words.headline(view, self._client.now())
