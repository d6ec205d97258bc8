"""MBF, the board format that Minesweeper programs share: a header, then an (x, y) pair per mine."""

import struct

from minerace.rules.board import BadBoard, check_sides
from minerace.rules.layout import Layout

_HEADER = struct.Struct(">BBH")


def fits_mbf(data: bytes) -> bool:
    """Whether the data is as long as its header says. MBF has no signature to look for."""
    return len(data) >= _HEADER.size and len(data) == _HEADER.size + 2 * _HEADER.unpack_from(data)[2]


def parse_mbf(data: bytes) -> Layout:
    if len(data) < _HEADER.size:
        raise BadBoard(f"an MBF file starts with {_HEADER.size} bytes of header, but this has {len(data)}")
    width, height, count = _HEADER.unpack_from(data)
    if not fits_mbf(data):
        size = _HEADER.size + 2 * count
        raise BadBoard(f"an MBF file with {count} mines has {size} bytes, but this has {len(data)}")
    check_sides(width, height)
    mines: set[int] = set()
    for x, y in struct.iter_unpack("BB", data[_HEADER.size :]):
        place = f"column {x + 1}, row {y + 1}"
        if x >= width or y >= height:
            raise BadBoard(f"the MBF file has a mine at {place}, outside its {width}×{height} board")
        if y * width + x in mines:
            raise BadBoard(f"the MBF file has two mines at {place}")
        mines.add(y * width + x)
    layout = Layout(width, height, mines)
    layout.check_playable()
    return layout


def format_mbf(layout: Layout) -> bytes:
    """MBF has no place for the start cell, so that is lost."""
    board = layout.board
    places = b"".join(bytes((cell % board.width, cell // board.width)) for cell in layout.mines)
    return _HEADER.pack(board.width, board.height, board.mines) + places
