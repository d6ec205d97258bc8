"""Reading a room's settings from a request, and changing them between rounds."""

from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import BoardSize, ChoosesBoard, Configure, SetsRoom
from minerace.protocol.wire import OK, Reply
from minerace.rooms import seating
from minerace.rooms.play import standings
from minerace.rooms.room import Room
from minerace.rooms.state import Placement, Settings
from minerace.rules.board import BadBoard, Board, custom_board, parse_board
from minerace.rules.formats.text import parse_layout
from minerace.rules.layout import Layout

RACE_ONLY = ("on_mine", "countdown_ms", "time_limit_ms", "series", "locked")
FIXED_BY_CHALLENGE = ("board", "layout", "seed", "no_guess", "on_mine")
_PLAIN = ("no_guess", "listed", "spectators", *RACE_ONLY)
_BETWEEN_ROUNDS = (*FIXED_BY_CHALLENGE, "spectators", "countdown_ms", "time_limit_ms", "series")


def first_given(request: SetsRoom, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if getattr(request, name) is not None), None)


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
    return replace(current, board=board, **given), layout


def check_fits(room: Room, board: Board) -> Refusal | None:
    seats, most = len(room.present_seats()), seating.capacity(board)
    if seats <= most:
        return None
    return Refusal(
        "bad_request", f"`board`: one of this size has room for {most} racers, and {seats} are here."
    )


def configure(room: Room, request: Configure) -> Reply:
    state = room.state
    if room.racing and (name := first_given(request, _BETWEEN_ROUNDS)):
        return Refusal("wrong_phase", f"`{name}` can only change between rounds.")
    if state.challenge and (name := first_given(request, FIXED_BY_CHALLENGE)):
        return Refusal("not_allowed", f"`{name}` cannot change in a challenge.")
    result = read(request, state.settings)
    if isinstance(result, Refusal):
        return result
    new, layout = result
    if refusal := check_fits(room, new.board):
        return refusal
    old, state.settings = state.settings, new
    if layout or request.seed is not None:
        state.next_seed = request.seed or None
        state.next_placement = Placement.of(layout) if layout else None
    elif new.board != old.board:
        state.next_placement = None
    if new.series != old.series:
        standings.reset_series(room)
    if _rules_of_play(new) != _rules_of_play(old):
        seating.clear_round(room)
    room.changed()
    return OK


def _rules_of_play(settings: Settings) -> tuple[object, ...]:
    """A finished round on show would be misdescribed if one of these changed under it."""
    return settings.board, settings.no_guess, settings.on_mine, settings.spectators
