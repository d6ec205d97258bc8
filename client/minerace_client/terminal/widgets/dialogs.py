"""Questions put to the player. Escape leaves each unanswered."""

from collections.abc import Container
from typing import ClassVar, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, OptionList, Static
from textual.widgets.option_list import Option

from minerace_client.terminal.text import plain

_Answer = TypeVar("_Answer")

_HELP = """\
[b $accent]Keyboard[/]
Arrows, h j k l     move; with Shift, five cells
Home End PgUp PgDn  go to an edge
Space, Enter        open a cell, or chord a number
R, F, C             reveal, flag, chord
[b $accent]Mouse[/]
Left                open a cell, or chord a number
Right               flag
Middle, both        chord
[b $accent]Solo[/]
N, F2 new board     G retry       D difficulty
P pause   U undo    I hint        O copy the link
[b $accent]Race[/]
Y ready   T talk    O copy the invite or replay
S settings, links   V a series’ rounds
M racers: sit out; head starts, hand over, remove
[b $accent]Host[/]
N start   E end     G retry   D board   B bot  X hold
[b $accent]Co-op and teams[/]
P, Alt+click point at a cell   G go to a point
T tell your team   A tell everyone   M change team
[b $accent]Tournament[/]
Y enter   B bracket or board   M players
Enter watch a match   W withdraw, or give up a game
Organiser: N start   E cancel   M withdraw someone

A chord opens the neighbours of a number that
has its flags. Q quits; your seat is kept."""


class _Dialog(ModalScreen[_Answer | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)", "Cancel")]


class Choice(_Dialog[int]):
    """Answers with the index of the option."""

    def __init__(
        self, question: str, options: list[str], selected: int = 0, disabled: Container[int] = ()
    ) -> None:
        super().__init__()
        self._question = Label(Text(plain(question)))
        rows = [Option(Text(plain(text)), disabled=index in disabled) for index, text in enumerate(options)]
        self._options = OptionList(*rows, compact=True)
        usable = [index for index, row in enumerate(rows) if not row.disabled]
        self._options.highlighted = min(usable, key=lambda index: abs(index - selected), default=None)

    def compose(self) -> ComposeResult:
        yield Vertical(self._question, self._options, classes="dialog")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class Prompt(_Dialog[str]):
    def __init__(self, question: str, longest: int, value: str = "") -> None:
        super().__init__()
        self._parts = (Label(Text(plain(question))), Input(plain(value), max_length=longest, compact=True))

    def compose(self) -> ComposeResult:
        yield Vertical(*self._parts, classes="dialog")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class Sheet(_Dialog[None]):
    """Something wide to read."""

    BINDINGS: ClassVar[list[BindingType]] = [("v,q,space,enter", "dismiss(None)", "Close")]

    def __init__(self, heading: str, body: RenderableType, note: str) -> None:
        super().__init__()
        self._parts = (Label(Text(plain(heading), "bold")), Static(body), Label(Text(plain(note))))

    def compose(self) -> ComposeResult:
        yield VerticalScroll(*self._parts, classes="dialog sheet")


class Help(_Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("question_mark,q,space,enter", "dismiss(None)", "Close")]

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Label(_HELP), classes="dialog")
