"""Prints a digest of many no-guess boards. It needs no package, so any Python can run it."""

import hashlib

from minerace.rules.board import PRESETS, Board
from minerace.solver.no_guess import generate

# The custom boards reach late passes, second draws and the boards that clear outright.
CUSTOM = [
    Board(4, 4, 1),
    Board(6, 6, 27),
    Board(9, 9, 50),
    Board(4, 60, 70),
    Board(30, 16, 170),
    Board(100, 100, 2000),
]


def digest():
    boards = hashlib.sha256()
    for board, count in [(board, 100) for board in PRESETS.values()] + [(board, 8) for board in CUSTOM]:
        for number in range(count):
            layout = generate(f"pinned {number}", board, number * 7 % board.cells)
            boards.update(repr(layout.mines).encode())
    return boards.hexdigest()


if __name__ == "__main__":
    print(digest())
