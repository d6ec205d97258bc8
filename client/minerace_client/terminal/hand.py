"""The player's moves, and how they look until the server answers. Input never waits for a reply."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from minerace_client import COVERED, FLAG, HIT_MINE, WRONG_FLAG, Client, Hint, Refused, Room
from minerace_client.terminal.modes import mines_freeze
from minerace_client.terminal.surprises import Surprises
from minerace_client.terminal.teams import can_signal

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
        self._surprises = Surprises(lambda cell: client.view.room.neighbours(cell))

    @property
    def can_move(self) -> bool:
        if not self._client.in_room or self._client.state == "closed":
            return False
        view = self._client.view
        me = view.me
        return bool(me and me.cells and me.status == view.room.phase == "playing" and not me.opens_at)

    @property
    def can_point(self) -> bool:
        return self._client.in_room and self._client.state != "closed" and can_signal(self._client.view)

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

    def look(self) -> bytearray:
        """The cells, for showing to the player."""
        cells = self.cells()
        self._surprises.see(bytes(cells) if self.can_point else b"", time.monotonic())
        return cells

    def tap(self, cell: int, pressed_at: float | None = None) -> None:
        if not self.can_move:
            return
        is_open = self.cells()[cell] < COVERED
        if not self._overtaken([cell], pressed_at):
            (self.chord if is_open else self.reveal)(cell)
        elif is_open:
            self._surprises.forget(cell)

    def reveal(self, cell: int) -> None:
        if self.can_move:
            self._send(self._client.reveal(cell), [cell] if self.cells()[cell] == COVERED else [], SUNK)

    def chord(self, cell: int) -> None:
        if self.can_move:
            cells, around = self.cells(), self._client.view.room.neighbours(cell)
            if self._overtaken([other for other in around if cells[other] >= COVERED]):
                return
            satisfied = cells[cell] == sum(cells[other] in (FLAG, HIT_MINE) for other in around)
            opening = [other for other in around if satisfied and cells[other] == COVERED]
            self._send(self._client.chord(cell), opening, SUNK)

    def toggle_flag(self, cell: int) -> None:
        if not self.can_move or (value := self.cells()[cell]) not in (COVERED, FLAG):
            return
        if self._overtaken([cell]):
            self._surprises.forget(cell)
        else:
            self._send(
                self._client.flag(cell, value == COVERED), [cell], FLAG if value == COVERED else COVERED
            )

    def point(self, cell: int) -> None:
        if self.can_point:
            self._send(self._client.point(cell), [], COVERED)

    def undo(self) -> None:
        self._send(self._client.undo(), [], COVERED)

    async def ask_for_hint(self) -> None:
        self._hint = self._board, await self._client.hint()

    @property
    def _board(self) -> tuple[str, int]:
        return self._client.view.room.id, self._client.view.room.round

    def _overtaken(self, cells: list[int], pressed_at: float | None = None) -> bool:
        self.look()
        return any(self._surprises.overtook(cell, pressed_at or time.monotonic()) for cell in cells)

    def _send(self, move: Awaitable[object], cells: list[int], value: int) -> None:
        guess = _Guess(self._board, cells, value)
        # A click just after the round ended is no news to the player, nor is a teammate's taking the last flag.
        had_flags = self.can_point and mines_left(self._client.view.room, self.look(), lost=False) > 0
        no_news = ("wrong_phase", "flag_limit") if had_flags else ("wrong_phase",)

        def answered(answer: asyncio.Future[object]) -> None:
            self._guesses.remove(guess)
            refusal = None if answer.cancelled() else answer.exception()
            if isinstance(refusal, Refused) and refusal.code not in no_news:
                self._complain(str(refusal))
            self._redraw()

        self._hint = None
        self._guesses.append(guess)
        if self.can_point:
            self._surprises.expect(bytes(self.cells()))
        asyncio.ensure_future(move).add_done_callback(answered)
        self._redraw()


def mines_left(room: Room, cells: bytes | bytearray, lost: bool) -> int:
    # Mines that a frozen racer survived count as flags. One that ended the game does not.
    survived = 0 if lost and not mines_freeze(room) else cells.count(HIT_MINE)
    return room.mines - cells.count(FLAG) - cells.count(WRONG_FLAG) - survived
