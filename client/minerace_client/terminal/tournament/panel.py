"""The screen between games: how it stands for the player, and the bracket to choose a match from."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minerace_client import Client, Match, Tournament
from minerace_client.terminal.bracket.situation import Situation
from minerace_client.terminal.bracket.tree import Tree
from minerace_client.terminal.palette import ACCENT
from minerace_client.terminal.text import board_name, duration, plain
from minerace_client.terminal.tournament.rows import Row, key_of, rows
from minerace_client.terminal.widgets.room import Line, link_text


class Places(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]


class TournamentPanel(Vertical):
    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client
        self._lines = {name: Line(classes=name) for name in ("title", "link", "situation", "note")}
        self.list = Places(compact=True)
        self._rows: list[Row] = []
        self._own_place: str | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(self._lines["title"], self._lines["link"], classes="top")
        yield self._lines["situation"]
        yield self.list
        yield self._lines["note"]

    def match_at(self, index: int) -> Match | None:
        return self._rows[index].match

    def show(self, said: Situation, link: str, ping_ms: float | None) -> None:
        lines, now = self._lines, self._client.now()
        lines["title"].say(_title(self._client.tournament))
        lines["link"].say(link_text(self._client, ping_ms))
        lines["situation"].say(
            Text.assemble((said.headline, "bold"), "  ", clock_text(said, now), "\n", said.detail)
        )
        hint = "Enter watches a match, or copies its replay.\n" * bool(self._client.tournament.rounds)
        lines["note"].say(Text(hint + plain(link)))

    def list_places(self, tree: Tree) -> None:
        """The selection keeps its match, and moves only when the player goes on to another."""
        index = self.list.highlighted
        key = self._rows[index].key if index is not None else None
        before, self._rows = self._rows, list(rows(tree, self._client.player))
        keys = [row.key for row in self._rows]
        if keys == [row.key for row in before]:
            for index, (old, new) in enumerate(zip(before, self._rows, strict=True)):
                if old.text != new.text:
                    self.list.replace_option_prompt_at_index(index, new.text)
        else:
            self.list.set_options([Option(row.text, disabled=row.key is None) for row in self._rows])
        own = next((key_of(place) for place in tree.path(self._client.player)[-1:]), None)
        if own != self._own_place:
            self._own_place = key = own
        undecided = [row.key for row in self._rows if row.match and not row.match.decided]
        wanted = next((it for it in (key, *undecided, keys[-1]) if it and it in keys), None)
        self.list.highlighted = keys.index(wanted) if wanted else None


def clock_text(said: Situation, now: int) -> Text:
    if not said.clock or said.clock[1] <= now:
        return Text("")
    label, until = said.clock
    seconds = -((now - until) // 1000)
    return Text(
        f"{label} {f'{seconds} s' if seconds < 60 else duration(seconds * 1000, 0)}", f"bold {ACCENT}"
    )


def _title(tournament: Tournament) -> Text:
    board = board_name(tournament.preset, tournament.width, tournament.height, tournament.mines)
    best_of = f" · best of {tournament.best_of:d}" * (tournament.best_of > 1)
    return Text.assemble((plain(tournament.title), "bold"), f" · knockout{best_of} · {board}")
