"""Follows one seat's moves, and judges each by what the player could know just before it."""

from contextlib import suppress
from typing import Literal, NamedTuple

from minerace.rules.board import Cell
from minerace.rules.game import Game
from minerace.rules.minefield import COVERED, Move
from minerace.solver.budget import Budget, OutOfSteps
from minerace.solver.chances import Chances, chances, count_layouts, share, suppose
from minerace.solver.patterns import settle
from minerace.solver.position import Position
from minerace.solver.proofs import Prover
from minerace.solver.wording import Deduction, Wording, given_safe

Verdict = Literal["safe", "forced_guess", "needless_guess", "mine", "unknown"]


class Finding(NamedTuple):
    verdict: Verdict
    risk: float | None


class Judge:
    """One seat's board, with all that has been proved about it since the last undo."""

    def __init__(self, game: Game) -> None:
        self.field = game.new_minefield()
        self._board = game.board
        self._safe_start = game.safe_start
        # Under a safe start, `start` is only where the player happened to begin.
        self._start = None if self._safe_start else game.start
        self._given = [] if self._start is None else [self._start]
        if self._start is not None and game.generator is not None:
            self._given += game.board.neighbours(self._start)
        self._position: Position | None = None

    @property
    def is_first_reveal(self) -> bool:
        """Whether the mines are yet to be placed, so that any reveal is safe."""
        return self._safe_start and not self.field.opened

    def play(self, move: Move) -> None:
        uncovered = self.field.opened + self.field.hits
        changes = self.field.play(move.kind, move.cell)
        if self.field.opened + self.field.hits < uncovered:
            self._position = None
        elif self._position is not None:
            self._position.see(changes)

    def targets(self, move: Move) -> list[Cell]:
        """The cells that this move would open before any flood."""
        if move.cell is None or move.kind not in ("reveal", "chord"):
            return []
        if move.kind == "chord":
            return self.field.chord_targets(move.cell)
        return [move.cell] if self.field.cells[move.cell] == COVERED else []

    def weigh(self, targets: list[Cell], patterns: Budget, counting: Budget) -> Finding:
        """The verdict on opening these cells, and the chance that at least one of them is a mine.

        With two budgets, a tangle in one corner cannot leave the plain moves elsewhere unjudged.
        """
        if self.is_first_reveal:
            return Finding("safe", 0.0)
        with suppress(OutOfSteps):
            position = self._current(patterns)
            settle(position, patterns)
            if position.safe.issuperset(targets):
                return Finding("safe", 0.0)
            if not position.mines.isdisjoint(targets):
                return Finding("mine", 1.0)
            return _by_counting(position, targets, counting)
        return Finding("unknown", None)

    def risks(self, budget: Budget) -> list[float | None]:
        """Each cell's chance of a mine: None where it is open, or the budget ran out."""
        if self.is_first_reveal:
            return [0.0] * self._board.cells
        position = self._current(budget)
        found = Chances(exact=False)
        with suppress(OutOfSteps):
            settle(position, budget)
            found = chances(position, budget)
            found.teach(position)
        known = dict.fromkeys(position.safe, 0.0) | dict.fromkeys(position.mines, 1.0)
        if found.exact:
            known |= {cell: found.risk(cell) for cell in position.unknown}
        return [known.get(cell) for cell in range(self._board.cells)]

    def deduction(self, near: Cell, budget: Budget) -> Deduction | None:
        """The simplest proof of a safe cell, and of those the nearest."""
        if self.is_first_reveal:
            return given_safe(near, first_reveal=True)
        if self._start is not None and self.field.cells[self._start] >= COVERED:
            return given_safe(self._start, first_reveal=False)
        with suppress(OutOfSteps):
            cells = bytes(self.field.cells)
            prover = Prover(self._board, cells, budget, near)
            if proof := prover.prove():
                return Wording(prover.position, cells).safe_cell(proof)
        return None

    def _current(self, budget: Budget) -> Position:
        if self._position is None:
            budget.spend(2 * self._board.cells)
            self._position = Position(self._board, self.field.cells)
            self._position.learn(safe=self._given)
        return self._position


def _by_counting(position: Position, targets: list[Cell], budget: Budget) -> Finding:
    found = chances(position, budget)
    doubtful = position.unknown.intersection(targets)
    if found.exact and len(doubtful) > 1:
        clues = [*position.clues.values(), suppose(doubtful, 0)]
        risk = share(found.layouts - count_layouts(position, clues, budget), found.layouts)
    else:
        risk = max(map(found.risk, doubtful))
    found.teach(position)
    if risk in (0, 1):
        return Finding("mine" if risk else "safe", risk)
    if found.exact:
        return Finding("needless_guess" if position.safe else "forced_guess", risk)
    return Finding("unknown", None)
