"""Presses and releases of the mouse's buttons, as the clicks that a classic Minesweeper makes of them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from minerace.rules.board import Cell


class MouseEvent(NamedTuple):
    ms: int
    action: str
    """In ms_toollib's words. `l`, `r` or `m` names the button, then `c` is a press and `r` a release; a button
    alone is whichever comes next. `cc` is the second button of a chord, `sc` a left press with Shift, and `pf`
    a flag that was there before the recording."""
    cell: Cell | None
    """None beside the board."""


Button = Literal["left", "right", "both"]


class Click(NamedTuple):
    ms: int
    button: Button
    cell: Cell


def clicks(events: Iterable[MouseEvent]) -> Iterator[Click]:
    buttons = _Buttons()
    for ms, action, cell in events:
        if (button := buttons.after(action)) and cell is not None:
            yield Click(ms, button, cell)


class _Buttons:
    """The right button acts as it goes down, the left as it comes up, and both as the first comes up."""

    def __init__(self) -> None:
        self._down: set[str] = set()
        self._left_is_spent = False
        self._shifted = False

    def after(self, action: str) -> Button | None:
        if action in ("l", "r", "m"):
            action += "r" if action in self._down else "c"
        both = self._down >= {"l", "r"}
        match action:
            case "lc" | "sc":
                self._down.add("l")
                self._left_is_spent, self._shifted = False, action == "sc"
            case "rc":
                self._down.add("r")
                return None if "l" in self._down else "right"
            case "mc":
                self._down.add("m")
            case "cc":
                self._down |= {"l", "r"}
            case "lr":  # RMV leaves out the first press.
                self._down.discard("l")
                chord, spent = both or self._shifted, self._left_is_spent
                self._left_is_spent = self._shifted = False
                return "both" if chord else None if spent else "left"
            case "rr":
                self._down.discard("r")
                self._left_is_spent |= both
                return "both" if both else None
            case "mr":
                self._down.discard("m")
                return "both"
            case "pf":
                return "right"
        return None
