"""Moves on a shared board, where a teammate's may land first and must not change what ours means."""

import asyncio

from minerace_client._view import COVERED, FLAG, HIT_MINE, Message, View

Answer = asyncio.Future[Message]


class SeenBoard:
    """The board as the program believes it to be: the view, with its own unanswered moves."""

    def __init__(self) -> None:
        self._flags: dict[int, tuple[bool, Answer]] = {}
        self._last_opening: Answer | None = None

    def flagged(self, cell: int, on: bool, answer: Answer) -> Answer:
        self._flags[cell] = on, answer
        answer.add_done_callback(lambda _: self._forget(cell, answer))
        return answer

    def opened(self, answer: Answer) -> Answer:
        self._last_opening = answer
        return answer

    def is_flag(self, view: View, cell: int) -> bool:
        cells = _shared_cells(view, cell)
        return cells is not None and self._value(cells, cell) == FLAG

    def flags_around(self, view: View, cell: int) -> list[int] | None:
        """None unless the board is shared."""
        if (cells := _shared_cells(view, cell)) is None:
            return None
        return [near for near in view.room.neighbours(cell) if self._value(cells, near) in (FLAG, HIT_MINE)]

    def chord_is_idle(self, view: View, cell: int, flags: list[int] | None) -> bool:
        cells = _shared_cells(view, cell)
        if cells is None or flags is None:
            return False
        if cells[cell] < COVERED:
            return cells[cell] != len(flags)
        return self._last_opening is None or self._last_opening.done()

    def _value(self, cells: bytearray, cell: int) -> int:
        on, answer = self._flags.get(cell, (False, None))
        if answer is None or answer.done() or cells[cell] not in (COVERED, FLAG):
            return cells[cell]
        return FLAG if on else COVERED

    def _forget(self, cell: int, answer: Answer) -> None:
        if cell in self._flags and self._flags[cell][1] is answer:
            del self._flags[cell]


def _shared_cells(view: View, cell: int) -> bytearray | None:
    """None also for a cell off the board, which is the server's to refuse."""
    me = view.me
    return me.cells if me and me.round_team is not None and cell in range(len(me.cells or b"")) else None
