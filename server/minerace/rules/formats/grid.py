"""Finds the rows of a typed layout among titles, sizes, headings and notes.

Skipping a first or last row would change the board in silence. So a line that may be a row with a slip in
it counts as one, and is then refused by its number.
"""

import re
from collections import Counter
from itertools import groupby
from string import ascii_uppercase, digits
from typing import NamedTuple

from minerace.rules.board import MAX_SIDE, MIN_SIDE, BadBoard

MINES = frozenset("*MB9")
COUNTS = frozenset("12345678")
MARKS = MINES | COUNTS | frozenset(".0S")

# A word processor's ellipsis, and an East Asian keyboard's full-width ASCII. NFKC can swell a text 18 times.
_TYPOGRAPHY = {ord("…"): "...", ord("−"): "-", **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}}
_SYNONYMS = str.maketrans("xX×💣·•smb", "****..SMB")
# Separators, quotes, and what editors add unseen: byte order marks, zero-width spaces, an end-of-file mark.
_BETWEEN_CELLS = re.compile(r"""[\s,;|"'\[\]\u2018-\u201e\ufeff\ufe0f\u200b-\u200f\u2060\x1a]+""")
_BETWEEN_FIELDS = re.compile(r"[,;]\t?|\t")
_PRINTED_NUMBER = re.compile(r"(-1|[0-9])(\.0*)?([eE]\+?0+)?")
_SIZE = re.compile(r"([1-9][0-9]{0,2}) ?[ xX×] ?([1-9][0-9]{0,2})(?: [0-9]{1,5})?")
_WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")
_RULE = re.compile(r"[-=_~#+:`\u2013\u2014\u2500-\u257f]+")
_COUNTING = "".join(map(str, range(MAX_SIDE + 1)))
_HEADINGS = (_COUNTING, _COUNTING[1:], digits * 11, (digits * 11)[1:], ascii_uppercase)


class Line(NamedTuple):
    number: int
    text: str
    cells: str
    """Without separators, and with one spelling for each mark."""

    @property
    def empty_fields(self) -> tuple[int, ...]:
        """Where a spreadsheet's row has nothing, before its last cell."""
        fields = [bool(_words(field)) for field in _BETWEEN_FIELDS.split(self.text.strip())]
        while not fields[-1]:
            fields.pop()
        return tuple(index for index, filled in enumerate(fields) if not filled)


def find_rows(text: str) -> list[Line]:
    """The lines from the first row to the last, whatever they hold."""
    typed = enumerate(text.translate(_TYPOGRAPHY).splitlines(), 1)
    lines = [Line(number, line, cells) for number, line in typed if (cells := _cells(line))]
    clean = [line for line in lines if MARKS.issuperset(line.cells) and not _is_heading(line)]
    width = usual_width([line for line in clean if len(line.cells) >= MIN_SIDE] or clean or lines)
    marks = _marks_in_use([line for line in clean if len(line.cells) == width])
    found = [index for index, line in enumerate(lines) if _may_be_a_row(line, width, marks)]
    if not found:
        return []
    first, end = found[0], found[-1] + 1
    while first + 1 < end and _is_size(lines[first], width, end - first - 1):
        first = next(index for index in found if index > first)
    if first:
        _check_size(lines[first - 1], width, end - first)
    return lines[first:end]


def usual_width(lines: list[Line]) -> int:
    return Counter(len(line.cells) for line in lines).most_common(1)[0][0] if lines else 0


def _marks_in_use(rows: list[Line]) -> set[str]:
    """What a cell of this grid may be. A year in a title is no row above a grid of dots."""
    seen = set("".join(row.cells for row in rows))
    numbered = seen & MINES and seen & COUNTS
    return seen.union("*.S", "1" if "0" in seen else "", COUNTS | {"0"} if numbered else "")


def _words(text: str) -> list[str]:
    return [word for word in _BETWEEN_CELLS.split(text) if word]


def _cells(text: str) -> str:
    words = _words(text)
    # Programs print a board as numbers, with -1 for a mine and often with decimals.
    if len(words) >= MIN_SIDE and all(len(word) == 1 or _PRINTED_NUMBER.fullmatch(word) for word in words):
        words = ["*" if word.startswith("-1") else word[0] for word in words]
    return "".join(words).translate(_SYNONYMS)


def _is_heading(line: Line) -> bool:
    """Column numbers or letters. No outer row without a mine can count up to its fourth cell."""
    labels = "".join(_words(line.text)).upper()
    return len(labels) >= MIN_SIDE and any(heading.startswith(labels) for heading in _HEADINGS)


def _may_be_a_row(line: Line, width: int, marks: set[str]) -> bool:
    cells = line.cells
    if _is_heading(line) or _RULE.fullmatch(cells):
        return False
    if marks.issuperset(cells) or "0" * len(cells) == cells:
        return True
    if len(cells) == width and not _WORD.search(cells):
        return True
    words = [word.translate(_SYNONYMS) for word in _words(line.text)]
    if len(_BETWEEN_FIELDS.findall(line.text)) >= width - 1 <= len(words):
        repeated = len(set(words)) == 1
        truth_values = {word.upper() for word in words} <= {"TRUE", "FALSE"}
        if repeated or truth_values or marks.intersection(words):
            return True
    safe = marks - MINES - {"S"}
    slipped = any(
        abs(len(parts) - width) <= 1
        and 2 * sum(part in marks for part in parts) >= len(parts)
        and safe.intersection(parts)
        for parts in (cells, words)
    )
    spelled_out = sum(mark in marks for mark in cells) >= max(width - 1, len(cells) / 2)
    runs = (list(run) for marked, run in groupby(cells, marks.__contains__) if marked)
    annotated = any(len(run) >= width and (len(run) == width or safe.intersection(run)) for run in runs)
    return slipped or annotated or (spelled_out and not safe.isdisjoint(cells))


def _is_size(line: Line, width: int, height: int) -> bool:
    """Whether a line of digits above the grid gives its size or its number of mines, and is not a row."""
    if len(line.cells) == width and set(line.cells) <= set("0123*"):
        return False
    # The browser sends a large layout without its spaces.
    joined = re.fullmatch(f"({width}{height}|{height}{width})([1-9][0-9]{{0,3}})?", line.cells)
    alone = re.fullmatch("[1-9][0-9]{0,2}", line.cells) and len(line.cells) < width - 1
    return bool(_stated_size(line) or (len(line.cells) != width and joined) or alone)


def _stated_size(line: Line) -> list[int]:
    size = _SIZE.fullmatch(" ".join(_words(line.text)))
    sides = [int(side) for side in size.groups()] if size else []
    return sides if all(MIN_SIDE <= side <= MAX_SIDE for side in sides) else []


def _check_size(line: Line, width: int, height: int) -> None:
    """Two numbers of which neither is a side are a title, such as a date."""
    sides = _stated_size(line)
    if {width, height}.intersection(sides) and sorted(sides) != sorted([width, height]):
        raise BadBoard(
            f"line {line.number} of the layout gives its size as {sides[0]}×{sides[1]}, "
            f"but it has {height} rows of {width} cells"
        )
