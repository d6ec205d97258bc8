"""Generator 1 as docs/solver.md states it, with plain sets and sums, to show that the text is enough."""

from itertools import permutations

from minerace.rules.layout import Layout
from minerace.rules.seeds import Draws, clears_at_once, scatter


class Published:
    def __init__(self, seed, board, start):
        self.board, self.start = board, start
        self.draws = Draws(seed, f"no-guess/{board.width}/{board.height}/{board.mines}/{start}")
        self.steps = 1_200_000_000 // (board.cells + 1500)
        self.cells = set(range(board.cells))
        self.opening = {start, *board.neighbours(start)}

    def layout(self):
        fallback = None
        for _ in range(1000):
            if self.steps <= 0:
                break
            self.steps -= 400
            self.mines = set(scatter(self.draws, self.board, self.start))
            if any(self.is_clean(number) for number in range(1, 41)):
                layout = Layout(self.board.width, self.board.height, self.mines, self.start)
                if not clears_at_once(layout, self.start):
                    return layout
                fallback = fallback or layout
        return fallback

    def is_clean(self, number):
        unknown, repaired = self.cells - self.opening, False
        while self.steps > 0:
            self.steps -= 1
            if unknown <= self.mines or not unknown & self.mines:
                return not repaired
            opened = self.cells - unknown - self.mines
            around = [unknown.intersection(self.board.neighbours(cell)) for cell in opened]
            clues = [(cells, len(cells & self.mines)) for cells in around if cells]
            settled = {cell for cells, need in clues if need in (0, len(cells)) for cell in cells}
            if not settled:
                self.steps -= 10
                for (one, more), (other, fewer) in permutations(clues, 2):
                    if more - fewer == len(one - other):
                        settled |= one ^ other
            if not settled:
                self.steps -= 5
                self.repair(unknown, opened, number)
                repaired = True
            unknown -= settled
        return False

    def repair(self, unknown, opened, number):
        in_sight = self.touching(opened)
        source = self.pick(self.mines & unknown & in_sight or (self.mines - unknown) & self.touching(unknown))
        free = self.cells - self.mines - self.opening
        target = self.pick((number > 20 and (free & unknown) - in_sight) or free)
        self.mines ^= {source, target}

    def touching(self, cells):
        return {other for cell in cells for other in self.board.neighbours(cell)}

    def pick(self, cells):
        return sorted(cells)[self.draws.below(len(cells))]
