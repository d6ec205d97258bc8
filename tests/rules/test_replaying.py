"""Preparing a flood, and replaying with undone reveals left out, give what plain play gives."""

import random

import pytest

from minerace.rules.layout import Layout
from minerace.rules.minefield import Minefield, Move


@pytest.mark.parametrize("seed", range(10))
def test_the_short_cuts_change_nothing(seed):
    chance = random.Random(seed)
    layouts = [Layout(30, 20, chance.sample(range(600), 25)) for _ in range(60)]
    plain, prepared, replayed = (
        Minefield(layouts[0].board, layouts, safe_start=seed % 2 == 0, undoable=True) for _ in range(3)
    )
    moves = []
    for kind in chance.choices(["reveal", "chord", "flag", "unflag", "undo"], [3, 2, 1, 1, 5], k=150):
        moves.append(move := Move(0, kind, None if kind == "undo" else chance.randrange(600)))
        # Sometimes for another cell, as when the prepared move is refused.
        list(prepared.prepare(kind, chance.choice([move.cell, move.cell, 0])))
        assert prepared.play(kind, move.cell) == plain.play(kind, move.cell)
    list(replayed.replay(moves))
    for kind, cell in [("reveal", 0), *[("undo", None)] * 150]:
        assert (replayed.cells, replayed.opened, replayed.flags) == (plain.cells, plain.opened, plain.flags)
        assert replayed.play(kind, cell) == plain.play(kind, cell)
