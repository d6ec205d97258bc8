"""Cells that changed too lately for the player to have seen it.

One key opens or chords, and another flags or unflags. If a teammate's move lands just before, the key would do the
other of the two, which nobody meant.
"""

from minerace_client import COVERED, FLAG

_REACTION_S = 0.35


class Surprises:
    def __init__(self) -> None:
        self._seen = b""
        self._changed_at: dict[int, float] = {}

    def see(self, cells: bytes, now: float) -> None:
        """The board as it is shown. A change of the player's own goes to `expect` first."""
        if len(cells) != len(self._seen):
            self._changed_at = {}
        elif cells != self._seen:
            for cell, (old, new) in enumerate(zip(self._seen, cells, strict=True)):
                if old != new and old in (COVERED, FLAG):
                    self._changed_at[cell] = now
        self._seen = cells

    def expect(self, cells: bytes) -> None:
        self._seen = cells

    def overtook(self, cell: int, pressed_at: float) -> bool:
        return cell in self._changed_at and self._changed_at[cell] > pressed_at - _REACTION_S

    def forget(self, cell: int) -> None:
        """A teammate did just what the player meant to, so the player's next move may build on it."""
        self._changed_at.pop(cell, None)
