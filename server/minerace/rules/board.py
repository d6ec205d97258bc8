"""The size of a board, its presets, and which cells touch."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

Cell = int
"""`y * width + x`."""

MIN_SIDE = 4
MAX_SIDE = 100
SAFE_START_CELLS = 9


class BadBoard(ValueError):
    """A board or layout that cannot be played. The message is for the person who gave it."""


@dataclass(frozen=True)
class Board:
    """A size and a number of mines."""

    width: int
    height: int
    mines: int

    def __str__(self) -> str:
        return f"{self.width}×{self.height}, {self.mines} mine{'s' * (self.mines != 1)}"

    @cached_property
    def cells(self) -> int:
        return self.width * self.height

    @cached_property
    def safe_cells(self) -> int:
        return self.width * self.height - self.mines

    @property
    def has_safe_start(self) -> bool:
        """Whether the mines fit around any first cell. Only a given layout can be too dense for that."""
        return self.safe_cells >= SAFE_START_CELLS

    @property
    def preset(self) -> str | None:
        return _PRESET_NAMES.get(self)

    @property
    def offsets(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, what to add to it to reach each neighbour. For loops too hot for `neighbours`."""
        return _offsets(self.width, self.height)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [cell + offset for offset in self.offsets[cell]]


PRESETS = {
    "beginner": Board(8, 8, 10),
    "small": Board(9, 9, 10),
    "standard": Board(10, 10, 18),
    "medium": Board(12, 12, 24),
    "expert": Board(12, 12, 28),
    "large": Board(16, 16, 40),
    "classic": Board(30, 16, 99),
}
ALSO_CALLED = {"large": "Intermediate", "classic": "Expert"}
"""What other games call these presets."""
_BY_NAME = PRESETS | {"intermediate": PRESETS["large"]}
_PRESET_NAMES = {board: name for name, board in PRESETS.items()}
_SIZE = re.compile(r"(\d{1,9})\s*[x×*]\s*(\d{1,9})\s*[\s/,;:x×]\s*(\d{1,9})(?:\s*mines?)?", re.ASCII)


def check_sides(width: int, height: int) -> None:
    for name, side in (("width", width), ("height", height)):
        if not MIN_SIDE <= side <= MAX_SIDE:
            raise BadBoard(f"{name} must be from {MIN_SIDE} to {MAX_SIDE}, not {side}")


def custom_board(width: int, height: int, mines: int) -> Board:
    check_sides(width, height)
    most = width * height - SAFE_START_CELLS
    if not 1 <= mines <= most:
        raise BadBoard(f"mines must be from 1 to {most} on a {width}×{height} board, not {mines}")
    return Board(width, height, mines)


def presets_text() -> str:
    """Every preset with its size, since other games use the same names for other sizes."""
    notes = {name: f" [{other} in other games]" for name, other in ALSO_CALLED.items()}
    return ", ".join(f"{name} ({board}){notes.get(name, '')}" for name, board in PRESETS.items())


def parse_board(text: str) -> Board:
    """Read a preset's name or a size such as `30x16/99`, as people type them."""
    clean = unicodedata.normalize("NFKC", text).strip().lower()
    if clean in _BY_NAME:
        return _BY_NAME[clean]
    if size := _SIZE.fullmatch(clean):
        return custom_board(*map(int, size.groups()))
    raise BadBoard(
        f"there is no board {text[:40]!r}. Give a size such as 30x16/99, or one of: {presets_text()}"
    )


@lru_cache(maxsize=64)
def _offsets(width: int, height: int) -> tuple[tuple[int, ...], ...]:
    # All inner cells share one tuple, and so do the cells of each edge: 8 bytes a cell.
    def steps(position: int, size: int) -> range:
        return range(-1 if position > 0 else 0, 2 if position < size - 1 else 1)

    @lru_cache
    def around(across: range, down: range) -> tuple[int, ...]:
        return tuple(dy * width + dx for dy in down for dx in across if dx or dy)

    @lru_cache
    def row(down: range) -> tuple[tuple[int, ...], ...]:
        return tuple(around(steps(x, width), down) for x in range(width))

    return tuple(offsets for y in range(height) for offsets in row(steps(y, height)))
