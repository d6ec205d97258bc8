"""Reading a room's settings from a request."""

from collections.abc import Iterable

from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import BoardSize, ChoosesBoard, SetsRoom
from minerace.rooms.state import Settings
from minerace.rules.board import BadBoard, Board, custom_board, parse_board
from minerace.rules.formats.text import format_layout, parse_layout
from minerace.rules.layout import Layout
from minerace.rules.modes import RACE_SETTINGS, SETTINGS, Facts

_PLAIN = [name for name in SETTINGS if name not in ("board", "layout", "seed")]


def first_given(request: SetsRoom, names: Iterable[str]) -> str | None:
    return next((name for name in names if getattr(request, name) is not None), None)


def first_not_taken(request: SetsRoom, facts: Facts) -> str | None:
    return first_given(request, (name for name in SETTINGS if name not in facts.settings))


def who_takes(name: str) -> str:
    return "races" if name in RACE_SETTINGS else "solo games"


def read_board(board: str | BoardSize) -> Board | Refusal:
    try:
        if isinstance(board, str):
            return parse_board(board)
        return custom_board(board.width, board.height, board.mines)
    except BadBoard as error:
        return Refusal("bad_request", f"`board`: {error}.")


def read_layout(request: ChoosesBoard) -> Layout | Refusal | None:
    try:
        return None if request.layout is None else parse_layout(request.layout)
    except BadBoard as error:
        return Refusal("bad_request", f"`layout`: {error}.")


def with_clean_layout(request: ChoosesBoard) -> ChoosesBoard | Refusal:
    """The same request, with its layout in the form that is quickest to read."""
    layout = read_layout(request)
    if isinstance(layout, Refusal):
        return layout
    return replace(request, layout=layout and format_layout(layout))


def read(request: SetsRoom, current: Settings) -> tuple[Settings, Layout | None] | Refusal:
    """The settings with whatever the request gives, and its layout."""
    layout = read_layout(request)
    if isinstance(layout, Refusal):
        return layout
    board = layout.board if layout else current.board if request.board is None else read_board(request.board)
    if isinstance(board, Refusal):
        return board
    given = {name: value for name in _PLAIN if (value := getattr(request, name)) is not None}
    if request.series and request.series.kind == "none":
        given["series"] = None
    if request.title == "":
        given["title"] = None
    return replace(current, board=board, **given), layout
