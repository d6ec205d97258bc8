"""EVF 3, the replay format that Minesweeper players' tools share: a header, the mines, and mouse events."""

import struct

from minerace.rules.board import BadBoard, Cell
from minerace.rules.formats.mouse import mouse_clicks
from minerace.rules.game import Game, GameSeat, play_back
from minerace.rules.minefield import Move

_VERSION = 3
# The bits for "official" and "fair" stay clear, because the mouse events are made up from the moves.
_COMPLETED = 0x80
_NO_QUESTION_MARKS = 0x80
_CELL_PIXELS = 16
_STANDARD_MODE, _NO_GUESS_MODE = 0, 5
_MAX_MS = 2**24 - 1
_PRESS_AND_RELEASE = {"reveal": (2, 3), "flag": (4, 5), "unflag": (4, 5), "chord": (6, 7)}
_END_OF_EVENTS = b"\xff"


def format_evf(game: Game, seat: GameSeat) -> bytes:
    seat = game.whole_run(seat.seat) or seat
    if max(seat.time_ms, *(move.ms for move in seat.moves), 0) > _MAX_MS:
        raise BadBoard("EVF cannot hold a game of more than 4 hours and 39 minutes")
    events = b"".join(_events(game, click) for click in mouse_clicks(game, seat))
    return _header(game, seat) + _texts(game, seat) + _mine_bitmap(game) + events + _END_OF_EVENTS


def _header(game: Game, seat: GameSeat) -> bytes:
    summary = _COMPLETED if seat.status == "won" else 0
    mode = _NO_GUESS_MODE if game.no_guess else _STANDARD_MODE
    fields = (game.height, game.width, game.mines, _CELL_PIXELS, mode, game.bbbv)
    return (
        bytes([_VERSION, summary, _NO_QUESTION_MARKS]) + struct.pack(">BBHBHH", *fields) + _u24(seat.time_ms)
    )


def _texts(game: Game, seat: GameSeat) -> bytes:
    """Software, player, event, unique id, start and end in microseconds, country, device."""
    began_ms = max(game.finished_at - max(other.time_ms for other in game.seats), 0)
    span = (str(ms * 1000) for ms in (began_ms, began_ms + seat.time_ms))
    texts = ("Minerace", seat.name, _caveats(game, seat), f"{game.id}/{seat.seat}", *span, "", "")
    return b"".join(text.replace("\0", "").encode() + b"\0" for text in texts)


def _caveats(game: Game, seat: GameSeat) -> str:
    """What the events cannot show, so that the file does not pass for a cleaner game than it was."""
    field = game.new_minefield()
    kinds = [move.kind for move, changes in play_back(field, seat.moves) if changes or move.kind != "undo"]
    run = game.run_of(seat.seat)
    counts = {
        "players who shared the board": len(run.seats) if run else 0,
        "moves that set up a position": game.set_up_moves,
        "ms of delay before the board opened": seat.delay_ms,
        "undos": kinds.count("undo"),
        "hints": kinds.count("hint"),
        "pauses": kinds.count("pause"),
        "mines hit (shown as flags)": field.hits if game.on_mine == "freeze" else 0,
    }
    notes = [f"{what}: {count}" for what, count in counts.items() if count]
    marks = {"known board": game.known, "instant (the client knew the mines)": game.instant}
    return "; ".join([game.mode, *(mark for mark, holds in marks.items() if holds), *notes])


def _mine_bitmap(game: Game) -> bytes:
    bitmap = bytearray((game.board.cells + 7) // 8)
    for mine in game.layout:
        bitmap[mine // 8] |= 0x80 >> mine % 8
    return bytes(bitmap)


def _events(game: Game, click: Move) -> bytes:
    place = struct.pack(">HH", *_pixel(game, click.cell))
    return b"".join(bytes([event]) + _u24(click.ms) + place for event in _PRESS_AND_RELEASE[click.kind])


def _pixel(game: Game, cell: Cell | None) -> tuple[int, int]:
    if cell is None:  # EVF's one place for anywhere off the board.
        return game.width * _CELL_PIXELS, game.height * _CELL_PIXELS
    y, x = divmod(cell, game.width)
    return x * _CELL_PIXELS + _CELL_PIXELS // 2, y * _CELL_PIXELS + _CELL_PIXELS // 2


def _u24(value: int) -> bytes:
    return value.to_bytes(3, "big")
