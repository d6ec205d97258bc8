"""A layout as text: a line per row, `*` for a mine, `.` for a safe cell and `S` for the start."""

from collections import Counter

from minerace.rules.board import BadBoard, check_sides
from minerace.rules.formats.grid import COUNTS, MARKS, MINES, Line, find_rows, usual_width
from minerace.rules.layout import MINE, Layout

MAX_CHARACTERS = 65_536
"""Room for the largest board with every cell quoted and spaced."""

_LEGEND = "Write * or x for a mine, . for a safe cell, and at most one S for the start"


def parse_layout(text: str) -> Layout:
    """Read a layout, however it was typed or saved. Lines above and below the grid are skipped."""
    if len(text) > MAX_CHARACTERS:
        raise BadBoard(f"the layout is too long: {len(text)} characters, and {MAX_CHARACTERS} is the most")
    rows = find_rows(text)
    if not rows:
        raise BadBoard(f"the layout has no row of cells. {_LEGEND}")
    width = usual_width(rows)
    _check_rows(rows, width)
    cells = "".join(row.cells for row in rows)
    if (starts := cells.count("S")) > 1:
        raise BadBoard(f"the layout has {starts} start cells: mark at most one with S")
    mine = _mine_mark(rows)
    mines = [cell for cell, mark in enumerate(cells) if mark == mine]
    layout = Layout(width, len(rows), mines, cells.index("S") if starts else None)
    # A number that does not fit shows that some mark means something else than we took it for.
    for cell, (mark, count) in enumerate(zip(cells, layout.numbers, strict=True)):
        if mark != mine and mark in COUNTS and int(mark) != count:
            fault = f"has {mark} in column {cell % width + 1}, but the mines around that cell make it {count}"
            raise _bad_row(rows, cell // width, fault)
    layout.check_playable()
    return layout


def format_layout(layout: Layout) -> str:
    """The clean form, with a newline after every row."""
    marks = ["*" if number == MINE else "." for number in layout.numbers]
    if layout.start is not None and marks[layout.start] == ".":
        marks[layout.start] = "S"
    width = layout.board.width
    return "".join("".join(marks[first : first + width]) + "\n" for first in range(0, len(marks), width))


def _bad_row(rows: list[Line], index: int, fault: str) -> BadBoard:
    line = "" if rows[index].number == index + 1 else f" (line {rows[index].number})"
    return BadBoard(f"row {index + 1}{line} of the layout {fault}")


def _check_rows(rows: list[Line], width: int) -> None:
    for index, row in enumerate(rows):
        if stranger := next((mark for mark in row.cells if mark not in MARKS), None):
            raise _bad_row(rows, index, f"has {stranger!r}, which is not a cell. {_LEGEND}")
        if len(row.cells) != width:
            raise _bad_row(rows, index, f"is {len(row.cells)} wide, but other rows are {width} wide")
    try:
        check_sides(width, len(rows))
    except BadBoard as error:
        raise BadBoard(f"the layout's {error}") from None
    # Rows with equally many empty fields are equally wide, though their columns have shifted.
    gaps = [row.empty_fields for row in rows]
    spacers = set(gaps[0]).intersection(*gaps)
    for index, row_gaps in enumerate(gaps):
        if column := next((column + 1 for column in row_gaps if column not in spacers), None):
            raise _bad_row(rows, index, f"has nothing in column {column}. {_LEGEND}")


def _mine_mark(rows: list[Line]) -> str:
    """There may be only one: beside `M`, some programs write `B` for a blank."""
    counts = Counter(mark for row in rows for mark in row.cells)
    used = [mark for mark, _ in counts.most_common() if mark in MINES]
    if len(used) > 1:
        index = next(index for index, row in enumerate(rows) if used[1] in row.cells)
        raise _bad_row(rows, index, f"has {used[1]!r}, and there is also {used[0]!r}. {_LEGEND}")
    if used:
        return used[0]
    ones_and_zeros = all(set(row.cells) <= set("01S") for row in rows if COUNTS.intersection(row.cells))
    return "1" if ones_and_zeros else "*"
