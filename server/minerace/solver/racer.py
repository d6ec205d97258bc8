"""Computer racers. A whole run is planned before the round, from what the racer sees as it goes."""

from contextlib import suppress
from itertools import islice

from minerace.rules.board import Cell
from minerace.rules.game import FREEZE_MS, OnMine
from minerace.rules.layout import MINE, Layout
from minerace.rules.minefield import COVERED, Minefield, Move, MoveKind
from minerace.rules.seeds import Draws
from minerace.solver.budget import Budget, OutOfSteps
from minerace.solver.chances import chances
from minerace.solver.hand import LEVELS, Hand
from minerace.solver.patterns import Pattern, Step, is_plain, pairs, single, step_from
from minerace.solver.position import Clue, Position, distance

LEVEL_NAMES: dict[int, str] = {number: level.name for number, level in LEVELS.items()}

_STEPS_PER_CELL = 150
_STEPS_PER_PUZZLE = 40_000
_TIDY_UP_MS = 400
_ATTENTION = 10
"""A racer chooses among the numbers that changed last, as a person works where they are looking."""


def plan(layout: Layout, start: Cell, level: int, seed: str, on_mine: OnMine) -> list[Move]:
    """Every move after the shared opening at `start`, on the race's clock. Give each racer its own `seed`."""
    field = Minefield(layout.board, [layout])
    field.play("reveal", start)
    hand = Hand(layout.board, LEVELS[level], Draws(seed, f"racer/{level}"), start)
    _Racer(field, hand, level, on_mine).run()
    return hand.moves


def plan_in_team(layout: Layout, start: Cell, level: int, seed: str) -> list[Move]:
    """The same for a shared board, where each `ms` is the wait before the move, and any move can be left out.

    A teammate's flag can mislead a chord or stop a flood, so every cell gets a reveal of its own.
    """
    field = Minefield(layout.board, [layout])
    field.play("reveal", start)
    steps, free_at = [], 0
    for ms, kind, cell in plan(layout, start, level, seed, "freeze"):
        assert cell is not None
        aimed = field.chord_targets(cell) if kind == "chord" else [cell]
        flooded = field.play(kind, cell)[len(aimed) :]
        steps += [
            Move((ms - free_at) // len(aimed), "flag" if kind == "flag" else "reveal", it) for it in aimed
        ]
        steps += [Move(_TIDY_UP_MS, "reveal", it) for it, _ in flooded]
        free_at = ms + (FREEZE_MS if kind == "reveal" and layout.numbers[cell] == MINE else 0)
    return steps


class _Racer:
    def __init__(self, field: Minefield, hand: Hand, level: int, on_mine: OnMine) -> None:
        self._field = field
        self._hand = hand
        self._style = LEVELS[level].style
        self._survives = on_mine == "freeze"
        self._position = Position(field.board, field.cells)
        self._budget = Budget(_STEPS_PER_PUZZLE + _STEPS_PER_CELL * field.board.cells)
        self._plain: dict[Cell, Clue] = {}
        self._puzzling: dict[Cell, Clue] = {}

    def run(self) -> None:
        while not self._field.cleared and (self._survives or not self._field.hits):
            if step := self._glance():
                self._act(step)
            else:
                self._ponder()

    def _glance(self) -> Step | None:
        position = self._position
        for cell, clue in position.changed.items():
            (self._plain if is_plain(clue) else self._puzzling)[cell] = clue
        position.changed.clear()
        if clue_in_sight := self._take_nearest(self._plain):
            return single(clue_in_sight)
        if not position.mines_left:
            return step_from(Pattern.MINE_COUNT, [], safe=position.unknown)
        while puzzle := self._take_nearest(self._puzzling):
            if step := next(pairs(position, puzzle), None):
                self._puzzling[puzzle.cell] = puzzle  # It may pair with another number too.
                return step
        return None

    def _take_nearest(self, clues: dict[Cell, Clue]) -> Clue | None:
        board, pointer = self._field.board, self._hand.pointer
        while clues:
            recent = list(islice(reversed(clues), _ATTENTION))
            live = []
            for cell in recent:
                if clues[cell].unknown:
                    live.append((distance(board, pointer, cell), cell))
                else:
                    del clues[cell]
            if live:
                return clues.pop(min(live)[1])
        return None

    def _ponder(self) -> None:
        """No pattern applies: work the position out in full, and guess if that proves nothing."""
        position = self._position
        with suppress(OutOfSteps):
            self._budget.spend(len(position.unknown) // 2)  # For choosing among the cells.
            found = chances(position, self._budget.share(_STEPS_PER_PUZZLE))
            safe, mines = found.cells_at(0, position), found.cells_at(1, position)
            if safe:
                self._act(step_from(Pattern.SEVERAL, [], safe=safe, mines=mines))
            else:
                self._guess(found.safest(position))
            return
        recent = islice(reversed(position.clues.values()), _ATTENTION)
        mildest = min(recent, key=lambda clue: clue.need / len(clue.unknown), default=None)
        self._guess(list(mildest.unknown if mildest else islice(position.unknown, _ATTENTION)))

    def _guess(self, cells: list[Cell]) -> None:
        self._hand.think(None)
        self._click("reveal", self._nearest(cells))

    def _act(self, step: Step) -> None:
        self._hand.think(step.pattern)
        self._position.learn(mines=step.mines)
        if self._style != "sparing":
            self._click_each("flag", list(step.mines))
        if step.pattern is Pattern.SATISFIED and self._style != "flags":
            number = step.numbers[0]
            around = self._field.board.neighbours(number)
            unflagged = [
                it for it in around if it in self._position.mines and self._field.cells[it] == COVERED
            ]
            if len(unflagged) < len(step.safe):
                self._click_each("flag", unflagged)
                self._click("chord", number)
                return
        self._click_each("reveal", list(step.safe))

    def _click_each(self, kind: MoveKind, cells: list[Cell]) -> None:
        cells.sort()
        while cells:
            cell = self._nearest(cells[-_ATTENTION:])
            del cells[cells.index(cell, -_ATTENTION)]
            if self._field.cells[cell] == COVERED:
                self._click(kind, cell)

    def _nearest(self, cells: list[Cell]) -> Cell:
        board, pointer = self._field.board, self._hand.pointer
        return min([(distance(board, pointer, cell), cell) for cell in cells])[1]

    def _click(self, kind: MoveKind, cell: Cell) -> None:
        hits = self._field.hits
        self._hand.click(kind, cell)
        self._position.see(self._field.play(kind, cell))
        if self._field.hits > hits:
            self._hand.wait(FREEZE_MS)
