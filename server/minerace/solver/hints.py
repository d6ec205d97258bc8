"""The most useful thing to tell a solo player who is stuck."""

from contextlib import suppress

from msgspec import Struct

from minerace.rules.board import Board, Cell
from minerace.rules.minefield import COVERED, FLAG, HIT_MINE
from minerace.solver.budget import Budget, OutOfSteps
from minerace.solver.chances import chances
from minerace.solver.patterns import Pattern
from minerace.solver.position import Position, distance
from minerace.solver.proofs import Proof, Prover
from minerace.solver.wording import Deduction, Wording, given_safe, percent

_PROOF_STEPS = 1_000_000
_GUESS_STEPS = 600_000


class Hint(Struct, kw_only=True):
    """A safe cell (`risk` 0), an unflagged mine that leads to one (1), or the best guess."""

    cell: Cell
    risk: float
    reason: str
    pattern: str
    because: list[Cell]


def hint(board: Board, cells: bytes, *, safe_start: bool, start: Cell | None = None) -> Hint:
    """Advise on the player's view of a board that is not yet cleared.

    With `safe_start` the first reveal cannot hit a mine. `start` is a cell that the layout marks as safe.
    """
    if safe_start and min(cells) >= COVERED:
        middle = board.height // 2 * board.width + board.width // 2
        first = min(range(board.cells), key=lambda cell: (cells[cell], distance(board, cell, middle)))
        return _certain(given_safe(first, first_reveal=True), risk=0.0)
    if start is not None and cells[start] >= COVERED:
        return _certain(given_safe(start, first_reveal=False), risk=0.0)
    prover = Prover(board, cells, Budget(_PROOF_STEPS))
    with suppress(OutOfSteps):
        if proof := prover.prove():
            wording = Wording(prover.position, cells)
            if _starts_with_a_flag(proof, board, cells):
                return _certain(wording.mine(proof.lemmas[0]), risk=1.0)
            return _certain(wording.safe_cell(proof), risk=0.0)
    return _guess(prover.position, cells)


def _certain(found: Deduction, risk: float) -> Hint:
    return Hint(cell=found.cell, risk=risk, reason=found.reason, pattern=found.pattern, because=found.because)


def _starts_with_a_flag(proof: Proof, board: Board, cells: bytes) -> bool:
    """Whether to give a long proof one mine at a time.

    Only for a player who uses flags and has one to spare: anyone else would get that same hint for ever.
    """
    flags = cells.count(FLAG)
    can_flag = 0 < flags < board.mines - cells.count(HIT_MINE)
    is_long = len({lemma.step for lemma in proof.lemmas}) > 1
    return can_flag and is_long and proof.step.pattern is not Pattern.MINE_COUNT


def _guess(position: Position, cells: bytes) -> Hint:
    board = position.board
    found = chances(position, Budget(_GUESS_STEPS))

    def appeal(cell: Cell) -> tuple[bool, int, Cell]:
        # The fewer unknown neighbours, the likelier it is that the number settles them.
        return cells[cell] == FLAG, len(position.unknown.intersection(board.neighbours(cell))), cell

    cell = min(found.safest(position), key=appeal)
    risk = found.risk(cell)
    if risk == 0:  # The search for a proof ran out of steps where this count did not.
        pattern = Pattern.SEVERAL.value
        reason = "No layout that fits all the numbers has a mine here, so this cell is safe."
    elif found.exact:
        pattern = "guess"
        reason = f"No cell is certainly safe, so you must guess. This is the safest: {percent(risk)} risk."
    else:
        pattern = "estimate"
        reason = (
            "This position is too tangled to work out in full, so it is unknown whether any cell is certain. "
            f"This one looks safest, at an estimated risk of {percent(risk)}."
        )
    if cells[cell] == FLAG:
        reason += " Take its flag off first."
    because = [clue.cell for clue in position.clues_about.get(cell, ())]
    return Hint(cell=cell, risk=risk, reason=reason, pattern=pattern, because=because)
