"""EVF 3, the replay format that Minesweeper players' tools share."""

import struct

from minerace.rules.board import BadBoard
from minerace.rules.game import Game, GameSeat

_VERSION = 3
_COMPLETED = 0x80
_NO_QUESTION_MARKS = 0x80
_CELL_PIXELS = 16
_STANDARD_MODE, _NO_GUESS_MODE = 0, 5
_MAX_MS = 2**24 - 1
_END_OF_EVENTS = b"\xff"
_PRESS_AND_RELEASE = {"reveal": (2, 3), "flag": (4, 5), "unflag": (4, 5), "chord": (6, 7)}


def format_evf(game: Game, seat: GameSeat) -> bytes:
    if seat.time_ms > _MAX_MS:
        raise BadBoard("EVF cannot hold a game of more than 4 hours and 39 minutes")
    header = struct.pack(
        ">BBBBBHBHH",
        _VERSION,
        _COMPLETED if seat.status == "won" else 0,
        _NO_QUESTION_MARKS,
        game.height,
        game.width,
        game.mines,
        _CELL_PIXELS,
        _NO_GUESS_MODE if game.no_guess else _STANDARD_MODE,
        game.bbbv,
    )
    strings = ["Minerace", seat.name, "", game.id, "0", "0", "", ""]
    bitmap = bytearray((game.board.cells + 7) // 8)
    for mine in game.layout:
        bitmap[mine // 8] |= 0x80 >> mine % 8
    events = bytearray()
    for ms, kind, cell in game.standing_moves(seat):
        assert cell is not None
        x, y = (place * _CELL_PIXELS + _CELL_PIXELS // 2 for place in (cell % game.width, cell // game.width))
        for event in _PRESS_AND_RELEASE[kind]:
            events += bytes([event]) + ms.to_bytes(3, "big") + struct.pack(">HH", x, y)
    texts = b"".join(text.encode() + b"\0" for text in strings)
    return header + seat.time_ms.to_bytes(3, "big") + texts + bitmap + events + _END_OF_EVENTS
