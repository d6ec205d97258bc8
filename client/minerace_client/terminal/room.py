"""The parts of the screen, and filling them from the client."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from minerace_client import Client, View
from minerace_client.terminal import words
from minerace_client.terminal.boards import Boards
from minerace_client.terminal.hand import Hand
from minerace_client.terminal.palette import ACCENT, GOOD, QUIET
from minerace_client.terminal.text import plain

_TROUBLES = {"reconnecting": "reconnecting…", "waiting": "the server is waiting…", "closed": "disconnected"}


class Line(Static):
    """Text that is laid out again only when it has changed."""

    _said: Text | None = None

    def say(self, text: Text) -> None:
        if self._said is None or (text.plain, text.style, text.spans) != (
            self._said.plain,
            self._said.style,
            self._said.spans,
        ):
            self._said = text
            self.update(text)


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
        self.ping_ms: float | None = None

    def compose(self) -> ComposeResult:
        lines = self._lines
        yield Horizontal(lines["title"], lines["link"], id="top")
        with Container(id="middle"):
            yield self.boards
            with self._side:
                yield VerticalScroll(lines["standings"], id="table", can_focus=False)
                yield VerticalScroll(lines["chat"], id="talk", can_focus=False)
        yield lines["headline"]
        yield lines["note"]

    def on_mount(self) -> None:
        self.query_one("#talk").anchor()

    def show(self, outside: str, note: str) -> None:
        """`outside` is what to say when in no room, and `note` goes under the headline."""
        client, lines = self._client, self._lines
        view = client.view if client.in_room else None
        self._side.display = bool(view and view.room.mode == "race")
        self.boards.show(view, client.now())
        ping = "" if self.ping_ms is None else f"{self.ping_ms:.0f} ms"
        trouble = _TROUBLES.get(client.state)
        lines["link"].say(Text(trouble, f"bold {ACCENT}") if trouble else Text(ping, QUIET))
        lines["title"].say(words.title(view.room) if view else Text("Minerace", "bold"))
        lines["headline"].say(self._headline(view) if view else Text(outside))
        lines["note"].say(Text(plain(note)))
        if view:
            self.set_class(view.room.width * 2 + 2 + words.STANDINGS_WIDTH > self.size.width, "narrow")
            self.set_class(bool(view.chat), "talking")
            lines["standings"].say(words.standings(view))
            lines["chat"].say(words.chat(view))

    def _headline(self, view: View) -> Text:
        if hint := self._hand.hint:
            return Text(plain(hint.reason), GOOD)
        return words.headline(view, self._client.now())
