"""Finds the simplest proof that some covered cell is safe."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from minerace.rules.board import Board, Cell
from minerace.rules.minefield import FLAG
from minerace.solver.budget import Budget, OutOfSteps
from minerace.solver.chances import chances, count_layouts, suppose
from minerace.solver.frontier import Frontier, connected
from minerace.solver.patterns import LOOK_STEPS, Pattern, Step, is_plain, lines, pairs, single, step_from
from minerace.solver.position import Clue, Position, distance

_DIFFICULTY = {pattern: rank for rank, pattern in enumerate(Pattern)}
_MOST_COMPARED = 40
_MOST_TRIMMED = 6
_TRIM_STEPS = 60_000


class Lemma(NamedTuple):
    """A mine that a proof relies on and the player has not flagged."""

    mine: Cell
    step: Step


class Proof(NamedTuple):
    """`step` shows that `cell` is safe, once the `lemmas` have been seen, in their order."""

    cell: Cell
    step: Step
    lemmas: list[Lemma]
    mines_left: int

    @property
    def hardest(self) -> Step:
        return max([self.step, *(lemma.step for lemma in self.lemmas)], key=difficulty)


def difficulty(step: Step) -> int:
    return _DIFFICULTY[step.pattern]


class Prover:
    """Reasons from one view. A flag is never believed, but one that proves right needs no explaining."""

    def __init__(self, board: Board, cells: bytes, budget: Budget, near: Cell | None = None) -> None:
        budget.spend(2 * board.cells)
        self.position = Position(board, cells)
        self._cells = cells
        self._budget = budget
        self._near = near
        self._proved: dict[Cell, tuple[int, Step]] = {}

    def prove(self) -> Proof | None:
        """None if no safe cell was found. Raises `OutOfSteps` if even the patterns could not be tried."""
        return self._by_patterns() or self._by_frontiers() or self._by_count()

    def _by_patterns(self) -> Proof | None:
        position = self.position
        while True:
            self._budget.spend(LOOK_STEPS * len(position.clues))
            clues = list(position.clues.values())
            steps = [single(clue) for clue in clues if is_plain(clue)]
            if self._note(steps, flagged_only=False):
                continue
            if not steps:
                steps = [step for clue in clues for step in (*lines(position, clue), *pairs(position, clue))]
                if self._note(steps, flagged_only=True):
                    continue
            if proof := self._simplest(steps):
                return proof
            if not self._note(steps, flagged_only=False):
                return None

    def _by_frontiers(self) -> Proof | None:
        position = self.position
        found = chances(position, self._budget.share(self._budget.left // 2), use_count=False)
        safe = found.cells_at(0, position)
        if not safe:
            return None
        # A player who has flagged the hard part should hear about the easy rest.
        if flagged := [cell for cell in found.cells_at(1, position) if self._cells[cell] == FLAG]:
            position.learn(mines=flagged)
            if proof := self._by_patterns():
                return proof
        group_of = {clue: group for group in connected(position.clues.values()) for clue in group}

        def fits(clues: list[Clue], budget: Budget) -> bool:
            return all(Frontier(group, budget).ways for group in connected(clues))

        return self._simplest(
            self._trim(Pattern.SEVERAL, cell, group_of[position.clues_about[cell][0]], fits)
            for cell in sorted(safe, key=self._appeal)[:_MOST_TRIMMED]
        )

    def _by_count(self) -> Proof | None:
        position = self.position
        safe = chances(position, self._budget.share(self._budget.left * 3 // 4)).cells_at(0, position)

        def fits(clues: list[Clue], budget: Budget) -> bool:
            return count_layouts(position, clues, budget) > 0

        return self._simplest(
            self._trim(Pattern.MINE_COUNT, cell, list(position.clues.values()), fits)
            for cell in sorted(safe, key=self._appeal)[:_MOST_TRIMMED]
        )

    def _trim(
        self, pattern: Pattern, cell: Cell, clues: list[Clue], fits: Callable[[list[Clue], Budget], bool]
    ) -> Step:
        """Drop, farthest first, the clues without which a mine on `cell` is still impossible."""
        budget = self._budget.share(_TRIM_STEPS)
        kept = sorted(clues, key=lambda clue: -distance(self.position.board, clue.cell, cell))
        with suppress(OutOfSteps):
            run = len(kept)
            while run:
                index = 0
                while index < len(kept):
                    rest = kept[:index] + kept[index + run :]
                    budget.spend(3 * len(rest))
                    if fits([*rest, suppose([cell], 1)], budget):
                        index += run
                    else:
                        kept = rest
                run //= 2
        return step_from(pattern, kept, safe=[cell])

    def _note(self, steps: list[Step], *, flagged_only: bool) -> bool:
        """Learn the mines that these steps prove. False if there were none."""
        before = len(self._proved)
        for step in sorted(steps, key=difficulty):
            for mine in sorted(step.mines):
                if not flagged_only or self._cells[mine] == FLAG:
                    self._proved.setdefault(mine, (len(self._proved), step))
                    self.position.learn(mines=[mine])
        return len(self._proved) > before

    def _simplest(self, steps: Iterable[Step]) -> Proof | None:
        found = [(min(step.safe, key=self._appeal), step) for step in steps if step.safe]
        found.sort(key=lambda it: (difficulty(it[1]), self._appeal(it[0])))
        mines_left = self.position.mines_left
        proofs = [Proof(cell, step, self._lemmas(step), mines_left) for cell, step in found[:_MOST_COMPARED]]
        return min(proofs, key=self._effort, default=None)

    def _appeal(self, cell: Cell) -> tuple[int, int]:
        """Lowest for the cell to point out first: the nearest one, else one that is wrongly flagged."""
        if self._near is not None:
            return distance(self.position.board, self._near, cell), cell
        return self._cells[cell] != FLAG, cell

    def _effort(self, proof: Proof) -> tuple[int, ...]:
        appeal, cell = self._appeal(proof.cell)
        return difficulty(proof.hardest), appeal, len(proof.step.numbers) + len(proof.lemmas), cell

    def _lemmas(self, step: Step) -> list[Lemma]:
        needed: dict[int, Lemma] = {}
        pending = [(len(self._proved), step)]
        for made_at, user in pending:  # Grows by the steps that these rest on.
            # A full number counts covered cells, whatever is known about them.
            for number in user.numbers if user.pattern is not Pattern.FULL else ():
                for cell in self.position.board.neighbours(number):
                    if cell in self._proved and self._cells[cell] != FLAG and cell not in user.mines:
                        order, earlier = self._proved[cell]
                        if order < made_at and order not in needed:
                            needed[order] = Lemma(cell, earlier)
                            pending.append((order, earlier))
        return [needed[order] for order in sorted(needed)]
