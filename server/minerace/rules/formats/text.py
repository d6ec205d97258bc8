"""A layout as text: a line per row, `*` for a mine, `.` for a safe cell and `S` for the start."""

import re
from collections import Counter
from typing import NamedTuple

from minerace.rules.board import MIN_SIDE, BadBoard, check_sides
from minerace.rules.layout import MINE, Layout

MAX_CHARACTERS = 65_536
"""Room for the largest board with every cell quoted and spaced."""

_LEGEND = "Write * or x for a mine, . for a safe cell, and at most one S for the start"
_MARKS = frozenset("*.S")
# A word processor's ellipsis, and an East Asian keyboard's full-width ASCII. NFKC can swell a text 18 times.
_TYPOGRAPHY = {ord("…"): "...", **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}}
_SYNONYMS = str.maketrans("xX×0·•s", "***...S")
# Separators, quotes, and what editors add unseen: byte order marks, zero-width spaces, an end-of-file mark.
_BETWEEN_CELLS = re.compile(r"""[\s,;|"'\u2018-\u201e\ufeff\u200b-\u200f\u2060\x1a]+""")
_RUN_OF_MARKS = re.compile(r"[*.S]+")
_BINARY_ROW = re.compile("[01]{4,}")


class _Line(NamedTuple):
    number: int
    cells: str


def parse_layout(text: str) -> Layout:
    """Read a layout, however it was typed or saved. Lines above and below the grid are skipped."""
    if len(text) > MAX_CHARACTERS:
        raise BadBoard(f"the layout is too long: {len(text)} characters, and {MAX_CHARACTERS} is the most")
    rows = _grid(_lines(text))
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for index, row in enumerate(rows, 1):
        place = f"row {index}" if index == row.number else f"row {index} (line {row.number})"
        if stranger := next((mark for mark in row.cells if mark not in _MARKS), None):
            raise BadBoard(f"{place} of the layout has {stranger!r}, which is not a cell. {_LEGEND}")
        if len(row.cells) != width:
            raise BadBoard(f"{place} of the layout is {len(row.cells)} wide, but other rows are {width} wide")
    try:
        check_sides(width, len(rows))
    except BadBoard as error:
        raise BadBoard(f"the layout's {error}") from None
    cells = "".join(row.cells for row in rows)
    if (starts := cells.count("S")) > 1:
        raise BadBoard(f"the layout has {starts} start cells: mark at most one with S")
    mines = [cell for cell, mark in enumerate(cells) if mark == "*"]
    layout = Layout(width, len(rows), mines, cells.index("S") if starts else None)
    layout.check_playable()
    return layout


def format_layout(layout: Layout) -> str:
    """The clean form, with a newline after every row."""
    marks = ["*" if number == MINE else "." for number in layout.numbers]
    if layout.start is not None and marks[layout.start] == ".":
        marks[layout.start] = "S"
    width = layout.board.width
    return "".join("".join(marks[first : first + width]) + "\n" for first in range(0, len(marks), width))


def _lines(text: str) -> list[_Line]:
    """The lines that hold anything, without separators and with one spelling for each kind of cell."""
    bare = [_BETWEEN_CELLS.sub("", line) for line in text.translate(_TYPOGRAPHY).splitlines()]
    if sum("1" in line for line in bare if _BINARY_ROW.fullmatch(line)) > sum("*" in line for line in bare):
        bare = [line.replace("1", "*") if _BINARY_ROW.fullmatch(line) else line for line in bare]
    return [_Line(number, line.translate(_SYNONYMS)) for number, line in enumerate(bare, 1) if line]


def _grid(lines: list[_Line]) -> list[_Line]:
    """The lines from the first row to the last."""
    widths = Counter(len(line.cells) for line in lines if _MARKS.issuperset(line.cells))
    width = widths.most_common(1)[0][0] if widths else MIN_SIDE
    rows = [index for index, line in enumerate(lines) if _looks_like_a_row(line.cells, width)]
    if not rows:
        raise BadBoard(f"the layout has no row of cells. {_LEGEND}")
    return lines[rows[0] : rows[-1] + 1]


def _looks_like_a_row(cells: str, width: int) -> bool:
    # A first or last row with a slip or a note in it must be reported: skipping it would change the board.
    runs = _RUN_OF_MARKS.findall(cells)
    marks = sum(map(len, runs))
    slipped = abs(len(cells) - width) <= 1 and marks * 2 >= len(cells) and "." in cells
    annotated = any(len(run) >= width and "." in run for run in runs)
    return marks == len(cells) or slipped or annotated
