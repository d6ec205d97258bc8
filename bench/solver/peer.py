"""ms_toollib, an independent Minesweeper library, as a peer and a judge of no-guess boards."""

import ms_toollib

from minerace.rules.board import Board, Cell
from minerace.rules.layout import MINE, Layout
from minerace.rules.minefield import COVERED, Minefield

_PEER_COVERED = 10


def peer_layout(board: Board, start: Cell) -> Layout:
    row, column = divmod(start, board.width)
    rows, solvable = ms_toollib.laymine_solvable(board.height, board.width, board.mines, row, column)
    assert solvable
    numbers = [number for row in rows for number in row]
    return Layout(board.width, board.height, [cell for cell, it in enumerate(numbers) if it == -1], start)


def peer_risks(board: Board, cells: bytes | bytearray) -> dict[Cell, float]:
    """The peer's chance of a mine for each covered cell."""
    view = [value if value < COVERED else _PEER_COVERED for value in cells]
    rows = [view[top : top + board.width] for top in range(0, board.cells, board.width)]
    risks, _ = ms_toollib.cal_probability_onboard(rows, board.mines)
    flat = [risk for row in risks for risk in row]
    return {cell: flat[cell] for cell, value in enumerate(cells) if value >= COVERED}


def peer_clears(layout: Layout) -> bool:
    """Whether a player who opens only cells to which the peer gives probability 0 clears the board."""
    field = Minefield(layout.board, [layout])
    field.play("reveal", layout.start)
    while not field.cleared:
        safe = [cell for cell, risk in peer_risks(layout.board, field.cells).items() if risk == 0]
        if not safe or any(layout.numbers[cell] == MINE for cell in safe):
            return False
        for cell in safe:
            field.play("reveal", cell)
    return True
