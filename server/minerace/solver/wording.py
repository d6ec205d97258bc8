"""Puts proofs into words. Rows and columns count from 1."""

from msgspec import Struct

from minerace.rules.board import Board, Cell
from minerace.rules.minefield import COVERED, FLAG, HIT_MINE
from minerace.solver.patterns import Pattern, Step
from minerace.solver.position import Position
from minerace.solver.proofs import Lemma, Proof


class Deduction(Struct, kw_only=True):
    """Why `cell` is certain. `because` holds the numbers and the known mines that the reason rests on."""

    cell: Cell
    reason: str
    pattern: str
    because: list[Cell]


def given_safe(cell: Cell, *, first_reveal: bool) -> Deduction:
    """A cell that is safe by the rules of the game, with no need of a number."""
    if first_reveal:
        reason = "The first reveal is always safe, wherever you make it."
        return Deduction(cell=cell, reason=reason, pattern="first reveal", because=[])
    return Deduction(cell=cell, reason="The layout marks this cell as safe.", pattern="start", because=[])


def place(board: Board, cell: Cell) -> str:
    return f"row {cell // board.width + 1}, column {cell % board.width + 1}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def percent(risk: float) -> str:
    """For a risk that is not a certainty, and must not be rounded into one."""
    return "under 1%" if risk < 0.01 else "over 99%" if risk > 0.99 else f"{risk:.0%}"


class Wording:
    """Sentences about one view of a board."""

    def __init__(self, position: Position, cells: bytes) -> None:
        self._board = position.board
        self._known = position.mines
        self._cells = cells

    def safe_cell(self, proof: Proof) -> Deduction:
        sentences = []
        hardest = proof.hardest
        if proof.lemmas and hardest.pattern not in (Pattern.SEVERAL, Pattern.MINE_COUNT):
            told = next((lemma for lemma in proof.lemmas if lemma.step is hardest), proof.lemmas[-1])
            mines = [lemma.mine for lemma in proof.lemmas if lemma.step is told.step]
            verdict = f"{place(self._board, told.mine)} is a mine"
            if len(mines) > 1:
                full = told.step.pattern is Pattern.FULL
                verdict = "they are all mines" if full else "the cells that only the first touches are mines"
            sentences.append(f"{self._why_mine(told.step)}, so {verdict}.")
            if len(mines) < len(proof.lemmas):
                sentences.append("The other marked numbers fix the other marked mines.")
        sentences.append(f"{self._why_safe(proof)}, so this cell is safe.")
        if self._cells[proof.cell] == FLAG:
            sentences.append("The flag on it is wrong.")
        steps = [proof.step, *(lemma.step for lemma in proof.lemmas)]
        relied_on = [lemma.mine for lemma in proof.lemmas]
        if hardest.pattern is Pattern.MINE_COUNT:  # Show why the count differs from the player's counter.
            relied_on += sorted(mine for mine in self._known if self._cells[mine] == COVERED)
        because = self._grounds(steps, relied_on)
        return Deduction(
            cell=proof.cell, reason=" ".join(sentences), pattern=hardest.pattern.value, because=because
        )

    def mine(self, lemma: Lemma) -> Deduction:
        """A mine that follows from what the player has flagged."""
        reason = f"{self._why_mine(lemma.step)}, so this cell is a mine. Flag it: that leads to a safe cell."
        because = self._grounds([lemma.step], [])
        return Deduction(cell=lemma.mine, reason=reason, pattern=lemma.step.pattern.value, because=because)

    def _why_safe(self, proof: Proof) -> str:
        step = proof.step
        match step.pattern:
            case Pattern.SATISFIED if not self._cells[step.numbers[0]]:
                return f"The blank at {place(self._board, step.numbers[0])} touches no mine"
            case Pattern.SATISFIED:
                mines = self._cells[step.numbers[0]]
                all_of = "its mine" if mines == 1 else "both its mines" if mines == 2 else "all its mines"
                return f"The {self._number(step, 0)} is satisfied: it already touches {all_of}"
            case Pattern.ONE_TWO_ONE:
                return f"{self._line(step)}: its mines lie beside the two ends"
            case Pattern.ONE_TWO_TWO_ONE:
                return f"{self._line(step)}: its mines lie beside the middle two"
            case Pattern.SEVERAL:
                return "No arrangement of mines that fits all the marked numbers has one here"
            case Pattern.MINE_COUNT:
                return f"The mine count settles it: {self._count(proof)}"
        shared = f"at least {step.needs[1]} of them" if step.mines else "it" if step.needs[0] == 1 else "them"
        return (
            f"{self._pair(step)} needs {self._need(step, 0)}, and must find {shared} in cells that it shares "
            f"with the {self._number(step, 1)}. That satisfies the second number"
        )

    def _why_mine(self, step: Step) -> str:
        if step.pattern is Pattern.FULL:
            number = step.numbers[0]
            covered = counted(self._cells[number], "unopened neighbour")
            return f"The {self._number(step, 0)} has just {covered}"
        return (
            f"{self._pair(step)} needs {self._need(step, 0)}, and the {self._number(step, 1)} allows only "
            f"{step.needs[1]} in the cells that they share"
        )

    def _count(self, proof: Proof) -> str:
        left = proof.mines_left
        if not left:
            return "every mine on the board is accounted for"
        unplaced = f"just {counted(left, 'mine')} {'is' if left == 1 else 'are'} not yet located"
        if set(proof.step.numbers).isdisjoint(self._board.neighbours(proof.cell)):
            return f"{unplaced}, and the marked numbers leave none to spare"
        return f"{unplaced}, and with one here the total could not come out right"

    def _pair(self, step: Step) -> str:
        opening = "The" if step.pattern is Pattern.PAIR else f"A {step.pattern} pattern: the"
        return f"{opening} {self._number(step, 0)}"

    def _line(self, step: Step) -> str:
        plain = all(self._cells[cell] == need for cell, need in zip(step.numbers, step.needs, strict=True))
        opening = "The" if plain else "Less the mines that they already touch, the"
        return f"{opening} numbers from {place(self._board, step.numbers[0])} make a {step.pattern} pattern"

    def _number(self, step: Step, index: int) -> str:
        cell = step.numbers[index]
        return f"{self._cells[cell]} at {place(self._board, cell)}"

    def _need(self, step: Step, index: int) -> str:
        need = step.needs[index]
        return counted(need, "mine" if need == self._cells[step.numbers[index]] else "more mine")

    def _grounds(self, steps: list[Step], mines: list[Cell]) -> list[Cell]:
        numbers = [number for step in steps for number in step.numbers]
        around = [cell for number in numbers for cell in self._board.neighbours(number)]
        marked = [cell for cell in around if self._cells[cell] in (FLAG, HIT_MINE) and cell in self._known]
        return list(dict.fromkeys([*numbers, *mines, *marked]))
