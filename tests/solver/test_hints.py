import pickle

import pytest

from minerace.rules.board import PRESETS, Board
from minerace.rules.minefield import COVERED, FLAG, Minefield
from minerace.solver.hints import hint
from minerace.solver.no_guess import generate
from tests.solver.boards import drawn, fitting_layouts, small_positions, tangle, true_risks


def hint_for(picture, **options):
    layout, cells = drawn(picture)
    return hint(layout.board, cells, safe_start=False, **options)


def test_before_the_first_reveal_an_unflagged_cell_in_the_middle_is_safe():
    cells = bytearray([COVERED]) * 25
    assert hint(Board(5, 5, 9), bytes(cells), safe_start=True).cell == 12
    cells[12] = FLAG
    found = hint(Board(5, 5, 9), bytes(cells), safe_start=True)
    assert (found.cell, found.risk, found.pattern) == (7, 0, "first reveal")


def test_a_given_layout_begins_at_its_start_or_else_with_a_guess():
    picture = "**.. .... .... ..**"
    found = hint_for(picture, start=6)
    assert (found.cell, found.risk, found.pattern) == (6, 0, "start")
    found = hint_for(picture)
    assert (found.cell, found.risk, found.pattern) == (0, 0.25, "guess")


def test_a_satisfied_number_rests_on_itself_and_its_mine():
    found = hint_for("oooo oooo ooFo ooo.")
    assert (found.cell, found.risk, found.pattern, found.because) == (15, 0, "satisfied number", [11, 10])
    assert found.reason == (
        "The 1 at row 3, column 4 is satisfied: it already touches its mine, so this cell is safe."
    )


def test_a_mine_that_is_not_flagged_is_explained_too():
    found = hint_for("oooo oooo oo*o ooo.")
    assert (found.cell, found.risk, found.because) == (15, 0, [11, 5, 10])
    assert found.reason.startswith(
        "The 1 at row 2, column 2 has just 1 unopened neighbour, so row 3, column 3 is a mine. The 1 at row 3"
    )


@pytest.mark.parametrize(
    ("picture", "pattern", "safe"),
    [
        ("ooooo ooooo .*.*. .....", "1-2-1", {10, 12, 14}),
        ("oo.. oo*. oo.. oo*. oo..", "1-2-1", {2, 10, 18}),
        ("oooo oooo .**. ....", "1-2-2-1", {8, 11}),
        ("ooooo ooooo *..*. .....", "1-1", {12}),
        (".o.o *oo* *oo* o.**", "1-2", {13}),
        ("o*.. *... oo*. oo..", "several numbers", {6}),
    ],
)
def test_patterns_are_named(picture, pattern, safe):
    found = hint_for(picture)
    assert (found.pattern, found.risk) == (pattern, 0)
    assert (pattern if "-" in pattern else "all the marked numbers") in found.reason
    assert found.cell in safe


def test_when_every_mine_is_found_the_count_clears_the_rest():
    found = hint_for(".Foo FFoo oooo oooo")
    assert (found.cell, found.risk, found.pattern) == (0, 0, "mine count")
    assert "mine count" in found.reason
    assert hint_for(".*oo FFoo oooo oooo").because == [1]


@pytest.mark.parametrize("picture", ["*o.* *ooo oooo oooo", "*o.* Fooo oooo oooo", ".*o* .*.* .**o .o*o"])
def test_an_ending_that_only_the_count_settles_gives_that_reason(picture):
    layout, cells = drawn(picture)
    found = hint_for(picture)
    assert (found.risk, found.pattern) == (0, "mine count")
    assert "mine count" in found.reason
    other_counts = [Board(4, 4, layout.board.mines + change) for change in (-1, 1)]
    assert any(found.cell in mines for board in other_counts for mines in fitting_layouts(board, cells))


def test_a_wrong_flag_is_pointed_out_before_other_safe_cells():
    found = hint_for("oooo. ooooo oo*oo o.ofo")
    assert (found.cell, found.risk) == (18, 0)
    assert found.reason.endswith("The flag on it is wrong.")


def test_a_flag_does_not_settle_a_coin_flip():
    found = hint_for("FoFo .oFo FFFo oooo")
    assert (found.cell, found.risk, found.pattern) == (4, 0.5, "guess")
    assert "must guess" in found.reason
    assert "50%" in found.reason


def test_hints_are_as_good_as_listing_every_layout():
    patterns = set()
    for layout, cells in small_positions(600):
        truth = true_risks(layout.board, cells)
        found = hint(layout.board, cells, safe_start=False)
        patterns.add(found.pattern)
        assert found.risk == float(truth[found.cell])
        if found.risk == 1:
            assert cells[found.cell] == COVERED
            assert min(truth.values()) == 0
        else:
            assert truth[found.cell] == min(truth.values())
    assert patterns >= {"satisfied number", "1-1", "1-2", "several numbers", "mine count", "guess"}


def test_the_marked_cells_are_enough_to_prove_the_hint():
    checked = 0
    for layout, cells in small_positions(250):
        board = layout.board
        found = hint(board, cells, safe_start=False)
        if found.pattern in ("guess", "mine count"):
            continue
        marked_mines = {cell for cell in found.because if cells[cell] == FLAG}
        assert all(marked_mines <= mines for mines in fitting_layouts(board, cells))
        numbers = [
            (set(board.neighbours(cell)), cells[cell]) for cell in found.because if cells[cell] < COVERED
        ]
        free = sorted({it for around, _ in numbers for it in around if cells[it] >= COVERED} - marked_mines)
        for choice in range(2 ** len(free)):
            mines = marked_mines | {cell for bit, cell in enumerate(free) if choice >> bit & 1}
            if all(len(around & mines) == value for around, value in numbers):
                assert (found.cell in mines) == found.risk
                checked += 1
    assert checked > 100


@pytest.mark.parametrize("flags", ["none", "some", "all spent"])
def test_following_hints_clears_a_no_guess_board(flags):
    board = PRESETS["expert"]
    risks = set()
    for seed in "abcd":
        layout = generate(seed, board, 50)
        field = Minefield(board, [layout])
        field.play("reveal", 50)
        for cell in {"none": [], "some": layout.mines[:1], "all spent": range(board.cells)}[flags]:
            field.play("flag", cell)
        while not field.cleared:
            found = hint(board, bytes(field.cells), safe_start=True)
            risks.add(found.risk)
            if not found.risk:
                field.play("unflag", found.cell)
            assert field.play("flag" if found.risk else "reveal", found.cell)
        assert not field.hits
    assert risks <= {0, 1}
    if flags != "all spent":
        assert (1 in risks) == (flags == "some")


def test_past_the_budget_the_hint_says_that_it_is_an_estimate():
    layout, peepholes = tangle(40)
    field = Minefield(layout.board, [layout])
    for cell in peepholes:
        field.play("reveal", cell)
    found = hint(layout.board, bytes(field.cells), safe_start=False)
    assert found.pattern == "estimate"
    assert "unknown" in found.reason
    assert 0 < found.risk < 1
    assert pickle.loads(pickle.dumps(found)) == found
