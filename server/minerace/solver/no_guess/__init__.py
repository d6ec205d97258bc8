"""From a seed to a board that needs no guess: generator 1, published in docs/solver.md.

A released seed must give the same board for ever, so nothing in this package may change its results,
and it shares no code with the rest of the solver, which is free to improve.
"""

from minerace.rules.board import Board, Cell
from minerace.rules.layout import Layout
from minerace.rules.seeds import Draws, scatter
from minerace.solver.no_guess.grid import Cells, grid_for, nth

# A step takes time in proportion to the cells, plus an overhead that is worth 1,500 of them.
_BUDGET = 1_200_000_000
_OVERHEAD_CELLS = 1500
_PAIRS_STEPS = 10
_REPAIR_STEPS = 5
_DRAW_STEPS = 400

_MOST_DRAWS = 1000
_PASSES_PER_DRAW = 40
# Moving mines to anywhere keeps them evenly spread, but on a dense board breaks as much as it mends.
# Later passes push them ahead of the player instead.
_EVEN_PASSES = 20


def generate(seed: str, board: Board, start: Cell) -> Layout | None:
    """A layout that deduction alone clears from `start`, or None if the step budget ran out.

    One that the opening clears outright is returned only where no other was found.
    """
    search = Search(seed, board, start)
    mines = search.run()
    return None if mines is None else Layout(board.width, board.height, search.grid.unpack(mines), start)


class Search:
    def __init__(self, seed: str, board: Board, start: Cell) -> None:
        self.grid = grid_for(board.width, board.height)
        self._board = board
        self._start = start
        self._draws = Draws(seed, f"no-guess/{board.width}/{board.height}/{board.mines}/{start}")
        self._opening = self.grid.spread(self.grid.pack([start]))
        self.steps = _BUDGET // (board.cells + _OVERHEAD_CELLS)
        self._mines: Cells = 0

    def run(self) -> Cells | None:
        spare = self._board.safe_cells - self._opening.bit_count()
        if spare <= 0:  # One layout, or none.
            return None if spare else self.grid.all ^ self._opening
        outright = None
        for _ in range(_MOST_DRAWS):
            if self.steps <= 0:
                break
            self.steps -= _DRAW_STEPS
            self._mines = self.grid.pack(scatter(self._draws, self._board, self._start))
            if any(self._play(even=number < _EVEN_PASSES) for number in range(_PASSES_PER_DRAW)):
                if not self._clears_outright():
                    return self._mines
                outright = outright or self._mines
        return outright

    def _play(self, even: bool) -> bool:
        """Play from the start, moving a mine wherever deduction sticks. True if none had to move.

        A repair changes numbers that were used earlier, so only a pass without one proves anything.
        """
        grid, spread = self.grid, self.grid.spread
        unknown = grid.all ^ self._opening
        untouched = True
        while self.steps > 0:
            self.steps -= 1
            mines = unknown & self._mines
            safe = unknown ^ mines
            if not mines or not safe:  # The mine count settles the rest.
                return untouched
            opened = grid.all ^ (unknown | self._mines)
            # A number settles its unknown neighbours exactly when they are all mines, or all safe.
            undecided = opened & spread(mines) & spread(safe)
            settled = spread(opened ^ undecided) & unknown
            if not settled:
                self.steps -= _PAIRS_STEPS
                settled = grid.settled_by_pairs(undecided, mines, safe)
            if not settled:
                self.steps -= _REPAIR_STEPS
                self._repair(unknown, opened, even)
                untouched = False
            unknown ^= settled
        return False

    def _repair(self, unknown: Cells, opened: Cells, even: bool) -> None:
        grid, mines = self.grid, self._mines
        in_sight = grid.spread(opened)
        undeduced = mines & unknown & in_sight
        walls = mines & ~unknown & grid.spread(unknown)
        source = self._pick(undeduced or walls)
        free = grid.all ^ (mines | self._opening)
        ahead = 0 if even else free & unknown & ~in_sight
        target = self._pick(ahead or free)
        self._mines ^= source | target

    def _pick(self, cells: Cells) -> Cells:
        return nth(cells, self._draws.below(cells.bit_count()))

    def _clears_outright(self) -> bool:
        grid = self.grid
        blanks = grid.all ^ grid.spread(self._mines)
        opened = self._opening
        while (wider := grid.spread(opened & blanks)) != opened:
            opened = wider
        return opened | self._mines == grid.all
