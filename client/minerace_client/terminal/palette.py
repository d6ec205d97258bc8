"""Colours and marks. Every state has a mark of its own, so the game can be played without colour."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.theme import Theme

from minerace_client import COVERED, FLAG, HIT_MINE, SHOWN_MINE, WRONG_FLAG
from minerace_client.terminal.hand import SUNK

ACCENT, GOOD, BAD, QUIET, TRACK = "#ffc857", "#6fdc9a", "#ff7b72", "#8b96a8", "#344056"
INK, _OPEN = "#10141c", "#181e29"
_COVERS = ("#46566f", "#3f4e66")
_NUMBERS = ("", "#79b8ff", "#6fdc9a", "#ff7b72", "#d2a8ff", "#ffb454", "#5fe0e0", "#f0f3f6", "#a8b1c0")
_HIGHLIGHTS = {"cursor": ACCENT, "hint": GOOD}
_REASON_OPEN, _REASON_COVERED = "#1f5139", "#3d7a5c"
PLAYERS = (
    *("#ff8347", "#6fa8ff", "#45d3a3", "#c096ff", "#f2c744", "#ff86bf", "#4fd2ec", "#aed14f"),
    *("#ff5c66", "#c5cbff", "#d2a679", "#b4f5c0", "#ee6bff", "#aab4c4", "#ffd0dc", "#2fa3a8"),
)
"""By seat, as in the browser."""
POINT = "«"

THEME = Theme(
    name="minerace",
    primary="#79b8ff",
    accent=ACCENT,
    success=GOOD,
    error=BAD,
    foreground="#dfe5ee",
    background=INK,
    surface=_OPEN,
    panel="#222b3b",
    variables={"track": TRACK, "quiet": QUIET},
)


class Marker(NamedTuple):
    """Someone's letter after a cell of a shared board, or `POINT`."""

    sign: str
    colour: str


@lru_cache(maxsize=4096)
def cell_segments(
    value: int, width: int, odd: bool, highlight: str | None, marker: Marker | None
) -> tuple[Segment, ...]:
    """A marker takes the cell's last column, which is blank, so it hides nothing."""
    cell = _cell(value, width, odd, highlight)
    pointed = marker and marker.sign == POINT
    if not marker or (highlight and not pointed):
        return (cell,)
    style = Style(color=INK, bgcolor=marker.colour, bold=True)
    under = (
        style if pointed and not highlight else Style.combine([cell.style or Style(), Style(underline=True)])
    )
    return Segment(cell.text[:-1], under), Segment(marker.sign, style)


def _cell(value: int, width: int, odd: bool, highlight: str | None) -> Segment:
    """A cell 2 or 3 columns wide. `highlight` is `cursor`, `hint` or `reason`."""
    mark, ink, paper = _look(value, _COVERS[odd])
    if highlight == "reason":
        paper = _REASON_OPEN if value < COVERED else _REASON_COVERED
    elif highlight:
        text = f"[{mark}]" if width == 3 else f"{mark}◂"
        return Segment(text, Style(color=INK, bgcolor=_HIGHLIGHTS[highlight], bold=True))
    return Segment(f" {mark} "[-width:], Style(color=ink, bgcolor=paper, bold=value != COVERED))


def _look(value: int, cover: str) -> tuple[str, str, str]:
    if 0 < value < COVERED:
        return str(value), _NUMBERS[value], _OPEN
    looks = {
        0: (" ", QUIET, _OPEN),
        SUNK: ("·", TRACK, _OPEN),
        COVERED: ("·", "#71819b", cover),
        FLAG: ("⚑", ACCENT, cover),
        SHOWN_MINE: ("*", "#f0f3f6", "#5b3a44"),
        HIT_MINE: ("✹", "#ffffff", "#d1242f"),
        WRONG_FLAG: ("✗", BAD, cover),
    }
    return looks.get(value, ("?", QUIET, cover))
