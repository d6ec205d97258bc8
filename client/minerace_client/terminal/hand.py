"""The player's moves, and how they look until the server answers. Input never waits for a reply."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from minerace_client import COVERED, FLAG, HIT_MINE, WRONG_FLAG, Client, Hint, Refused, Room
from minerace_client.terminal.modes import mines_freeze

SUNK = 255
"""Drawn for a covered cell that is pressed, or whose number is on its way."""


@dataclass(eq=False)
class _Guess:
    """How some cells will probably look."""

    board: tuple[str, int]
    cells: list[int]
    value: int


class Hand:
    def __init__(self, client: Client, redraw: Callable[[], None], complain: Callable[[str], None]) -> None:
        self._client = client
        self._redraw = redraw
        self._complain = complain
        self._guesses: list[_Guess] = []
        self._hint: tuple[tuple[str, int], Hint] | None = None

    @property
    def can_move(self) -> bool:
        if not self._client.in_room or self._client.state == "closed":
            return False
        view = self._client.view
        me = view.me
        return bool(me and me.cells and me.status == view.room.phase == "playing" and not me.opens_at)

    @property
    def hint(self) -> Hint | None:
        """The hint on show. It lasts until the next move."""
        return self._hint[1] if self._hint and self.can_move and self._hint[0] == self._board else None

    def cells(self) -> bytearray:
        me = self._client.in_room and self._client.view.me
        cells = bytearray(me.cells if me and me.cells else b"")
        for guess in self._guesses if self.can_move else ():
            for cell in guess.cells if guess.board == self._board else ():
                if cells[cell] in (COVERED, FLAG):
                    cells[cell] = guess.value
        return cells

    def tap(self, cell: int) -> None:
        if self.can_move:
            (self.chord if self.cells()[cell] < COVERED else self.reveal)(cell)

    def reveal(self, cell: int) -> None:
        if self.can_move:
            self._send(self._client.reveal(cell), [cell] if self.cells()[cell] == COVERED else [], SUNK)

    def chord(self, cell: int) -> None:
        if self.can_move:
            cells, around = self.cells(), self._client.view.room.neighbours(cell)
            satisfied = cells[cell] == sum(cells[other] in (FLAG, HIT_MINE) for other in around)
            opening = [other for other in around if satisfied and cells[other] == COVERED]
            self._send(self._client.chord(cell), opening, SUNK)

    def toggle_flag(self, cell: int) -> None:
        if self.can_move and (value := self.cells()[cell]) in (COVERED, FLAG):
            self._send(
                self._client.flag(cell, value == COVERED), [cell], FLAG if value == COVERED else COVERED
            )

    def undo(self) -> None:
        self._send(self._client.undo(), [], COVERED)

    async def ask_for_hint(self) -> None:
        self._hint = self._board, await self._client.hint()

    @property
    def _board(self) -> tuple[str, int]:
        return self._client.view.room.id, self._client.view.room.round

    def _send(self, move: Awaitable[object], cells: list[int], value: int) -> None:
        guess = _Guess(self._board, cells, value)

        def answered(answer: asyncio.Future[object]) -> None:
            self._guesses.remove(guess)
            refusal = None if answer.cancelled() else answer.exception()
            # A click just after the round ended is no news to the player.
            if isinstance(refusal, Refused) and refusal.code != "wrong_phase":
                self._complain(str(refusal))
            self._redraw()

        self._hint = None
        self._guesses.append(guess)
        asyncio.ensure_future(move).add_done_callback(answered)
        self._redraw()


def mines_left(room: Room, cells: bytes | bytearray, lost: bool) -> int:
    # Mines that a frozen racer survived count as flags. One that ended the game does not.
    survived = 0 if lost and not mines_freeze(room) else cells.count(HIT_MINE)
    return room.mines - cells.count(FLAG) - cells.count(WRONG_FLAG) - survived
