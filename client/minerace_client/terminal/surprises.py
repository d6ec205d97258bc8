"""Cells that changed too lately for the player to have seen it.

One key opens or chords, and another flags or unflags. If a teammate's move lands just before, the key would do the
other of the two, which nobody meant.
"""

from collections.abc import Callable, Iterable

from minerace_client import COVERED, FLAG

_REACTION_S = 0.35


class Surprises:
    def __init__(self, neighbours: Callable[[int], Iterable[int]]) -> None:
        self._neighbours = neighbours
        self._seen = b""
        self._changed_at: dict[int, float] = {}

    def see(self, cells: bytes, now: float) -> None:
        """The board as it is shown. A change of the player's own goes to `expect` first, and covers its flood."""
        if len(cells) != len(self._seen):
            self._changed_at = {}
        elif cells != self._seen:
            changed = [cell for cell, new in enumerate(cells) if new != self._seen[cell]]
            unasked = {cell for cell in changed if self._seen[cell] in (COVERED, FLAG)}
            own = [cell for cell in changed if cell not in unasked]
            while own:
                if cells[cell := own.pop()] == 0:
                    flooded = unasked.intersection(self._neighbours(cell))
                    unasked -= flooded
                    own += flooded
            self._changed_at.update(dict.fromkeys(unasked, now))
        self._seen = cells

    def expect(self, cells: bytes) -> None:
        self._seen = cells

    def overtook(self, cell: int, pressed_at: float) -> bool:
        return cell in self._changed_at and self._changed_at[cell] > pressed_at - _REACTION_S

    def forget(self, cell: int) -> None:
        """A teammate did just what the player meant to, so the player's next move may build on it."""
        self._changed_at.pop(cell, None)
